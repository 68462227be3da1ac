"""The spec's examples: one table, really played, on a stopped clock and with secrets that never change."""

import itertools
from functools import cache
from hashlib import sha256

import orjson
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from dicewright._documents import Document

from ..guards.callers import Caller
from ..keys import Key, pem_of
from ..settings import Settings
from ..stores import MemoryStore
from . import views
from .keeper import Keeper
from .tables import Tables

CALLER = Caller("example", local=True)
NOON = 4_102_488_000  # on 1 January 2100, so that nothing has expired


def example(operation: str) -> Document:
    return dict(_play()[operation])


@cache
def _play() -> dict[str, Document]:
    draws = itertools.count()
    key = Key.from_pem(pem_of(Ed25519PrivateKey.from_private_bytes(sha256(b"only an example").digest())))
    keeper = Keeper(MemoryStore(), Settings(signing_key=key), now=lambda: NOON)
    tables = Tables(keeper, draw=lambda size: sha256(b"example %d" % next(draws)).digest()[:size].hex())
    calls: dict[str, Document] = {"keys": {"answer": keeper.notary.published()}}

    def note(operation: str, answer: bytes, body: Document | None = None, id: str | None = None) -> Document:
        view: Document = orjson.loads(answer)
        calls[operation] = {"id": id or view["id"], "body": body, "answer": view}
        return view

    table = {"game": "sevens", "players": 2, "clock": {"seconds": 60, "on_timeout": "move"}}
    created = note("createSession", tables.create(table, CALLER, None), table)
    id = created["id"]
    joining = {
        "invite": created["invite"],
        "name": "North",
        "player_seed": "north",
        "commitment": created["commitment"],
    }
    early = orjson.loads(tables.join(id, {"invite": created["invite"]}, None))
    note("leaveSession", tables.leave(id, early["token"], None))
    token = note("joinSession", tables.join(id, joining, None), joining)["token"]
    tables.join(id, {**joining, "name": "South", "player_seed": "south"}, None)
    move = {"action": {"type": "throw"}, "moves_made": 0}
    moved = note("act", tables.act(id, token, move, None), move)
    last = list(keeper.log(id, moved["version"] - 1, moved["version"]))
    note("getSession", orjson.dumps(views.view(keeper.load(id), last)))
    calls["streamSession"] = {"id": id, "answer": {"id": str(moved["version"]), "data": last[0].decode()}}
    ended = note("resign", tables.resign(id, token, None))
    note("getTranscript", orjson.dumps(views.transcript(keeper.load(id), keeper.log(id, 0, ended["version"]))), id=id)
    rematch = note("rematch", tables.rematch(id, token, CALLER), id=id)
    note("cancelSession", tables.cancel(rematch["id"], rematch["host_token"], None))
    return calls
