"""The spec's examples: tables that are really played, on a stopped clock and with secrets that never change."""

import itertools
from functools import cache
from hashlib import sha256

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from dicewright import commitment
from dicewright.host import Document

from ..apps.service import AppService
from ..runtime.apps import HOUSE, App
from ..runtime.callers import Caller
from ..runtime.keys import Key, pem_of
from ..runtime.settings import Settings
from ..sessions import views
from ..sessions.owners import ByApp
from ..sessions.service import SessionService
from ..stores import Database, Stores
from ..stores.lists import Filter

CALLER = Caller("example", local=True)
CHAT = App("chat", guests=True)
NOON = 4_102_488_000  # on 1 January 2100, so that nothing has expired


def example(operation: str) -> Document:
    return dict(_play()[operation])


@cache
def _play() -> dict[str, Document]:
    draws = itertools.count()
    key = Key.from_pem(pem_of(Ed25519PrivateKey.from_private_bytes(sha256(b"only an example").digest())))
    sessions = SessionService(
        Stores.on_sqlite(Database(), lambda: NOON),
        Settings(signing_key=key, apps={CHAT.name: CHAT}),
        draw=lambda size: sha256(b"example %d" % next(draws)).digest()[:size].hex(),
    )
    commands, repository = sessions.commands, sessions.repository
    calls: dict[str, Document] = {"keys": {"answer": sessions.signer.published()}}

    def note(operation: str, answer: bytes, body: Document | None = None, id: str | None = None) -> Document:
        view: Document = msgspec.json.decode(answer)
        calls[operation] = {"id": id or view["id"], "body": body, "answer": view}
        return view

    table = {"game": "sevens", "players": 2, "clock": {"seconds": 60, "on_timeout": "move"}}
    created = note("createSession", commands.create(table, CALLER, None), table)
    id = created["id"]
    joining = {
        "invite": created["invite"],
        "name": "North",
        "player_seed": "north",
        "commitment": created["commitment"],
    }
    early = msgspec.json.decode(commands.join(id, {"invite": created["invite"]}, None))
    note("leaveSession", commands.leave(id, early["token"], None))
    token = note("joinSession", commands.join(id, joining, None), joining)["token"]
    commands.join(id, {**joining, "name": "South", "player_seed": "south"}, None)
    move = {"action": {"type": "throw"}, "moves_made": 0}
    moved = note("act", commands.act(id, token, move, None), move)
    last = repository.log(id, moved["version"] - 1, moved["version"])
    note("getSession", views.view(repository.load(id), last))
    data = msgspec.json.encode(moved["updates"][-1]).decode()
    calls["streamSession"] = {"id": id, "answer": {"id": str(moved["version"]), "data": data}}
    ended = note("resign", commands.resign(id, token, None))
    note("getTranscript", views.transcript(repository.load(id), repository.pieces(id, 0, ended["version"])), id=id)
    rematch = note("rematch", sessions.rematches.find_or_open(id, token, CALLER), id=id)
    note("cancelSession", commands.cancel(rematch["id"], rematch["host_token"], None))

    table = {"game": "pool-challenge", "lockstep": True, "clock": {"seconds": 60, "on_timeout": "resign"}}
    locked = msgspec.json.decode(commands.create(table, CALLER, None))
    joining = {**joining, "invite": locked["invite"], "commitment": locked["commitment"]}
    token = msgspec.json.decode(
        commands.join(locked["id"], {**joining, "share_commitment": commitment("first")}, None)
    )["token"]
    commands.act(locked["id"], token, {"action": {"type": "roll"}, "moves_made": 0}, None)
    share = {"move": 1, "share": "first", "next_commitment": commitment("second")}
    note("giveShare", commands.share(locked["id"], token, share, None), share)
    return calls | _play_for_an_app(sessions) | _play_as_a_guest(sessions) | _meet_a_stranger(sessions)


def _play_for_an_app(sessions: SessionService) -> dict[str, Document]:
    apps, commands, ada = AppService(sessions), sessions.commands, ByApp(CHAT.name, "u-17")
    board = {"game": "pool-challenge", "free_options": ["record"], "max_games_per_user": 3, "public": True}
    made = apps.boards.put(CHAT, "week-1", board)
    reserved = [{"seat": 0, "user": ada.user, "name": "Ada"}]
    table = {"game": "pool-challenge", "options": {"record": 60}, "board": "week-1", "tag": "#dice"}

    def open_table() -> str:
        opened = commands.create(
            {**table, "reserved": reserved}, Caller.of_app(CHAT, local=True), None, apps.scoring.enter
        )
        return str(msgspec.json.decode(opened)["id"])

    id = open_table()
    commands.join(id, {}, None, ada)
    for made_before, action in enumerate(("roll", "bank")):
        commands.act(id, ada, {"action": {"type": action}, "moves_made": made_before}, None)
    for reminder in sessions.transactions.effects.handed_over:
        apps.relay.forward(reminder)
    listed, page = apps.lists.page(CHAT.name, Filter(), "", 20), apps.boards.page(CHAT.name, "week-1", {"limit": 20})
    invited = commands.reinvite(id := open_table(), ada, Caller.of_app(CHAT, local=True), None)
    aborted = msgspec.json.decode(commands.abort(id, CHAT.name, None))
    return {
        "reinvite": {"id": id, "body": {"user": ada.user}, "answer": invited},
        "abortSession": {"id": aborted["id"], "answer": aborted},
        "listSessions": {"answer": listed},
        "deleteUser": {"user": ada.user, "answer": {"deleted": ada.user}},
        "putBoard": {"board": "week-1", "body": board, "answer": made},
        "listBoards": {"answer": apps.boards.all(CHAT.name)},
        "getBoard": {"board": "week-1", "answer": page},
        "getPublicBoard": {"app": CHAT.name, "board": "week-1", "answer": page},
        "deleteBoard": {"board": "week-1", "answer": {"deleted": "week-1"}},
    }


def _play_as_a_guest(sessions: SessionService) -> dict[str, Document]:
    apps, commands, making = AppService(sessions), sessions.commands, {"name": "Grace"}
    made = apps.players.new_guest(CHAT.name, making["name"], CALLER)
    user, player = made["user"], apps.players.find(made["token"])
    table = {"game": "pool-challenge", "reserved": [{"seat": 0, "user": user, "name": player.name}]}
    opened = msgspec.json.decode(commands.create(table, Caller.of_app(CHAT, local=True), None))
    commands.join(opened["id"], {"invite": opened["invites"][0]["invite"]}, None)
    reclaimed = msgspec.json.decode(commands.reclaim(opened["id"], user, CALLER, None))
    apps.relay.empty_outbox(opened["id"])
    profile = {"user": user, "name": player.name, "ratings": apps.ratings.of_user(CHAT.name, user)}
    return {
        "createPlayer": {"body": making, "answer": made},
        "getPlayer": {"answer": profile},
        "renamePlayer": {"body": {"name": player.name}, "answer": profile},
        "deletePlayer": {"answer": {"deleted": user}},
        "listPlayerSessions": {"answer": apps.lists.page(CHAT.name, Filter(user=user), "", 20, for_app=False)},
        "reclaimSeat": {"id": opened["id"], "answer": reclaimed},
    }


def _meet_a_stranger(sessions: SessionService) -> dict[str, Document]:
    apps, queue = AppService(sessions), "sevens"
    first, second = (apps.players.find(apps.players.new_guest(HOUSE, None, CALLER)["token"]) for _ in range(2))
    apps.queues.seek(first, CALLER, queue)
    return {
        "listQueues": {"answer": apps.queues.all(HOUSE)},
        "seek": {"queue": queue, "answer": apps.queues.seek(second, CALLER, queue)},
        "leaveQueue": {"queue": queue, "answer": {"deleted": queue}},
    }
