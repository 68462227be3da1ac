"""Plain HTTP players and watchers for session tests, with none of our own client's cleverness."""

import json
import queue
import secrets
import socket
import threading
from contextlib import suppress

import httpx


def expect(response, status):
    assert response.status_code == status, response.text
    return response.json()


def refusal(response):
    assert response.headers["content-type"] == "application/problem+json", response.text
    return response.status_code, response.json()["code"]


class Table:
    def __init__(self, http, game="sevens", *, opened=None, **setup):
        self.http = http
        self.opened = opened or expect(http.post("/v1/sessions", json={"game": game, **setup}), 201)
        self.id = self.opened["id"]
        self.path = f"/v1/sessions/{self.id}"
        self.players = {}

    def try_join(self, http=None, headers=None, **fields):
        body = {"invite": self.opened["invite"], **fields}
        return (http or self.http).post(f"{self.path}/seats", json=body, headers=headers)

    def join(self, http=None, **fields):
        fair = {"player_seed": secrets.token_hex(16), "commitment": self.opened["commitment"]}
        joined = expect(self.try_join(http, **fair | fields), 201)
        self.players[joined["seat"]] = {**fair, **fields, **joined, "http": http or self.http}
        return joined

    def fill(self):
        while self.join()["status"] == "waiting":
            pass
        return self

    def view(self, **query):
        return expect(self.http.get(self.path, params=query), 200)

    def transcript(self):
        return expect(self.http.get(f"{self.path}/transcript"), 200)

    def post(self, route, seat=None, body=None, *, token=None, key=None, http=None):
        player = self.players.get(seat, {})
        headers = {"Idempotency-Key": key} if key else {}
        if token := token or player.get("token"):
            headers["Authorization"] = f"Bearer {token}"
        return (http or player.get("http", self.http)).post(f"{self.path}/{route}", json=body, headers=headers)

    def act(self, seat, action, moves_made, **how):
        return self.post("actions", seat, {"action": action, "moves_made": moves_made}, **how)

    def move(self, view=None, **how):
        """The last legal move, which brings every game to its end."""
        view = view or self.view()
        assert view["status"] != "finished", "the game is over: set it up so that no dice can end it this soon"
        legal = [move for move in view["legal_moves"] if move["type"] != "hold"]
        return expect(self.act(view["to_move"], legal[-1], view["state"]["moves_made"], **how), 200)

    def play_out(self):
        view = self.view()
        while view["status"] == "playing":
            thinking = view["to_move"] not in self.players or view["seats"][view["to_move"]].get("resigned")
            view = self.view(after=view["version"], wait=30) if thinking else self.move(view)
        return view

    def wait_for_end(self):
        view = self.view()
        while view["status"] != "finished":
            view = self.view(after=view["version"], wait=30)
        return view

    def verify(self, seat, transcript=None):
        kept = {name: self.players[seat][name] for name in ("commitment", "seat", "player_seed", "promise")}
        return expect(self.http.post("/v1/verify", json={"transcript": transcript or self.transcript(), **kept}), 200)


class Stream:
    """Reads a table's server-sent events on a thread. `lines` has all that came, `updates` what `next` returned."""

    def __init__(self, url, table, headers=None, **query):
        self._client = httpx.Client(timeout=120, trust_env=False, verify=False)
        request = self._client.build_request("GET", f"{url}{table.path}/events", headers=headers, params=query)
        self.response = self._client.send(request, stream=True)
        self.lines, self.updates = [], []
        self._events = queue.Queue()
        self._thread = threading.Thread(target=self._read, daemon=True)
        self._thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(OSError):
            self.response.extensions["network_stream"].get_extra_info("socket").shutdown(socket.SHUT_RDWR)
        self._thread.join()
        self._client.close()

    def next(self):
        """The next update, or `None` once the stream has ended."""
        event = self._events.get(timeout=60)
        if event is None:
            return None
        update = json.loads(event["data"])
        assert event["id"] == str(update["version"])
        self.updates.append(update)
        return update

    def until(self, version):
        while not self.updates or self.updates[-1]["version"] < version:
            assert self.next(), "the stream ended early"
        return self.updates

    def _read(self):
        event = {}
        with suppress(httpx.TransportError):
            for line in self.response.iter_lines():
                self.lines.append(line)
                if line:
                    name, _, value = line.partition(": ")
                    event[name] = value
                    continue
                if "data" in event and "event" not in event:
                    self._events.put(event)
                event = {}
        self._events.put(None)


def back_up(redis, id):
    """Copies a table in Redis. The function that it returns puts the copy back, as a failover would."""
    keys = [f"dicewright:{{{id}}}:{part}" for part in ("session", "log", "recent")]
    saving = redis.pipeline()
    for key in keys:
        saving.dump(key)
    dumps = saving.execute()

    def fail_over():
        restoring = redis.pipeline().delete(*keys)
        for key, dump in zip(keys, dumps, strict=True):
            if dump:
                restoring.restore(key, 0, dump)
        restoring.execute()

    return fail_over
