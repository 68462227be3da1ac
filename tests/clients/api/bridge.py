"""The TypeScript client behind the Python client's face, so that one suite tests both."""

import json
import re
import subprocess
from pathlib import Path

import dicewright_client
from tests.clients.engine.hosts import PACKAGE, output_of
from tests.support.servers import program

PROPERTIES = ("id", "seat", "view", "ticket", "my_turn")
# These take a document where Python takes a first argument and keywords.
FIRST_FIELD = {"start": "game", "create_session": "game", "rolls": "seed"}


def node_with_sockets():
    """The command. Node 20 has a `WebSocket` only with this flag, which later versions take too."""
    return [program("node"), "--experimental-websocket", "--no-warnings"]


def bundle(path):
    """The client as one script, which sets the global `library`."""
    flags = ["--bundle", "--global-name=library", "--target=es2020", "--log-level=error", f"--outfile={path}"]
    output_of([PACKAGE / "node_modules/.bin/esbuild", "dist/client/index.js", *flags])
    return path


def camel(name):
    return re.sub(r"_(.)", lambda letter: letter[1].upper(), name)


class Node:
    def __init__(self, script):
        self._command = [*node_with_sockets(), Path(__file__).with_name("bridge.mjs"), script]
        self._process = None
        self._callbacks = []

    def close(self):
        if self._process:
            self._process.kill()
            self._process.communicate()
            self._process = None

    def client(self, host, url, **options):
        return self.call(0, host, [url, {camel(name): value for name, value in options.items()}])

    def call(self, target, name, args):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = self._process or subprocess.Popen(self._command, encoding="utf-8", **pipes)
        try:
            request = json.dumps({"target": target, "name": name, "args": args}, default=self._callback)
            print(request, file=self._process.stdin, flush=True)
            while "to" in (answer := json.loads(self._process.stdout.readline())):
                print(json.dumps(self._call_back(**answer)), file=self._process.stdin, flush=True)
        except BaseException:
            self.close()  # or the next test would read this one's answer
            raise
        if "error" in answer:
            raise _error(**answer["error"])
        return Remote(self, answer["handle"], answer["kind"]) if "handle" in answer else answer.get("value")

    def _callback(self, function):
        self._callbacks.append(getattr(function, "is_set", function))  # an event is asked again and again
        return len(self._callbacks) - 1

    def _call_back(self, to, args):
        try:
            return {"value": self._callbacks[to](*args)}
        except OSError as error:
            return {"error": str(error)}


class Remote:
    """A client, a player or an iterator in Node."""

    def __init__(self, node, handle, kind):
        self._kind = kind
        self._call = lambda name, args: node.call(handle, camel(name), args)

    def __getattr__(self, name):
        if name in PROPERTIES:
            return self._call(name, None)

        def method(*args, **keywords):
            if name in FIRST_FIELD:
                options = {"idempotencyKey": keywords.pop("idempotency_key", None)}
                return self._call(name, [{FIRST_FIELD[name]: args[0], **keywords}, options])
            options = keywords if name == "verify" else {camel(key): value for key, value in keywords.items()}
            return self._call(name, [*args, options])

        return method

    def __iter__(self):
        return self

    def __next__(self):
        step = self._call("next", [])
        if step["done"]:
            raise StopIteration
        return step["value"]

    def close(self):
        self._call("return" if self._kind == "Iterator" else "close", [])


def _error(kind, text, **fields):
    """An error of the Python class of the same name, with only what the TypeScript error had."""
    fields = {re.sub("[A-Z]", lambda letter: f"_{letter[0].lower()}", name): value for name, value in fields.items()}
    built_in = {"TypeError": ValueError, "Error": OSError}
    base = built_in.get(kind) or getattr(dicewright_client, kind.lstrip("_"), RuntimeError)
    blank = dict.fromkeys(("code", "legal_moves", "sides", "moves_made"))
    return type(base.__name__, (base,), {**blank, **fields, "__init__": lambda _: None, "__str__": lambda _: text})()
