"""Each turns a document into the bytes that some language, shell or editor would. They imitate, but for jq and Node."""

import json
import re
import subprocess

from tests.support.servers import program
from tests.support.spec import spec


def changed(value, change):
    """The document with `change` applied to every value in it, innermost first."""
    if isinstance(value, dict):
        value = {name: changed(inner, change) for name, inner in value.items()}
    elif isinstance(value, list):
        value = [changed(inner, change) for inner in value]
    return change(value)


def renamed(document, rename):
    return changed(document, lambda it: {rename(name): it[name] for name in it} if isinstance(it, dict) else it)


def text(document, **how):
    return json.dumps(document, **{"ensure_ascii": False, **how})


def plain(document):
    return text(document).encode()


def windows_lines(document):
    return (text(document, indent=4) + "\n").replace("\n", "\r\n")


def floats(document):
    return changed(document, lambda value: float(value) if type(value) is int else value)


def godot(document):
    return text(floats(document), indent="\t", sort_keys=True).encode()


def exponents(document):
    marked = changed(document, lambda value: f"@{value:E}@" if type(value) is int else value)
    return re.sub(r'"@(.*?)@"', r"\1", text(marked)).encode()


def lua(document):
    """cjson, in which an empty table is an object."""
    return text(changed(document, lambda value: {} if value == [] else value)).replace("/", r"\/").encode()


def php(document):
    """In which an empty associative array is a list."""
    return json.dumps(changed(document, lambda value: [] if value == {} else value)).replace("/", r"\/").encode()


def swift(document):
    backwards = changed(document, lambda it: dict(reversed(it.items())) if isinstance(it, dict) else it)
    return text(backwards, indent=2, separators=(",", " : ")).replace("/", r"\/").encode()


def gson(document):
    return re.sub("[<>&='\u2028]", lambda found: f"\\u{ord(found[0]):04x}", text(document)).encode()


def nil_slices(document):
    """Go, which writes an empty list as null."""
    return changed(document, lambda value: None if value == [] else value)


def firebase(document):
    """It stores nothing empty, and gives a list back as an object unless more than half of it is there."""

    def stored(value):
        if not isinstance(value, dict | list):
            return value
        members = value.items() if isinstance(value, dict) else enumerate(value)
        kept = {name: inner for name, inner in members if inner is not None}
        if kept and isinstance(value, list) and 2 * len(kept) > max(kept) + 1:
            return [kept.get(index) for index in range(max(kept) + 1)]
        return {str(name): inner for name, inner in kept.items()} or None

    return changed(document, stored)


def unity(document):
    """JsonUtility, which writes every field of a class. Each class is known here by a field that it always has."""
    classes = spec()["components"]["schemas"]

    def blank(field):
        if "$ref" in field:
            return filled({}, field["$ref"].rpartition("/")[2])
        return {"array": [], "integer": 0, "boolean": False, "string": "", "object": {}}[field["type"]]

    def filled(value, name):
        return {field: blank(about) for field, about in classes[name]["properties"].items()} | value

    def written(value):
        if not isinstance(value, dict):
            return value
        for field, name in (("options", "Options"), ("position", "Position"), ("result", "Result")):
            value = {**value, field: filled(value[field], name)} if field in value else value
        if "type" in value and "text" not in value:
            return filled(value, "Action")
        return filled(value, "Transcript") if "moves" in value else value

    return changed(document, written)


def csharp_nulls(document):
    """Every property of the action's class, null where it has no value, and escapes in capitals."""
    unset = dict.fromkeys(("faces", "rethrow_pairs", "boost", "die", "thrown"))
    full = changed(
        document, lambda it: unset | it if isinstance(it, dict) and "type" in it and "text" not in it else it
    )
    return re.sub(r"(?<=\\u)[0-9a-f]{4}", lambda found: found[0].upper(), json.dumps(full)).encode()


def pascal_case(document):
    return renamed(document, lambda name: name.title().replace("_", ""))


def camel_case(document):
    return renamed(document, lambda name: re.sub("_(.)", lambda found: found[1].upper(), name))


def powershell_default_depth(value, depth=2):
    """ConvertTo-Json, which writes whatever is more than two levels down as PowerShell would print it."""
    if isinstance(value, dict):
        if depth < 0:
            shown = {dict: "", list: "System.Object[]"}
            return "@{" + "; ".join(f"{name}={shown.get(type(it), it)}" for name, it in value.items()) + "}"
        return {name: powershell_default_depth(inner, depth - 1) for name, inner in value.items()}
    if isinstance(value, list):
        return " ".join(map(str, value)) if depth < 0 else [powershell_default_depth(it, depth - 1) for it in value]
    return value


def through(name, *arguments):
    def write(document):
        done = subprocess.run([program(name), *arguments], input=plain(document), capture_output=True, check=True)
        return done.stdout

    return write


# All of these mean just what the document does.
FAITHFUL = {
    "Notepad": lambda document: windows_lines(document).encode("utf-8-sig"),
    "PowerShell's Out-File": lambda document: windows_lines(document).encode("utf-16"),
    "Java's UTF-16": lambda document: ("\ufeff" + text(document)).encode("utf-16-be"),
    "C#'s Encoding.Unicode": lambda document: text(document).encode("utf-16-le"),
    "UTF-32": lambda document: text(document).encode("utf-32"),
    "blank lines and old Mac line ends": lambda document: f"\r\r {text(document, indent=1)} \r".encode().replace(
        b"\n", b"\r"
    ),
    "Python": lambda document: json.dumps(document).encode(),
    "Godot": godot,
    "exponents": exponents,
    "Lua": lua,
    "PHP": php,
    "Swift": swift,
    "Gson": gson,
    "C#": csharp_nulls,
    "Go": lambda document: plain(nil_slices(document)),
    "Firebase": lambda document: plain(firebase(document) or {}),
    "jq": through("jq", "--sort-keys", "--ascii-output", "."),
    "Node": through("node", "-p", "JSON.stringify(JSON.parse(fs.readFileSync(0)), null, 2)"),
}
