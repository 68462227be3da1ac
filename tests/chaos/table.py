"""One table played through the Python client: a thread for each player and two watchers, each by a door of its own."""

import itertools
import random
import threading
import time
from contextlib import suppress

import httpx

import dicewright
from dicewright_client import Client, SeatResigned, SessionOver, StaleMove
from tests.chaos.network import Network
from tests.chaos.records import Ack, Record
from tests.chaos.sockets import SocketClient

WATCHERS = 2
# What a player hears when the clock, or the other's resignation, got in first.
TOO_LATE = (StaleMove, SessionOver, SeatResigned)


class Table:
    """`calm` is set once the faults are over."""

    def __init__(self, url, plan, spoilt_share, calm):
        self.plan, self.calm = plan, calm
        network = Network(plan.name, spoilt_share)
        self.record = Record(plan.name, plan.setup, spoilt=network.spoilt)
        self.over = threading.Event()
        hooks = {"request": [self.record.tap_request], "response": [self.record.tap]}
        self._http = httpx.Client(event_hooks=hooks, transport=network, trust_env=False)
        self._client = Client(url, http=self._http, patience=600)
        self._on_a_socket = lambda: SocketClient(url, self._http, network, self.record, patience=600)
        self._doors = itertools.cycle(random.Random(plan.name).sample(plan.doors, len(plan.doors)))
        self._clients, self._threads = [], []

    def start(self):
        self._spawn(self._host, self._next_client())

    def finish(self):
        """Wait until it has ended, failed or stuck, and then read how it stands."""
        progress, since = None, None
        while any(thread.is_alive() for thread in self._threads) and not self.record.errors:
            if progress != (progress := len(self.record.first_shown_at)):
                since = time.monotonic()
            if time.monotonic() > since + self.plan.patience:
                self.record.errors.append(f"it stood still for {self.plan.patience} seconds after the last fault")
            time.sleep(0.2)
        self.over.set()
        try:
            self.record.moves = self._client.get_transcript(self.record.id)["moves"]
            self.record.view = self._client.get_session(self.record.id, after=0)
        except Exception as error:
            self.record.errors.append(repr(error))
        for client in (*self._clients, self._http):
            client.close()

    def _next_client(self):
        if next(self._doors) == "http":
            return self._client
        self._clients.append(client := self._on_a_socket())
        return client

    def _spawn(self, work, *arguments):
        def guarded():
            try:
                work(*arguments)
            except Exception as error:
                if not self.over.is_set():
                    self.record.errors.append(f"{work.__name__.strip('_')}: {error!r}")

        thread = threading.Thread(target=guarded, daemon=True)
        thread.start()
        self._threads.append(thread)

    def _host(self, client):
        self.calm.wait(self.plan.opens_after)
        opened = client.create_session(**self.plan.setup)
        self.record.id = opened["id"]
        for _ in range(WATCHERS):
            self._spawn(self._watch, self._next_client())
        if self.plan.changes_seats:
            visitor = self._join(client, opened["invite"])
            self._ask(visitor.leave, seat=visitor.seat)
        for _ in range(self.plan.setup["players"] - len(self.plan.setup.get("computers", []))):
            self._spawn(self._play, self._next_client(), opened["invite"])

    def _watch(self, client):
        self.record.followed.append(updates := [])
        for update in client.updates(self.record.id):
            updates.append(update)

    def _join(self, client, invite):
        sent_at = time.time()
        player = client.join(self.record.id, invite)
        # Not from `player.view`: if a computer locks its move at once, that is already the answer to a share.
        self.record.acks.append(Ack(sent_at, {"seat": player.seat}, self.record.joins[player.ticket["token"]]))
        return player

    def _ask(self, request, *arguments, **asked):
        sent_at = time.time()
        self.record.acks.append(Ack(sent_at, asked, request(*arguments)["updates"][0]))

    def _play(self, client, invite):
        player = self._join(client, invite)
        luck = random.Random(f"{self.plan.name}, seat {player.seat}")
        for view in player.turns():
            with suppress(*TOO_LATE):
                self._take_turn(player, view, luck)
        found = player.verify()
        self.record.verdicts.append(found["verdict"])
        self.record.foresight += [check["status"] for check in found["checks"] if check["name"] == "unforeseen"]

    def _take_turn(self, player, view, luck):
        plan, number = self.plan, view["state"]["moves_made"] + 1
        if luck.random() < plan.stalls:
            self.record.stalls.add(number)
            # Only looking: a request that changes anything would enforce the clock by itself.
            while (now := self._client.get_session(player.id, after=view["version"], wait=20))["status"] == "playing":
                if now["state"]["moves_made"] >= number or "lock" in now:
                    break
                view = now
        elif player.seat == 0 and self.calm.is_set() and number > (plan.resigns_after or number):
            self._ask(player.resign, seat=player.seat)
        else:
            self.calm.wait(luck.uniform(0, 2 * plan.thinks))
            sensible = dicewright.suggest(dicewright.State.from_dict(view["state"]))
            action = luck.choice(view["legal_moves"]) if luck.random() < 0.2 else sensible
            self._ask(player.act, action, seat=player.seat, move=number, action=action)
            if plan.strays and luck.random() < plan.strays:
                time.sleep(1.2 * plan.setup["clock"]["seconds"])
