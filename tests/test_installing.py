"""The wheel and a git URL each give a working service, with nothing of the checkout on the path."""

import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest

from tests.support.servers import ROOT, Service, program
from tests.support.tables import Table, expect


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def clone(tmp_path):
    """A repository of what would be committed now."""
    git, folder = program("git"), tmp_path / "clone"
    for name in run(git, "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run(git, "init", cwd=folder)
    run(git, "add", ".", cwd=folder)
    run(git, "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "test", cwd=folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git URL"])
def test_an_installed_copy_serves(source, clone, tmp_path):
    home = tmp_path / "home"
    venv.create(home, symlinks=True)
    (packages,) = home.glob("lib/*/site-packages")
    # Borrows our libraries, to need no network. A path in a .pth file does not bring our editable install along.
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python"]
    offline = ["--no-deps", "--no-build-isolation", "--no-index"]
    wanted = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(*pip, "wheel", *offline, "--wheel-dir", tmp_path / "dist", clone)
        (wanted,) = (tmp_path / "dist").iterdir()
    run(*pip, "install", *offline, "--ignore-installed", wanted)
    shutil.rmtree(clone)

    names = "dicewright, dicewright_service, dicewright_client, dicewright_web"
    places = run(home / "bin/python", "-c", f"import {names}; print(*(m.__file__ for m in ({names})))", cwd=tmp_path)
    assert all(place.startswith(str(home)) for place in places.split())
    with Service(command=[home / "bin/dicewright", "serve"]) as service:
        for path in ("/", "/checker.html", "/docs", "/docs/docs.js", "/docs/swagger-ui-bundle.js", "/openapi.json"):
            assert service.http.get(path).status_code == 200, path
        table = Table(service.http, "pool-challenge").fill()
        assert expect(service.http.post("/v1/advice", json={"state": table.view()["state"]}), 200)["value"] == 37.5
        table.play_out()
        assert table.verify(0)["verdict"] == "verified"
