"""The built script, byte for byte, in each JavaScript engine that an app may bring."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.servers import ROOT, program

PACKAGE = ROOT / "clients/typescript"
SCRIPT = PACKAGE / "dist/dicewright.js"
HOSTS = ("node", "javascriptcore", "quickjs", "hermes")

# A new context has the language and nothing of Node's.
_BARE_NODE = "vm.runInNewContext(fs.readFileSync(process.argv[1], 'utf8'), {print: console.log})"
# The QuickJS that Flutter apps have on Android has none.
NO_BIGINT = "delete globalThis.BigInt; delete DataView.prototype.setBigUint64;\n"
_NO_CHANCE_OR_CLOCK = "Math.random = Date = function () { throw new Error('the engine must not use this'); };\n"
_ANSWER_EACH = r"""
calls.forEach(function (call) {
  print(JSON.stringify(Dicewright.call(call[0], call[1], call[2])).replace(/[^ -~]/g, function (unit) {
    return "\\u" + ("000" + unit.charCodeAt(0).toString(16)).slice(-4);
  }));
});
"""


def command(host):
    if host == "hermes":
        folder = "osx-bin" if sys.platform == "darwin" else "linux64-bin"
        return [PACKAGE / "node_modules/hermes-engine-cli" / folder / "hermes", "-w"]
    if host == "node":
        return [program("node"), "-e", _BARE_NODE]
    return [program({"javascriptcore": "jsc", "quickjs": "qjs"}[host])]


def output_of(arguments, folder=PACKAGE, stdin=None):
    done = subprocess.run(arguments, cwd=folder, input=stdin, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
    return done.stdout


def run(host, source):
    """The lines that a program prints."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "program.js")
        path.write_text(source)
        return output_of([*command(host), path]).splitlines()


def after_script(host, source, script=SCRIPT):
    return run(host, NO_BIGINT + _NO_CHANCE_OR_CLOCK + script.read_text() + source)


def answers(host, calls, script=SCRIPT):
    """The text that `Dicewright.call` returns for each route and body, and host if there is one."""
    lines = after_script(host, f"var calls = {json.dumps(calls)};{_ANSWER_EACH}", script)
    assert len(lines) == len(calls)
    return [json.loads(line) for line in lines]


def with_modules(source, given=None):
    """What an ES module prints, as JSON. It imports the package by name, and finds `given` defined."""
    preamble = 'import { readFileSync } from "node:fs"; const given = JSON.parse(readFileSync(0, "utf8"));'
    return json.loads(
        output_of([program("node"), "--input-type=module", "-e", preamble + source], stdin=json.dumps(given))
    )
