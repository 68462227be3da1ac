"""A tape is all that one player was told at one table, by a real service: each call, its answer, and the transcript."""

import hmac
from hashlib import sha256

from tests.support.lockstep import LockstepTable, commit
from tests.support.signers import SERVER, claims_of
from tests.support.tables import Table, expect

PLAYER_SEED = "ab" * 32
SHARE_SECRET = "cd" * 32
REMOVED = object()


class Recorder:
    def __init__(self, table, wishing=None, joining=None):
        self.table = table
        keys = table.http.get("/.well-known/jwks.json").json()
        wish = {"session": table.id, "invite": table.opened["invite"], "keys": keys}
        self.tape = {"wish": {**wish, "player_seed": PLAYER_SEED, "key": "k" * 16, **(wishing or {})}, "calls": []}
        self.note("look", table.view())
        self.seat = self.note("join", Table.join(table, player_seed=PLAYER_SEED, **(joining or {})))["seat"]

    def note(self, call, answer, **more):
        self.tape["calls"].append({"call": call, **more, "answer": answer})
        self.view = answer
        return answer

    def refresh(self):
        return self.note("refresh", self.table.view(after=self.view["version"]))

    def play(self, most=99):
        """Everybody plays, until the end or this player's last allowed move."""
        while most and self.view["status"] == "playing":
            if self.view["to_move"] == self.seat:
                sent = {"action": self.view["legal_moves"][-1], "moves_made": self.view["state"]["moves_made"]}
                self.note("act", self.table.move(self.view), **sent)
                most -= 1
            else:
                self.table.move(self.view)
                self.refresh()

    def done(self):
        return {**self.tape, "transcript": self.table.transcript()}


class LockstepRecorder(Recorder):
    def __init__(self, table):
        super().__init__(table, {"share_secret": SHARE_SECRET}, {"share_commitment": commit(nth_share(1))})
        self.used = 0

    def share(self):
        self.used += 1
        given = {"share": nth_share(self.used), "next_commitment": commit(nth_share(self.used + 1))}
        answer = self.table.post("shares", self.seat, {"move": self.view["lock"]["move"], **given})
        self.note("share", expect(answer, 200))


class HiddenRecorder(Recorder):
    """It looks with its token."""

    def refresh(self, after=None):
        token = {"Authorization": f"Bearer {self.table.players[self.seat]['token']}"}
        query = {"after": self.view["version"] if after is None else after}
        return self.note("refresh", expect(self.table.http.get(self.table.path, params=query, headers=token), 200))

    def act(self, action):
        made = self.view["state"]["moves_made"]
        return self.note("act", expect(self.table.act(self.seat, action, made), 200), action=action, moves_made=made)


def nth_share(number):
    key = sha256(f"dicewright/1 key\n{SHARE_SECRET}".encode()).digest()
    return hmac.digest(key, b"share:%d" % number, "sha256").hex()


def early_at_a_table_of_four(http):
    """A seat changes hands, a player resigns and is played for, a computer plays, and a rematch is offered."""
    table = Table(http, "sevens", players=4, options={"target": 1}, computers=[{"seat": 2}])
    table.join(name="North")
    mine = Recorder(table)
    expect(table.post("leave", 0), 200)
    table.join(name="East")
    mine.refresh()
    table.join()
    mine.refresh()
    expect(table.post("resign", 0), 200)
    mine.refresh()
    mine.play()
    expect(table.post("rematch", 3), 201)
    mine.refresh()
    return mine.done()


def last_at_a_duel(http):
    """It has a clock, and the player resigns."""
    table = Table(http, "duel-quick", clock={"seconds": 600})
    table.join()
    mine = Recorder(table)
    mine.play(1)
    mine.note("resign", expect(table.post("resign", mine.seat), 200))
    return mine.done()


def put_out_before_the_start(http):
    """The player's other device leaves, and others play."""
    table = Table(http, "duel-quick")
    mine = Recorder(table)
    expect(table.post("leave", 0), 200)
    table.fill().move()
    expect(table.post("resign", 0), 200)
    mine.refresh()
    return mine.done()


def in_lockstep_at_a_duel(http):
    """The player gives the last share of the other's throw, and the first of their own."""
    table = LockstepTable(http, "duel-quick", clock={"seconds": 600})
    table.join()
    mine = LockstepRecorder(table)
    table.share(table.lock(), 0)
    mine.refresh()
    mine.share()
    mine.note("act", expect(table.act(1, {"type": "roll"}, 1), 200), action={"type": "roll"}, moves_made=1)
    mine.share()
    table.share(mine.view["lock"], 0)
    mine.refresh()
    mine.note("resign", expect(table.post("resign", mine.seat), 200))
    return mine.done()


def in_lockstep_with_a_drop(http):
    """One seat is a computer's, and another resigns while its share is waited for. Then everybody does."""
    setup = {"players": 4, "options": {"dice": 2}, "clock": {"seconds": 600}, "computers": [{"seat": 3}]}
    table = LockstepTable(http, "pool-race", **setup)
    table.join(), table.join()
    mine = LockstepRecorder(table)
    lock = table.lock()
    mine.refresh()
    mine.share()
    table.share(lock, 0)
    if expect(table.post("resign", 1), 200).get("to_move") != 0:  # the dice ended the turn, which is another story
        return in_lockstep_with_a_drop(http)
    expect(table.post("resign", 2), 200)
    expect(table.post("resign", 0), 200)
    mine.refresh()
    return mine.done()


def one_round_of_liars_dice(http):
    """The other seat shakes and bids, the player raises, and the call ends the game."""
    table = Table(http, "liars-dice", options={"dice": 1})
    table.join()
    mine = HiddenRecorder(table)
    expect(table.act(0, {"type": "shake"}, 0), 200)
    expect(table.act(0, {"type": "bid", "numbers": {"count": 2, "face": 4}}, 1), 200)
    mine.refresh()
    mine.act({"type": "bid", "numbers": {"face": 5, "count": 2}})
    expect(table.act(0, {"type": "call"}, 3), 200)
    mine.refresh()
    return mine.done()


def cards_dealt(http, told_again=False):
    """The player deals and the other resigns. The last look may go back, and tell the deal with nothing hidden."""
    table = Table(http, "tricks")
    mine = HiddenRecorder(table)
    table.join()
    mine.refresh()
    dealt = mine.act({"type": "deal"})
    expect(table.post("resign", 1), 200)
    mine.refresh(after=dealt["version"] - told_again)
    return mine.done()


def edited(tape, edits):
    """A copy with each edit made. An edit has the `path` to a field, and its new `value` unless it is removed."""
    for edit in edits:
        tape = _with(tape, edit["path"], edit.get("value", REMOVED))
    return tape


def _with(document, path, value):
    document = document.copy()
    if path[1:]:
        document[path[0]] = _with(document[path[0]], path[1:], value)
    elif value is REMOVED:
        del document[path[0]]
    else:
        document[path[0]] = value
    return document


def at(document, path):
    for step in path:
        document = document[step]
    return document


def edit(path, value):
    return {"path": list(path)} if value is REMOVED else {"path": list(path), "value": value}


def signed_again(token, path, value):
    return SERVER.sign(edited(claims_of(token), [edit(path, value)]))
