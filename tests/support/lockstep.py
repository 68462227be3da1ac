"""Plain HTTP players for a lockstep table. They check nothing, and give a share only when the test says so."""

import secrets
from hashlib import sha256

from .tables import Table, expect

# A pool whose first roll leaves two dice or more, but for 3 times in 100 million. Ten dice fail 30 times as often.
DEEP_POOL = {"dice": 12}


def commit(seed):
    return sha256(f"dicewright/1 commit\n{seed}".encode()).hexdigest()


class LockstepTable(Table):
    """Its sevens lasts at least 28 rounds, unless it is given options. At the usual target it can end in three."""

    def __init__(self, http, game="sevens", *, shares=(), **setup):
        if game == "sevens":
            setup.setdefault("options", {"target": 1000})
        super().__init__(http, game, lockstep=True, **setup)
        self._shares = dict(shares)

    def fresh_commitment(self):
        share = secrets.token_hex(32)
        self._shares[commit(share)] = share
        return commit(share)

    def join(self, http=None, **fields):
        return super().join(http, share_commitment=self.fresh_commitment(), **fields)

    def answer(self, lock, seat):
        """The body of that seat's answer to a lock."""
        share = self._shares[lock["commitments"][seat]]
        return {"move": lock["move"], "share": share, "next_commitment": self.fresh_commitment()}

    def share(self, lock, seat, **how):
        return expect(self.post("shares", seat, self.answer(lock, seat), **how), 200)

    def throw(self, lock):
        for seat in lock["waiting_for"]:
            view = self.share(lock, seat)
        return view

    def lock(self):
        """Moves until a move is locked."""
        view = self.view()
        while "lock" not in view:
            view = self.move(view)
        return view["lock"]

    def play_out(self):
        view = self.view()
        while view["status"] == "playing":
            if "lock" in view:
                view = self.throw(view["lock"])
            else:
                mine = view["to_move"] in self.players
                view = self.move(view) if mine else self.view(after=view["version"], wait=30)
        return view
