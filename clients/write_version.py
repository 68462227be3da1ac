"""Writes `dicewright.__version__` into the manifests that cannot read it. With `--check`, only lists the stale ones.

The wheels read it themselves. The spec and the package.json at the root get it as they are generated.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from dicewright import __version__

ROOT = Path(__file__).parents[1]
# Each npm package, with the entries of its lock file that are ours.
NPM = {
    "clients/typescript": ("",),
    "clients/web": ("", "../typescript"),
    "examples/expo": ("", "node_modules/dicewright"),
}
LINES = {"clients/dart/pubspec.yaml": "version: {}", "clients/kotlin/build.gradle.kts": 'version = "{}"'}


def manifests() -> Iterator[tuple[Path, str]]:
    """Each one, and the text that it should have."""
    for folder, ours in NPM.items():
        for path, entries in ((ROOT / folder / "package.json", ()), (ROOT / folder / "package-lock.json", ours)):
            document = json.loads(path.read_text("utf-8"))
            for entry in (document, *(document["packages"][name] for name in entries)):
                entry["version"] = __version__
            yield path, json.dumps(document, indent=2, ensure_ascii=False) + "\n"
    for name, line in LINES.items():
        text, found = re.subn(r"(?m)^version\b.*", line.format(__version__), (ROOT / name).read_text("utf-8"))
        if found != 1:
            sys.exit(f"{name} must have one line with its version")
        yield ROOT / name, text


if __name__ == "__main__":
    for path, text in manifests():
        # A lock file that is written again makes `make` install its packages again.
        if path.read_text("utf-8") == text:
            continue
        if "--check" in sys.argv:
            print(path.relative_to(ROOT))
        else:
            path.write_text(text, "utf-8")
