"""Every single change to a tape's answers, and what the Python client makes of each."""

import json
from collections import deque
from functools import partial
from itertools import cycle

import httpx
import pytest

import dicewright
import dicewright_client as api
from dicewright.host import HIDDEN_FORMAT
from dicewright_client import _client
from dicewright_client._driver.multiplexer import Multiplexer
from tests.conformance import tapes
from tests.conformance.tapes import REMOVED, edit, edited, signed_again
from tests.support.signers import claims_of

TOKENS = ("promise", "receipt")
CHOICES = (("waiting", "playing", "finished"), ("watcher", "seat 0", "seat 1"))
OUTCOME = {"winners", "scores", "reason"}


def changes_to(value, hidden, path=()):
    """Each single change, as a path and a new value."""
    if path:
        yield path, REMOVED
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from changes_to(inner, hidden, (*path, name))
            if name in TOKENS:
                yield from (it for it in changes_to(claims_of(inner), hidden, (*path, name)) if it[0] != (*path, name))
        yield from (((*path, name), new) for name, new in additions_to(path, hidden) if name not in value)
    elif isinstance(value, list):
        yield from (change for index, inner in enumerate(value) for change in changes_to(inner, hidden, (*path, index)))
        yield (*path, len(value)), value[-1] if value else 1
    elif isinstance(value, bool):
        yield path, not value
    elif isinstance(value, int):
        withheld = [0] * (hidden and value > 1 and not {"face", "cups", "hands"}.isdisjoint(path))
        yield from ((path, other) for other in (value + 1, value - 1, *withheld))
    elif choices := next((choices for choices in CHOICES if value in choices), None):
        yield from ((path, other) for other in choices if other != value)
    else:
        yield path, ("b" if value[:1] == "a" else "a") + value[1:] if value else {"seconds": 9, "on_timeout": "move"}


def additions_to(path, hidden):
    marks, holders = {"seen_by": [0, 1], "seen_by_nobody": True}, [(), ("updates",), ("moves",)] * hidden
    result = {"winners": [0], "scores": [0, 0], "reason": "finished"}
    clock = {"seconds": 9, "on_timeout": "move"}
    return {
        (): {"result": result, "to_move": 0, "clock": clock, "standings": [1, 1], "lockstep": True, "hidden": True},
        ("state",): {"seed": "early"} | ({"seen_as": "watcher"} if hidden else {}),
        **dict.fromkeys([(*holder, told) for holder in holders for told in ("rolls", "events")], marks),
        ("seats",): {"player_seed": "picked", "computer": "easy", "resigned": True},
        ("updates",): {"auto": True, "result": result, "to_move": 0},
        ("moves",): {"auto": True},
    }.get(tuple(step for step in path if isinstance(step, str)), {}).items()


def lies_about(tape):
    """Each lie, as its name and the edits that tell it."""
    hidden = tape["transcript"]["format"] == HIDDEN_FORMAT
    answers = [("keys", ("wish", "keys")), ("transcript", ("transcript",))]
    answers += [(call["call"], ("calls", index, "answer")) for index, call in enumerate(tape["calls"])]
    for name, where in answers:
        answer = tapes.at(tape, where)
        for path, value in changes_to(answer, hidden):
            if (name, path[0]) not in {("keys", extra) for extra, _ in additions_to((), hidden)}:
                yield f"{name} {describe(answer, path, value)}", edits_for(answer, where, path, value)


def describe(answer, path, value):
    whole = {**answer, path[0]: claims_of(answer[path[0]])} if path[0] in TOKENS and path[1:] else answer
    holder = tapes.at(whole, path[:-1])
    present = path[-1] in (holder if isinstance(holder, dict) else range(len(holder)))
    kind = "removed" if value is REMOVED else "changed" if present else "added"
    name = "/".join(map(str, path))
    if is_empty(holder[path[-1]] if value is REMOVED else value):
        name = f"empty:{name}"
    about_people = path[0] == "updates" and path[2:3] in (("events",), ("seat",)) and not set(path) & OUTCOME
    if about_people and "move" not in answer["updates"][path[1]]:
        name = f"table:{name}"
    return f"{name} {kind}"


def is_empty(value):
    return value == {} or (isinstance(value, list) and all(row == [] for row in value))


def edits_for(answer, where, path, value):
    if path[0] in TOKENS and path[1:]:
        return [edit((*where, path[0]), with_change(answer[path[0]], path[1:], value))]
    edits = [list_edit(answer, where, path, value)]
    # A view shows its last update's dice and events a second time, and a careful liar changes both.
    if path[0] == "updates" and path[1:2] == (len(answer["updates"]) - 1,) and path[2:3] in (("rolls",), ("events",)):
        edits.append(list_edit(answer, where, path[2:], value))
    return edits


def list_edit(document, where, path, value):
    holder = tapes.at(document, path[:-1])
    if isinstance(holder, list) and path[-1] == len(holder):
        return edit((*where, *path[:-1]), [*holder, value])
    return edit((*where, *path), value)


def with_change(token, path, value):
    change = list_edit(claims_of(token), (), path, value)
    return signed_again(token, change["path"], change.get("value", REMOVED))


class PlayedBack:
    """In place of the blocking client's socket: its multiplexer, with `answer` at the far end and no network."""

    def __init__(self, answer):
        self._answer, self._coming = answer, deque()
        self._multiplexer = Multiplexer(self, timeout=60)

    def attempt(self, call, request):
        self._multiplexer.ask(call, request)
        while self._coming:
            self._coming.popleft()()
        return call.get_nowait()

    def open(self, socket):
        self._coming.append(partial(self._multiplexer.opened, socket))

    def send(self, socket, text):
        message = json.loads(text)
        status, body = self._answer(message["path"], "socket") if "path" in message else (200, {})
        reply = json.dumps({"id": message["id"], "status": status, "body": body})
        self._coming.append(partial(self._multiplexer.heard, socket, reply))

    def answer(self, call, message=None):
        call.put(message)

    divert = answer
    now = is_usable = staticmethod(lambda: 1)
    wake = close = staticmethod(lambda *_: None)


def in_python(tape, lies, doors=("http",)):
    """What the client makes of each lie: an error's code and words, or a verdict. lying_house.mjs does the same.

    The lies take turns at the `doors`.
    """
    calls, used = [], set()

    def answer(path, door):
        if path.startswith("/v1/sessions") and not path.endswith("/transcript"):
            used.add(door)
        # A client sends a share unasked, so a lie can change whether it does.
        is_share = path.endswith("/shares")
        if is_share and calls[0]["call"] != "share":
            return 400, {"code": "share_sent_again"}
        while not is_share and calls[0]["call"] == "share":
            calls.pop(0)
        return 200, calls.pop(0)["answer"]

    def by_http(request):
        status, body = answer(request.url.path, "http")
        return httpx.Response(status, json=body)

    sockets = {"http": _client.Socket, "socket": lambda *_: PlayedBack(answer)}
    with pytest.MonkeyPatch.context() as patch, httpx.Client(transport=httpx.MockTransport(by_http)) as http:
        for edits, door in zip(lies, cycle(doors)):
            used.clear()
            patch.setattr(_client, "Socket", sockets[door])
            seeds = cycle([tapes.PLAYER_SEED, tapes.PLAYER_SEED, tapes.SHARE_SECRET])
            patch.setattr(dicewright, "fresh_seed", seeds.__next__)
            told = edited(tape, edits)
            keys, transcript = ({"call": "get", "answer": it} for it in (told["wish"]["keys"], told["transcript"]))
            calls[:] = [keys, *told["calls"], transcript]
            try:
                how = {"lockstep": "share_secret" in tape["wish"], "claim": {}.setdefault}
                player = api.Client(http=http).join(tape["wish"]["session"], tape["wish"]["invite"], **how)
                for call in tape["calls"][2:]:
                    if "action" in call:
                        player.act(call["action"], wait=False)
                    elif call["call"] != "share":
                        getattr(player, call["call"])()
                yield player.verify()
            except (api.Unfair, api.BadAnswer, api.NotLockstep) as error:
                yield {"code": error.code, "words": str(error)}
            except api.ServiceError as error:
                yield {"verdict": error.code}
            assert used <= {door}
