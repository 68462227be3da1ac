"""What other people's generators make of openapi.yaml."""

import importlib
import re
import secrets
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.inputs.writers import changed, plain
from tests.support.servers import ROOT, program
from tests.support.tables import Table

SPEC = ROOT / "openapi.yaml"


def test_the_schemas_keep_to_what_kotlin_swift_and_dart_generators_get_right():
    schemas = yaml.load(SPEC.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))["components"]["schemas"]
    for name, schema in schemas.items():
        # With `additionalProperties: true`, a Kotlin model is made a HashMap and loses all its fields.
        assert schema.get("additionalProperties", False) is False, name
        for field_name, field in schema["properties"].items():
            if name.startswith("Socket") and field_name == "body":  # any route's, so a map of anything
                assert field["additionalProperties"] is True
                continue
            while inner := field.get("items") or field.get("additionalProperties"):  # a list, or a typed map
                field = inner
            assert "$ref" in field or field["type"] in ("string", "integer", "number", "boolean"), name
            assert not field.keys() & {"oneOf", "anyOf", "allOf", "enum"}, name


@pytest.mark.slow
def test_a_client_from_openapi_python_client_plays_a_whole_session(house, tmp_path, monkeypatch):
    (tmp_path / "config.yaml").write_text("post_hooks: []")  # they only format the code
    flags = ["--path", SPEC, "--output-path", "generated", "--meta", "none", "--config", "config.yaml"]
    command = [sys.executable, "-m", "openapi_python_client", "generate", *flags, "--fail-on-warning"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr

    monkeypatch.syspath_prepend(tmp_path)
    generated, models = importlib.import_module("generated"), importlib.import_module("generated.models")

    def call(route, *arguments, token=None, **keywords):
        how = {"base_url": house.url, "verify_ssl": False}  # spares reading certificates for each call
        client = generated.AuthenticatedClient(token=token, **how) if token else generated.Client(**how)
        with client:
            return importlib.import_module(f"generated.api.{route}").sync(*arguments, client=client, **keywords)

    setup = models.CreateSessionRequest(game="sevens", players=2, options=models.Options(target=10))
    table = call("sessions.create_session", body=setup, idempotency_key=secrets.token_hex(16))
    seeds = [secrets.token_hex(32) for _ in range(2)]
    joins = [models.JoinRequest(invite=table.invite, player_seed=seed, commitment=table.commitment) for seed in seeds]
    seats = [call("sessions.join_session", table.id, body=join) for join in joins]

    view = call("sessions.get_session", table.id)
    refused = call("sessions.act", table.id, token=seats[1].token, body=models.ActRequest(view.legal_moves[0], 0))
    assert (type(refused), refused.code) == (models.Problem, "not_your_turn")
    while view.status == "playing":
        move = models.ActRequest(call("odds.advice", body=models.StateRequest(view.state)).best, view.state.moves_made)
        view = call("sessions.act", table.id, token=seats[view.to_move].token, body=move)
    assert view.result.reason == "finished"

    transcript = call("sessions.get_transcript", table.id)
    for seat, seed in zip(seats, seeds, strict=True):
        kept = {"commitment": table.commitment, "seat": seat.seat, "player_seed": seed, "promise": seat.promise}
        assert call("fairness.verify", body=models.VerifyRequest(transcript, **kept)).verdict == "verified"

    again = call("sessions.rematch", table.id, token=table.host_token)
    news = call("sessions.get_session", table.id, after=view.version, wait=30)
    assert news.updates[0].events[0].session == again.id


GO_PROGRAM = """
package main

import ("encoding/json"; "fmt"; "os"; api "github.com/GIT_USER_ID/GIT_REPO_ID")

func main() {
    var view api.View
    fmt.Println(json.NewDecoder(os.Stdin).Decode(&view), view.State.Game)
}
"""


@pytest.mark.slow
def test_the_documented_go_client_takes_an_answer_with_fields_that_it_does_not_know(house, tmp_path):
    line = re.search(r"^openapi-generator-cli .* -g go .*", (ROOT / "docs/clients.md").read_text(), re.MULTILINE)[0]
    (tmp_path / "openapi.yaml").symlink_to(SPEC)
    program("java")
    command, *flags = line.split()
    subprocess.run([Path(sys.executable).with_name(command), *flags], cwd=tmp_path, check=True, capture_output=True)
    (tmp_path / "go/reader").mkdir()
    (tmp_path / "go/reader/main.go").write_text(GO_PROGRAM)
    # These models need only Go's own library, so the modules that the generator lists are not fetched.
    (tmp_path / "go/go.mod").write_text("module github.com/GIT_USER_ID/GIT_REPO_ID\ngo 1.18\n")
    later = changed(Table(house.http).fill().move(), lambda it: {**it, "new": 1} if isinstance(it, dict) else it)
    env = {"GOCACHE": str(tmp_path / "cache"), "GOPATH": str(tmp_path / "path"), "GOPROXY": "off", "CGO_ENABLED": "0"}
    done = subprocess.run(
        [program("go"), "run", "./reader"], cwd=tmp_path / "go", env=env, input=plain(later), capture_output=True
    )
    assert done.stdout == b"<nil> sevens\n", done.stderr
