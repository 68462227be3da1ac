"""The Kotlin and Dart libraries, each in a process of its own that takes calls as lines of JSON."""

import atexit
import itertools
import json
import os
import shutil
import subprocess
import tempfile
import threading
from concurrent.futures import Future
from functools import cache

from tests.clients.native import android
from tests.support.servers import ROOT, program

KOTLIN, DART = ROOT / "clients/kotlin", ROOT / "clients/dart"
DART_VM = ROOT / ".tools/dart/bin/dart"


@cache
def old_androids_jars():
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    for jar in (KOTLIN / "build/lib").glob("*.jar"):
        # Kotlin's own libraries are made for Android 5, and ask before they use anything newer.
        (shutil.copy if jar.name.startswith("kotlin") else android.age)(jar, f"{folder}/{jar.name}")
    return folder


def java(main):
    """The programs get no more of the JDK than the oldest Android that we support has."""
    classes = os.pathsep.join([f"{old_androids_jars()}/*", str(KOTLIN / "build/programs")])
    return [program("java"), "-XX:+UseSerialGC", "--limit-modules", "java.base,jdk.crypto.ec", "-cp", classes, main]


class Thrown(Exception):
    def __init__(self, kind, code, message, problem):
        super().__init__(f"{kind}: {message}")
        self.kind, self.code, self.message, self.problem = kind, code, message, problem


class Driver:
    def __init__(self, language, env=None, launcher=(), flags=()):
        command = java("DriverKt") if language == "kotlin" else [DART_VM, DART / "build/driver.dill"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        self._process = subprocess.Popen(
            [*launcher, command[0], *flags, *command[1:]], env=os.environ | (env or {}), **pipes
        )
        self.pid = self._process.pid
        #: How long the last call that ended well took, by the process's own clock.
        self.microseconds = 0
        self._numbers = itertools.count()
        self._waiting = {}
        self._sending = threading.Lock()
        threading.Thread(target=self._listen, daemon=True).start()

    def ask(self, asked):
        call = str(next(self._numbers))
        self._waiting[call] = reply = Future()
        with self._sending:
            print(json.dumps({**asked, "call": call}), file=self._process.stdin, flush=True)
        return reply.result(240)

    def close(self):
        self._process.stdin.close()
        self._process.wait(60)

    def _listen(self):
        for reply in map(json.loads, self._process.stdout):
            waiting, self.microseconds = self._waiting.pop(reply["call"]), reply.get("microseconds", 0)
            waiting.set_exception(Thrown(*reply["error"])) if "error" in reply else waiting.set_result(reply["value"])
        for waiting in self._waiting.values():
            waiting.set_exception(RuntimeError("the driver has ended"))


class Remote:
    """The library's engine, a client or a player. Each method takes keywords, as the drivers name them."""

    def __init__(self, driver, on="engine", target=None):
        self.driver, self.on, self.target = driver, on, target

    def __getattr__(self, do):
        def call(**given):
            given = {name: value for name, value in given.items() if value is not None}
            value = self.driver.ask({"on": self.on, "target": self.target, "do": do, **given})
            made = "client" if do == "connect" else "player" if "tickets" in given else None
            return Remote(self.driver, made, value) if made and value else value

        return call
