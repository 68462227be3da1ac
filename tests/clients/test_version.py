import json
import re
import subprocess
import sys

import dicewright
from tests.support.servers import ROOT


def test_every_manifest_has_the_version_of_the_rules():
    stale = subprocess.check_output([sys.executable, ROOT / "clients/write_version.py", "--check"], text=True)
    assert stale.split() == [], "run `make openapi`"
    assert json.loads((ROOT / "package.json").read_text())["version"] == dicewright.__version__, "run `make openapi`"


def test_the_changelog_begins_with_this_version():
    assert re.findall(r"(?m)^## (\S+)", (ROOT / "CHANGELOG.md").read_text())[0] == dicewright.__version__
