"""Prints dicewright_client/documents.py: a TypedDict for each schema of openapi.yaml."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

SPEC = Path(__file__).parents[2] / "openapi.yaml"
SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool"}
HEAD = '''"""The service's documents, which are plain dicts. Generated from openapi.yaml by `make openapi`."""

from typing import Any, NotRequired, TypedDict
'''


def annotation(schema: dict[str, Any], used: list[str]) -> str:
    if "$ref" in schema:
        used.append(schema["$ref"].rpartition("/")[2])
        return used[-1]
    if schema["type"] == "object":
        values = schema["additionalProperties"]
        return f"dict[str, {'Any' if values is True else annotation(values, used)}]"
    return f"list[{annotation(schema['items'], used)}]" if schema["type"] == "array" else SCALARS[schema["type"]]


def wrapped(text: str, indent: str) -> list[str]:
    return textwrap.wrap(text, 117, initial_indent=indent, subsequent_indent=indent)


def classes(name: str, unwritten: dict[str, Any]) -> Iterator[str]:
    """That schema's class, after those that it uses."""
    if (schema := unwritten.pop(name, None)) is None:
        return
    used: list[str] = []
    about = wrapped(f'"""{schema["description"]}', "    ")
    lines = [f"class {name}(TypedDict):", "\n".join(about) + ('"""' if len(about) == 1 else '\n    """'), ""]
    for field, member in schema["properties"].items():
        kind = annotation(member, used)
        lines += wrapped(member.get("description", ""), "    #: ")
        lines.append(f"    {field}: {kind if field in schema.get('required', ()) else f'NotRequired[{kind}]'}")
    for other in used:
        yield from classes(other, unwritten)
    yield "\n".join(lines)


def module() -> str:
    schemas = yaml.safe_load(SPEC.read_text(encoding="utf-8"))["components"]["schemas"]
    names = sorted(schemas)
    exports = "\n".join(["__all__ = [", *(f'    "{name}",' for name in names), "]"])
    return "\n\n\n".join([f"{HEAD}\n{exports}", *(text for name in names for text in classes(name, schemas))])


if __name__ == "__main__":
    print(module())
