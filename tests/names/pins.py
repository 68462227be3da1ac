"""The names that a release's manual shows, and what a program may rely on about each.

At a release, `make public-names` adds to promised.txt what the manual shows then. It removes no line.
"""

import ast
import importlib
import inspect
import re
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import is_typeddict

from tests.support.servers import ROOT, program

PROMISED = Path(__file__).with_name("promised.txt")
PACKAGES = ("dicewright", "dicewright.testing", "dicewright_odds", "dicewright_client")
FOR_CONTRIBUTORS = ("architecture.md", "contributing.md")
BUILT_BY_CALLERS = ("ActionType", "AppClient", "AsyncAppClient", "AsyncClient", "Client", "Forecast", "Picture", "Row")
# The types of arguments and answers, which a program uses without naming them.
UNNAMED = re.compile(r":(documents\.)?(\w+(Options|Request|Session|Page)|Exchange|Host|Randomness|Verification)\.")


def python():
    for package in PACKAGES:
        module = importlib.import_module(package)
        for name in module.__all__:
            yield from _facts(f"{package}:{name}", getattr(module, name))


def typescript(package=ROOT / "clients/typescript"):
    script = Path(__file__).with_name("typescript.mjs")
    return subprocess.check_output([program("node"), script, package], text=True).splitlines()


def _facts(name, value):
    is_called = inspect.isfunction(value) or inspect.ismethod(value) or name.partition(":")[2] in BUILT_BY_CALLERS
    yield name + (_parameters(value) if is_called else "")
    if isinstance(value, tuple):
        yield from (f"{name} has {item}" for item in value if isinstance(item, str))
    elif inspect.ismodule(value):
        for inner, document in vars(value).items():
            if is_typeddict(document):
                yield from _facts(f"{name}.{inner}", document)
    elif is_typeddict(value):
        yield from (f"{name}.{key}" for key in value.__annotations__)
    elif inspect.isclass(value):
        yield from _members(name, value)


def _members(name, cls):
    if abstract := getattr(cls, "__abstractmethods__", ()):
        yield f"{name} needs {', '.join(sorted(abstract))}"
    ours = [base for base in cls.__mro__ if base.__module__.startswith("dicewright")]
    if issubclass(cls, Exception):
        yield from (f"{name} is a {base.__name__}" for base in ours[1:])
        if code := vars(cls).get("code"):
            yield f"{name} has the code {code}"
        ours = [cls]
    for base in ours:
        # Those that `__init__` sets are in no class's dictionary.
        assigned = re.findall(r"self\.(\w+)(?::[^=\n]+)? = ", inspect.getsource(base))
        for member in {*vars(base), *inspect.get_annotations(base), *assigned} - {"__init__"}:
            if member in ("__enter__", "__aenter__"):
                yield f"{name} has {member}"
            elif not member.startswith("_"):
                value = getattr(cls, member, None)
                yield from _facts(f"{name}.{member}", value if inspect.isroutine(value) else None)


def _parameters(function):
    """As Python, with `...` for a default that is not a plain value."""
    found = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    plain = (type(None), bool, int, float, str, tuple, type)
    defaults = [one.default if isinstance(one.default, plain) else ... for one in found]
    bare = [one.replace(annotation=one.empty, default=it) for one, it in zip(found, defaults, strict=True)]
    return re.sub(r"Ellipsis|<[^>]*>", "...", str(inspect.Signature(bare)))


def broken(promised, lines):
    """The promised lines that these do not keep. A call may gain optional arguments, and nothing else may change."""
    calls = {name: rest for name, _, rest in (line.partition("(") for line in lines)}

    def is_kept(line):
        name, _, rest = line.partition("(")
        return name in calls and (not rest or (calls[name] and _takes_every_call(calls[name], rest)))

    return [line for line in promised if not is_kept(line)]


def _takes_every_call(now, then):
    (needs, takes), (needed, took) = _arguments(now), _arguments(then)
    return needs <= needed and took <= takes


def _arguments(text):
    """Those that a call must give, and each way to give one: by place, by name, or by leaving it to its default."""
    found = ast.parse(f"def _({text}: ...").body[0].args
    placed = [*range(len(found.posonlyargs)), *(one.arg for one in found.args)]
    named = [one.arg for one in found.kwonlyargs]
    defaults = [None] * (len(placed) - len(found.defaults)) + found.defaults + found.kw_defaults
    given = dict(zip(placed + named, defaults, strict=True))
    takes = {*given, *enumerate(placed), *((name, ast.unparse(it)) for name, it in given.items() if it)}
    takes |= {stars for stars, rest in (("*", found.vararg), ("**", found.kwarg)) if rest}
    return {name for name, default in given.items() if not default}, takes


def shown_in(root, lines):
    """The lines whose names are all in the manual's code, however it spells them: `stale_move` shows `StaleMove`."""
    pages = [root / "README.md", *(page for page in root.glob("docs/**/*.md") if page.name not in FOR_CONTRIBUTORS)]
    code = re.findall(r"(?s)```.*?```|`[^`]+`", "\n".join(page.read_text() for page in pages))
    words = set(re.findall(r"\w+", _folded(" ".join(code))))
    names = {line: UNNAMED.sub(":", re.split("[ (]", line)[0]) for line in lines}
    return {line for line, name in names.items() if words.issuperset(re.findall(r"\w+", _folded(name)))}


def _folded(text):
    return text.lower().replace("_", "")


def promised():
    """The file has a line for each call, and one for all else about a name: `pkg:Error; is a Base; .code`."""
    rows = [line.split("; ") for line in PROMISED.read_text().splitlines()[1:]]
    return [owner + " " * (fact[:1] not in ".") + fact for owner, *facts in rows for fact in ("", *facts)]


def add(facts):
    """A call takes the place of an older form of itself, unless it breaks that."""
    rows = defaultdict(list)
    for fact in sorted({*facts, *broken(promised(), facts)}):
        owner = fact if "(" in fact else re.match(r"[^:]+(:(documents\.)?\w+)?", fact)[0]
        rows[owner] += filter(None, [fact.removeprefix(owner).strip()])
    lines = ["; ".join([owner, *rest]) for owner, rest in sorted(rows.items())]
    PROMISED.write_text("\n".join(["# Written by `make public-names`. Do not edit.", *lines, ""]))


if __name__ == "__main__":
    add(shown_in(ROOT, [*python(), *typescript()]))
