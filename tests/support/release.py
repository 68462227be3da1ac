"""The real releases, each installed from its commit, for tests of what must keep working after them.

with Released("--redis", redis.url, release=SECOND) as old: ...    # its service
SECOND.run_python("import dicewright_client; ...", url)            # a program written against it; gives what it printed
subprocess.run([SECOND.program("dicewright"), "verify", ...])
"""

import io
import subprocess
import sys
import tarfile
import tempfile
from functools import cache
from typing import NamedTuple

import pytest
from filelock import FileLock

from .installing import LIBRARIES, environment
from .servers import ROOT, Service, program, require_slow_half


class Release(NamedTuple):
    commit: str

    def __str__(self):
        return self.commit[:7]

    def program(self, name):
        """The path of its `python` or `dicewright`."""
        require_slow_half("a release")
        return _installed(self) / "bin" / name

    def run_python(self, source, *arguments):
        return _run(self.program("python"), "-I", "-c", source, *arguments).decode()

    def install(self, home):
        """Into a new environment there."""
        environment(home)
        archive = _run(program("git"), "-C", ROOT, "archive", self.commit)
        with tempfile.TemporaryDirectory() as source, tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extraction_filter = getattr(tarfile, "data_filter", None)  # Python 3.11.2 has none
            files.extractall(source)
            offline = ["--no-deps", "--no-build-isolation", "--no-index", "--ignore-installed"]
            _run(sys.executable, "-m", "pip", "--python", home / "bin/python", "install", *offline, source)


# Both call themselves 0.1.0. The first has no lockstep tables, no tray and no apps.
FIRST = Release("818587fecd9a9a7fdb35586a7c74213772f8adb2")
SECOND = Release("a2915c2c00a5cfd2fe192b5c9b8625c35be83875")
EVERY_RELEASE = pytest.mark.parametrize("release", [FIRST, SECOND], ids=str)


class Released(Service):
    def __init__(self, *flags, release=FIRST, **how):
        super().__init__(*flags, command=[release.program("dicewright"), "serve"], **how)


@cache
def _installed(release):
    home = ROOT / ".tools" / f"release-{release}"
    stamp = home / "installed"
    home.parent.mkdir(exist_ok=True)
    with FileLock(f"{home}.lock"):
        if not stamp.exists() or stamp.read_text() != LIBRARIES:
            release.install(home)
            stamp.write_text(LIBRARIES)
    return home


def _run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, timeout=240)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    return done.stdout
