"""Somebody with a player's token, over plain HTTP."""

import secrets

from .tables import expect

ME = "/v1/players/me"


class Person:
    def __init__(self, http, made):
        self.http, self.user, self.token = http, made["user"], made["token"]

    @classmethod
    def guest(cls, http, **body):
        return cls(http, expect(http.post("/v1/players", json=body), 201))

    @classmethod
    def of(cls, app, http, user=None, **body):
        """One of an app's own users. `http` is their phone's, which has no key."""
        made = app.http.post("/v1/players", json={"user": user or secrets.token_hex(4), **body})
        return cls(http, expect(made, 201))

    def ask(self, method, path=ME, body=None, headers=None, **query):
        headers = {"Authorization": f"Bearer {self.token}", **(headers or {})}
        return self.http.request(method, path, json=body, params=query, headers=headers)

    def rename(self, name):
        return self.ask("PATCH", body={"name": name})

    def listed(self, **query):
        return expect(self.ask("GET", f"{ME}/sessions", **query), 200)["sessions"]

    def reclaim(self, table, key=None):
        return self.ask("POST", f"{table.path}/reclaim", headers={"Idempotency-Key": key} if key else None)
