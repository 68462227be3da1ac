import sys
import zipfile

import pytest

from tests.clients.engine.hosts import output_of, with_modules
from tests.conformance import runner
from tests.support.servers import ROOT

IN_PYODIDE = """
import { loadPyodide } from "pyodide";
const pyodide = await loadPyodide();
pyodide.unpackArchive(new Uint8Array(readFileSync(given.wheel)), "wheel");
pyodide.mountNodeFS("/conformance", given.conformance);
console.log(pyodide.runPython(`
import json, runpy, sys
json.dumps({"platform": sys.platform, **runpy.run_path("/conformance/runner.py")["run"]()})
`));
"""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder]
    output_of([*build, "./rules"], ROOT)
    (built,) = folder.iterdir()
    return built


def test_it_is_pure_and_holds_the_rules_alone(wheel):
    assert wheel.name.endswith("-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        (metadata,) = (name for name in archive.namelist() if name.endswith("/METADATA"))
        assert b"Requires-Dist" not in archive.read(metadata)
        assert {name.split("/")[0] for name in archive.namelist()} == {"dicewright", metadata.split("/")[0]}


def test_it_passes_every_vector_in_pyodide(wheel):
    report = with_modules(IN_PYODIDE, {"wheel": str(wheel), "conformance": str(runner.VECTORS.parent)})
    assert report == {"platform": "emscripten", "cases": len(runner.cases()), "failed": []}
