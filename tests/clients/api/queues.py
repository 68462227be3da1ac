"""A queue of a test's own, and plain HTTP players for it, who do only what the test says."""

import secrets

from tests.support.lockstep import commit
from tests.support.tables import expect


class Queue:
    def __init__(self, http, app, game="duel-quick", options=None, **settings):
        self.http, self.name = http, f"queue-{secrets.token_hex(4)}"
        self._key = {"X-API-Key": app.keys[0]}
        board = {
            "game": game,
            "players": 2,
            "options": options or {},
            "ranking": "rating",
            "queue": {"clock": {"seconds": 300}, **settings},
        }
        expect(http.put(f"/v1/boards/{self.name}", json=board, headers=self._key), 200)
        self.is_lockstep = settings.get("lockstep", False)

    def player(self):
        made = self.http.post("/v1/players", json={"user": secrets.token_hex(8)}, headers=self._key)
        return Seeker(self, expect(made, 201)["token"])

    def waiting(self):
        queues = expect(self.http.get("/v1/queues", headers=self._key), 200)["queues"]
        return next(it["waiting"] for it in queues if it["queue"] == self.name)


class Seeker:
    def __init__(self, queue, token):
        self.token, self._queue = token, queue
        self._asking = {"url": f"/v1/queues/{queue.name}/seek", "headers": {"Authorization": f"Bearer {token}"}}

    def seek(self, **query):
        return expect(self._queue.http.put(**self._asking, params=query), 200)

    def leave(self):
        expect(self._queue.http.delete(**self._asking), 200)

    def join(self):
        """The match that the player has, or can have at once."""
        match = self.seek()
        path = f"/v1/sessions/{match['session']}"
        commitment = expect(self._queue.http.get(path), 200)["commitment"]
        body = {"invite": match["invite"], "commitment": commitment, "player_seed": secrets.token_hex(32)}
        body |= {"share_commitment": commit(secrets.token_hex(32))} if self._queue.is_lockstep else {}
        return expect(self._queue.http.post(f"{path}/seats", json=body), 201)
