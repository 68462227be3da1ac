"""A rated board in one worker, whose games are made by its real queue."""

import secrets

import msgspec

from dicewright import commitment
from dicewright_service.apps.player import Player
from dicewright_service.apps.rated import RatedRecord

from .worker import ADDRESS, fresh_key


class Rated:
    def __init__(self, worker, game="duel-quick", players=2, **fields):
        self.worker, self.name = worker, "ladder"
        self.setup = {"game": game, "players": players, "ranking": "rating", **fields}
        self.lockstep = worker.apps.boards.put(worker.app, self.name, self.setup)["queue"]["lockstep"]

    @property
    def stored(self):
        return self.worker.stores.boards.get("chat", self.name)

    def seek(self, user):
        return self.worker.apps.queues.seek(Player("chat", user, None), ADDRESS, self.name)

    def match(self, *users):
        """Each user's answer, by user."""
        for user in users:
            self.seek(user)
        return {user: self.seek(user) for user in users}

    def join(self, user, match):
        """The first share of a lockstep seat is its user."""
        request = {"invite": match["invite"], "name": user.title()}
        if self.lockstep:
            fair = {"player_seed": secrets.token_hex(), "commitment": self.worker.load(match["session"]).commitment}
            request |= fair | {"share_commitment": commitment(user)}
        return self.worker.done(
            self.worker.commands.join(match["session"], request, fresh_key(secret=True), caller=ADDRESS)
        )

    def start(self, *users):
        """Their seats, in the order given."""
        return [self.join(user, match) for user, match in self.match(*users).items()]

    def beat(self, winner, loser):
        """The table's last view."""
        return self.worker.ask("resign", self.start(winner, loser)[1])

    def resign_unheard(self, seat):
        """Its outbox is left full, as if the worker had died."""
        view = msgspec.json.decode(self.worker.commands.resign(seat["id"], seat["token"], fresh_key()))
        self.worker.sessions.transactions.effects.handed_over.clear()
        return view

    def record(self, user):
        return RatedRecord.read(self.worker.stores.boards.records(self.stored, [user])[0], user)

    def entries(self, **query):
        return self.worker.apps.boards.page("chat", self.name, {"limit": 100, **query})["entries"]

    def moved(self):
        """By user, the games that have counted, and whether the rating is up (1), down (-1) or where it began."""
        return {it["user"]: (it["games"], (it["rating"] > 1500) - (it["rating"] < 1500)) for it in self.entries()}
