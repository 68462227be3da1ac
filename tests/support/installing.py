"""Installing Dicewright as a user would, with nothing of the checkout on the path."""

import shutil
import subprocess
import sys
import sysconfig
import venv

from tests.support.servers import ROOT, program

LIBRARIES = sysconfig.get_path("purelib")


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def environment(home):
    venv.create(home, symlinks=True, clear=True)
    (packages,) = home.glob("lib/*/site-packages")
    # Borrows our libraries, to need no network. A path in a .pth file does not bring our editable install along.
    (packages / "libraries.pth").write_text(LIBRARIES)


def install(folder, source="wheel", over=None):
    """A new environment in the folder, with what would be committed now, from a wheel or a git URL.

    With `over`, that release is installed first, and then upgraded.
    """
    home, clone = folder / "home", _clone(folder / "clone")
    (over.install if over else environment)(home)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python"]
    offline = ["--no-deps", "--no-build-isolation", "--no-index"]
    wanted = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(*pip, "wheel", *offline, "--wheel-dir", folder / "dist", clone)
        (wanted,) = (folder / "dist").iterdir()
    run(*pip, "install", *offline, "--upgrade" if over else "--ignore-installed", wanted)
    shutil.rmtree(clone)
    return home


def _clone(folder):
    git = program("git")
    for name in run(git, "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run(git, "init", cwd=folder)
    run(git, "add", ".", cwd=folder)
    run(git, "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "test", cwd=folder)
    return folder
