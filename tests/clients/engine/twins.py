"""The TypeScript twins of the games that hide, for a Node program that imports the built package."""

from tests.clients.engine.added_games import TWINS
from tests.clients.engine.hosts import PACKAGE, output_of


def flags_to_register(folder):
    """Node's flags that register them before the program starts. Their modules are written to the folder."""
    flags, engine = [], (PACKAGE / "dist/index.js").as_uri()
    for twin in TWINS:
        source = output_of([PACKAGE / "node_modules/.bin/esbuild", twin])
        (module := folder / f"{twin.stem}.mjs").write_text(source.replace('from "dicewright"', f'from "{engine}"'))
        flags += ["--import", module.as_uri()]
    return flags
