"""Schemathesis against the real server, with every check on."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.apps import App
from tests.support.servers import ROOT, Service

HERE = Path(__file__).parent


@pytest.mark.slow
@pytest.mark.timeout(900)  # it tries every operation, beside other tests
def test_schemathesis_finds_nothing(redis_server, tmp_path):
    brief = ("--idle-seconds", "2", "--rematch-seconds", "0.1", "--stream-seconds", "0.1")
    app = App()
    with Service("--redis", redis_server.url, "--apps", app.entry, *brief) as service:
        (tmp_path / "openapi.json").write_bytes(service.http.get("/openapi.json").content)
        command = [Path(sys.executable).with_name("schemathesis"), "--config-file", HERE / "schemathesis.toml", "run"]
        command += ["openapi.json", "--url", service.url, "--checks", "all", "--no-color"]
        env = os.environ | {"SCHEMATHESIS_HOOKS": "tests.service.http.routes.hooks", "PYTHONPATH": str(ROOT)}
        env["APP_KEY"] = app.keys[0]
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-8000:] + done.stderr
        assert "internal_error" not in service.log
        lines = [json.loads(line) for line in service.log.splitlines()]

    # The hooks make requests of their own, to lay tables.
    theirs = [line for line in lines if "operation" in line and not line["request_id"].startswith("hook")]
    answered = {(line["operation"], line["status"]) for line in theirs}
    with_tokens = ("act", "leaveSession", "resign", "cancelSession")
    assert answered >= {(name, 200) for name in ("step", "verify", "review", "listSessions", "putBoard", *with_tokens)}
    assert answered >= {(name, 200) for name in ("renamePlayer", "deletePlayer", "listPlayerSessions")}
    assert answered >= {("joinSession", 201), ("rematch", 201), ("act", 401)}
    assert any(line["operation"] == "act" and line.get("code") == "illegal_action" for line in theirs)
