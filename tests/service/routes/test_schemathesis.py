"""Schemathesis against the real server, with every check on."""

import os
import subprocess
import sys
from pathlib import Path

from tests.support.servers import ROOT, Service

HERE = Path(__file__).parent


def test_schemathesis_finds_nothing(redis_server, tmp_path):
    brief = ("--idle-seconds", "1", "--rematch-seconds", "0.1", "--stream-seconds", "0.1")
    with Service("--redis", redis_server.url, *brief) as service:
        (tmp_path / "openapi.json").write_bytes(service.http.get("/openapi.json").content)
        command = [Path(sys.executable).with_name("schemathesis"), "--config-file", HERE / "schemathesis.toml", "run"]
        command += ["openapi.json", "--url", service.url, "--checks", "all", "--no-color"]
        env = os.environ | {"SCHEMATHESIS_HOOKS": "tests.service.routes.hooks", "PYTHONPATH": str(ROOT)}
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-8000:] + done.stderr
        assert "internal_error" not in service.log
        assert all(f'"operation":"{name}"' in service.log for name in ("step", "verify", "act", "review"))
