"""The files that need an engine or a cluster to run, checked by the real tools that need neither."""

import base64
import json
import re
import shlex
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import kubernetes_validate
import pytest
import yaml

from dicewright_service.runtime.settings import variables
from tests.deploy.topology import DEPLOY, copy_with_secrets, read_env
from tests.support.apps import App
from tests.support.servers import ROOT, program

OLDEST_KUBERNETES = "1.30"
SHIPPED = [path for path in DEPLOY.rglob("*") if path.is_file() and "secrets" not in path.relative_to(DEPLOY).parts]
DOCKERFILE = (DEPLOY / "Dockerfile").read_text()
SETTINGS = read_env(DEPLOY / "service.env")
APP = App()


def output(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout


@pytest.fixture(scope="module")
def deploy(tmp_path_factory):
    copy = copy_with_secrets(tmp_path_factory.mktemp("project"))
    with (copy / "secrets/apps.toml").open("a") as file:
        file.write(APP.entry)
    return copy


@pytest.fixture(scope="module")
def compose(deploy):
    return json.loads(output(program("docker-compose"), "config", "--format", "json", cwd=deploy))


@pytest.fixture(scope="module")
def objects(deploy):
    return list(yaml.safe_load_all(output(program("kubectl"), "kustomize", deploy)))


@pytest.fixture(scope="module")
def pods(objects):
    return {it["metadata"]["name"]: it["spec"]["template"] for it in objects if "template" in it.get("spec", {})}


def test_every_variable_is_a_real_setting():
    texts = [path.read_text() for path in (*SHIPPED, ROOT / "docs/deploy.md")]
    named = set(re.findall(r"DICEWRIGHT_[A-Z_]+", "\n".join(texts)))
    assert set(SETTINGS) <= named <= set(variables())


def test_secrets_are_made_once_and_kept_from_git_and_other_users(deploy, tmp_path):
    def secrets(folder):
        return {path.name: path.read_text() for path in (folder / "secrets").iterdir()}

    first = secrets(deploy)
    assert APP.entry in first["apps.toml"]
    output(deploy / "make-secrets")
    assert secrets(deploy) == first
    assert not set(secrets(copy_with_secrets(tmp_path)).values()) & set(first.values())
    assert stat.S_IMODE((deploy / "secrets").stat().st_mode) == 0o700
    output("git", "init", "--quiet", cwd=deploy)
    assert "secrets/" not in output("git", "status", "--short", "--untracked-files=all", cwd=deploy)


def test_the_dockerfile_passes_a_linter(tmp_path):
    lint = [Path(sys.executable).with_name("tally"), "lint", "--slow-checks=off", "--fail-level=warning"]
    done = subprocess.run([*lint, "--context", ROOT, DEPLOY / "Dockerfile"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    (tmp_path / "Dockerfile").write_text(DOCKERFILE.replace("--from=build", "--form=build"))
    assert subprocess.run([*lint, tmp_path / "Dockerfile"], capture_output=True).returncode


def test_the_build_context_is_enough_for_a_wheel_with_every_package(tmp_path):
    rules = [line for line in (ROOT / ".dockerignore").read_text().splitlines() if not line.startswith("#")]
    assert rules[0] == "*"
    for path in (rule[1:] for rule in rules if rule.startswith("!")):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if (ROOT / path).is_dir() else shutil.copy)(ROOT / path, tmp_path / path)
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=tmp_path, check=True)
    listing = output(sys.executable, "-m", "zipfile", "--list", next((tmp_path / "dist").glob("*.whl")))
    for package in ("dicewright", "dicewright_odds", "dicewright_service", "dicewright_client", "dicewright_web"):
        assert f"\n{package}/__init__.py" in listing
    assert (tmp_path / re.search(r"--requirement (\S+)", DOCKERFILE)[1]).exists()


def test_compose_publishes_only_nginx_and_confines_everything(compose):
    services = compose["services"]
    assert [name for name, service in services.items() if service.get("ports")] == ["nginx"]
    assert not set(services["nginx"]["networks"]) & set(services["redis"]["networks"])
    assert all(compose["networks"][name]["internal"] for name in services["service"]["networks"])
    assert services["service"]["deploy"]["replicas"] >= 2
    for service in services.values():
        assert (service["read_only"], service["cap_drop"]) == (True, ["ALL"])
        assert service["mem_limit"]
        assert service.get("user", re.findall(r"^USER (\S+)", DOCKERFILE, re.MULTILINE)[-1]) not in ("root", "0", "0:0")


def test_the_file_for_webhooks_gives_only_the_replicas_a_way_out_and_no_way_in(deploy, compose):
    files = ("--file", "compose.yaml", "--file", "compose.webhooks.yaml")
    merged = json.loads(output(program("docker-compose"), *files, "config", "--format", "json", cwd=deploy))
    assert not merged["networks"]["webhooks"].get("internal")
    del merged["services"]["service"]["networks"]["webhooks"]
    assert merged["services"] == compose["services"]


def test_on_kubernetes_the_apps_file_is_only_in_a_secret(objects):
    assert APP.keys[0] not in json.dumps(objects)
    assert [it["kind"] for it in objects if "apps.toml" in it.get("data", {})] == ["Secret"]


def files_in_compose(compose, name):
    service = compose["services"][name]
    files = {it["target"]: Path(compose["secrets"][it["source"]]["file"]) for it in service.get("secrets", [])}
    for mount in (it for it in service["volumes"] if it["type"] == "bind"):
        source = Path(mount["source"])
        inside = source.iterdir() if source.is_dir() else [source]
        files |= {str(mount["target"] / path.relative_to(source)): path for path in inside}
    return {target: path.read_text() for target, path in files.items()}


def data_of(objects, kind, name):
    [found] = (it["data"] for it in objects if (it["kind"], it["metadata"]["name"]) == (kind, name))
    return {key: base64.b64decode(value).decode() if kind == "Secret" else value for key, value in found.items()}


def files_in_pod(objects, pod):
    files, volumes = {}, {volume["name"]: volume for volume in pod["spec"]["volumes"]}
    for mount in pod["spec"]["containers"][0]["volumeMounts"]:
        volume = volumes.get(mount["name"], {})
        for source in volume.get("projected", {"sources": [volume]})["sources"]:
            for field, kind in (("configMap", "ConfigMap"), ("secret", "Secret")):
                if named := source.get(field):
                    data = data_of(objects, kind, named.get("name") or named["secretName"])
                    files |= {f"{mount['mountPath']}/{key}": value for key, value in data.items()}
    return files


@pytest.fixture(params=["compose", "kubernetes"])
def containers(request, compose, objects, pods):
    """Each container's command, files and environment, as either platform would put them together."""
    if request.param == "compose":
        services = compose["services"].items()
        return {
            name: (it["entrypoint"], files_in_compose(compose, name), it.get("environment")) for name, it in services
        }
    found = {}
    for name, pod in pods.items():
        container, env = pod["spec"]["containers"][0], {}
        for source in container.get("envFrom", []):
            kind, field = ("Secret", "secretRef") if "secretRef" in source else ("ConfigMap", "configMapRef")
            env |= data_of(objects, kind, source[field]["name"])
        found[name] = (container.get("command"), files_in_pod(objects, pod), env)
    return found


def test_each_container_gets_the_files_and_secrets_that_it_names(containers):
    for name in ("nginx", "redis"):
        command, files, _ = containers[name]
        for included in re.findall(r"include (\S+\.conf)", files[command[-1]]):
            assert str(Path(command[-1]).parent / included) in files

    command, files, _ = containers["nginx"]
    replica = re.search(r"server (\w+):8000", files[command[-1].replace("nginx.conf", "replicas.conf")])[1]
    _, files, env = containers[replica]
    assert SETTINGS.items() <= env.items()
    assert "PRIVATE KEY" in files[env["DICEWRIGHT_SIGNING_KEY"]]
    assert APP.entry in files[env["DICEWRIGHT_APPS"]]
    _, password = shlex.split(containers["redis"][1]["/etc/redis/redis-password.conf"])
    assert env["DICEWRIGHT_REDIS"] == f"redis://:{password}@redis:6379/0"


def test_the_manifests_fit_the_kubernetes_schemas(objects):
    for it in objects:
        kubernetes_validate.validate(it, OLDEST_KUBERNETES, strict=True)
    misspelt = json.loads(json.dumps(objects).replace("livenessProbe", "livelinessProbe"))
    with pytest.raises(kubernetes_validate.ValidationError, match="livelinessProbe"):
        kubernetes_validate.validate(next(it for it in misspelt if it not in objects), OLDEST_KUBERNETES, strict=True)


def test_every_selector_finds_its_pod(objects, pods):
    assert {name: pod["metadata"]["labels"] for name, pod in pods.items()} == {name: {"app": name} for name in pods}
    for it in objects:
        if selector := it.get("spec", {}).get("selector") or it.get("spec", {}).get("podSelector"):
            assert selector.get("matchLabels", selector) == {"app": it["metadata"]["name"]}
        if it["kind"] == "Service":
            [port] = pods[it["metadata"]["name"]]["spec"]["containers"][0]["ports"]
            assert it["spec"]["ports"][0]["targetPort"] == port["name"]


def test_every_pod_is_limited_probed_and_unprivileged(pods, compose):
    for name, pod in pods.items():
        [container] = pod["spec"]["containers"]
        assert set(container["resources"]["limits"]) == set(container["resources"]["requests"]) == {"cpu", "memory"}
        assert {"readinessProbe", "livenessProbe"} <= set(container)
        assert pod["spec"]["securityContext"]["runAsNonRoot"]
        assert container["securityContext"]["readOnlyRootFilesystem"]
        # A Service named dicewright would otherwise set DICEWRIGHT_PORT to tcp://..., and stop start-up.
        assert pod["spec"]["enableServiceLinks"] is False
        assert name == "dicewright" or container["image"] == compose["services"][name]["image"]


def test_no_probe_takes_the_replicas_out_when_redis_is_down(pods):
    [container] = pods["dicewright"]["spec"]["containers"]
    assert {probe["httpGet"]["path"] for name, probe in container.items() if name.endswith("Probe")} == {"/healthz"}


def test_the_time_outs_nest(pods, compose):
    graceful, pod = float(SETTINGS["DICEWRIGHT_GRACEFUL_SECONDS"]), pods["dicewright"]["spec"]
    assert graceful < int(compose["services"]["service"]["stop_grace_period"].removesuffix("s"))
    pause = pod["containers"][0]["lifecycle"]["preStop"]["sleep"]["seconds"]
    assert pause + graceful < pod["terminationGracePeriodSeconds"]
    for platform in ("nginx", "kubernetes"):
        idle = re.search(r"keepalive_timeout (\d+)s", (DEPLOY / platform / "replicas.conf").read_text())[1]
        assert int(idle) < float(SETTINGS["DICEWRIGHT_KEEPALIVE_SECONDS"])
