"""Prints the generated part of the Kotlin or the Dart library: `python write_native_types.py kotlin`, or `dart`.

That is a class for each document of openapi.yaml that the libraries take or give, and one for each error code.
"""

import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from dicewright_service.http.problems import KINDS

SPEC = Path(__file__).parents[1] / "openapi.yaml"
ROOTS = [
    "Advice",
    "BoardPage",
    "Catalogue",
    "Description",
    "CreateSessionRequest",
    "KeySet",
    "NewPlayer",
    "OpenedSession",
    "PlayerProfile",
    "Problem",
    "QueueList",
    "Replay",
    "ReplayRequest",
    "RollsRequest",
    "Seek",
    "SessionPage",
    "Setup",
    "Step",
    "Verification",
    "View",
    "Working",
]
HEAD = "// Written by `make openapi` from openapi.yaml. Do not edit."

Schema = dict[str, Any]


class Language(NamedTuple):
    #: By JSON type: the language's type, and the reader of it.
    scalars: dict[str, tuple[str, str]]
    reserved: set[str]

    def kind(self, schema: Schema) -> tuple[str, str]:
        if "$ref" in schema:
            name = schema["$ref"].rpartition("/")[2]
            return name, name + ("" if self is KOTLIN else ".fromJson")
        kind = schema.get("type")
        if kind == "array":
            kind, reader = self.kind(schema["items"])
            return f"List<{kind}>", f"many({reader})"
        if kind == "object":
            inner = schema.get("additionalProperties")
            kind, reader = self.kind(inner if isinstance(inner, dict) else {})
            return f"Map<String, {kind}>", f"named({reader})"
        return self.scalars.get(str(kind), self.scalars["any"])


KOTLIN = Language(
    {
        "string": ("String", "TEXT"),
        "integer": ("Int", "WHOLE"),
        "number": ("Double", "NUMBER"),
        "boolean": ("Boolean", "FLAG"),
        "any": ("JsonElement", "ANY"),
    },
    {"class", "in", "is", "more", "object", "when"},
)
DART = Language(
    {
        "string": ("String", "asText"),
        "integer": ("int", "asWhole"),
        "number": ("double", "asNumber"),
        "boolean": ("bool", "asFlag"),
        "any": ("Object", "asAny"),
    },
    {"class", "default", "in", "is", "more", "new"},
)


class Field(NamedTuple):
    wire: str
    name: str
    kind: str
    reader: str
    required: bool
    about: str


def fields(schema: Schema, language: Language) -> Iterator[Field]:
    for wire, member in schema["properties"].items():
        name = re.sub(r"_(.)", lambda found: found[1].upper(), wire) + ("Value" if wire in language.reserved else "")
        required = wire in schema.get("required", ())
        yield Field(wire, name, *language.kind(member), required, member.get("description", ""))


def documents() -> list[tuple[str, Schema]]:
    schemas = yaml.safe_load(SPEC.read_text(encoding="utf-8"))["components"]["schemas"]
    wanted = list(ROOTS)
    for name in wanted:
        wanted += {*re.findall(r"#/components/schemas/(\w+)", str(schemas[name]))}.difference(wanted)
    return [(name, schemas[name]) for name in sorted(wanted)]


def errors() -> list[tuple[str, str, str]]:
    return [(code, code.title().replace("_", "") + "Exception", kind.meaning) for code, kind in KINDS.items()]


def kdoc(text: str, indent: str = "") -> list[str]:
    lines = textwrap.wrap(text.replace("/*", "/ *").replace("*/", "* /"), 108)
    block = [f"/** {lines[0]} */"] if len(lines) == 1 else ["/**", *(f" * {line}" for line in lines), " */"]
    return [indent + line for line in block if lines]


def kotlin() -> Iterator[str]:
    yield from (HEAD, '@file:Suppress("ktlint")', "", "package dicewright", "", "import com.google.gson.JsonElement")
    for name, schema in documents():
        listed = list(fields(schema, KOTLIN))
        yield from ("", *kdoc(schema.get("description", "")), f"public data class {name}(")
        for it in listed:
            yield from (*kdoc(it.about, "    "), f"    val {it.name}: {it.kind}{'' if it.required else '? = null'},")
        yield "    override val more: Map<String, JsonElement> = emptyMap(),\n) : Document() {"
        yield "    override fun members(): List<Pair<String, Any?>> = listOf("
        yield from (f'        "{it.wire}" to {it.name},' for it in listed)
        yield f"    )\n\n    public companion object : Reader<{name}>({{"
        yield f"        Members(it).run {{\n            {name}("
        yield from (f'                {"need" if it.required else "may"}("{it.wire}", {it.reader}),' for it in listed)
        yield "                rest(),\n            )\n        }\n    })\n}"
    for _, name, meaning in errors():
        yield from ("", *kdoc(meaning), f"public class {name}(problem: Problem) : RefusalException(problem)")
    yield "\ninternal fun refusal(problem: Problem): RefusalException = when (problem.code) {"
    yield from (f'    "{code}" -> {name}(problem)' for code, name, _ in errors())
    yield "    else -> RefusalException(problem)\n}"


def dartdoc(text: str, indent: str = "") -> list[str]:
    return [f"{indent}/// {line}" for line in textwrap.wrap(text, 112)]


def dart() -> Iterator[str]:
    yield from (HEAD, "// dart format off", "", "import 'errors.dart';", "import 'json.dart';")
    for name, schema in documents():
        listed = list(fields(schema, DART))
        yield from (
            "",
            *dartdoc(schema.get("description", "")),
            f"final class {name} extends Document {{",
            f"  const {name}({{",
        )
        yield from (f"    {'required ' if it.required else ''}this.{it.name}," for it in listed)
        yield f"    super.more,\n  }});\n\n  factory {name}.fromJson(Object? json) {{"
        yield f"    final it = Members(json);\n    return {name}("
        yield from (
            f"      {it.name}: it.{'need' if it.required else 'may'}('{it.wire}', {it.reader})," for it in listed
        )
        yield "      more: it.rest(),\n    );\n  }"
        for it in listed:
            yield from ("", *dartdoc(it.about, "  "), f"  final {it.kind}{'' if it.required else '?'} {it.name};")
        yield "\n  @override\n  Map<String, Object?> toJson() => jsonOf({"
        yield from (f"    '{it.wire}': {it.name}," for it in listed)
        yield "  })..addAll(more);\n}"
    for _, name, meaning in errors():
        yield from ("", *dartdoc(meaning), f"final class {name} extends RefusalException {{")
        yield f"  {name}(super.problem);\n}}"
    yield "\nRefusalException refusal(Problem problem) => switch (problem.code) {"
    yield from (f"  '{code}' => {name}(problem)," for code, name, _ in errors())
    yield "  _ => RefusalException(problem),\n};"


if __name__ == "__main__":
    print("\n".join({"kotlin": kotlin, "dart": dart}[sys.argv[1]]()))
