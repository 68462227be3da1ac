"""Takes the turns of the driver's vectors with the Python driver. driver_runner.mjs does the same in TypeScript."""

import itertools
import json
import math
from pathlib import Path

import dicewright_client as api
from dicewright_client._driver import steps
from dicewright_client._driver.follower import Follower
from dicewright_client._driver.lobby import Lobby
from dicewright_client._driver.player import SeatDriver
from dicewright_client._driver.seeker import Seeker, Sought
from dicewright_client._driver.table import Table
from dicewright_client._errors import refusal

SCENES = Path(__file__).parent / "driver/scenes.json"
PATIENCE = 30


class Stage:
    """One client, and the host of its tasks."""

    silence = 40
    has_socket = False

    def __init__(self):
        self.time, self.players, self.saved = 0, {}, None
        self._count, self._lobby = itertools.count(1), Lobby(self)
        self._tasks, self._last, self._seeker, self._unsettled = {}, {}, None, {}

    def now(self):
        return self.time

    def chance(self):
        return 1

    def fresh(self):
        return f"{next(self._count):064x}"

    def can_stream(self):
        return not self.has_socket

    def take(self, turn):
        """The task's next step, as the vectors write it."""
        name = turn["task"]
        self.time += turn.get("seconds", 0)
        self.has_socket = turn.get("has_socket", self.has_socket)
        if "do" in turn:
            self._tasks[name], self._last[name] = self._begin(turn), None
        try:
            step = self._last[name] = steps.go_on(self._tasks[name], _outcome(turn, self._last[name]))
        except api.DicewrightError as error:
            return {"stop": error.code}
        if isinstance(step, steps.Save):
            self.saved = json.loads(json.dumps(step.ticket))
        if isinstance(step, steps.Done) and isinstance(step.value, SeatDriver):
            self.players[name] = step.value
            return {"done": step.value.latest["version"]}
        return json.loads(json.dumps(_written(step)))

    def _begin(self, turn):
        player, store = self.players.get(turn.get("player")), steps.Store(save=print)
        saved = self.saved if turn.get("saved") else None
        lobby = Lobby(self) if turn.get("another_client") else self._lobby
        stays = turn.get("until_rematch", False)
        table = Table(self, turn.get("session"), **turn.get("viewer", {}))
        if turn["do"] == "find":
            unsettled = {} if turn.get("another_client") else self._unsettled

            def join(patience, wanted, ticket, sitting):
                return lobby.join(patience, wanted, store, ticket, sitting)

            self._seeker = Seeker(self, Sought(**turn["sought"]), join, unsettled)
        jobs = {
            "find": lambda: self._seeker.find(PATIENCE, saved),
            "leave_queue": lambda: self._seeker.leave(),
            "give_up": lambda: self._seeker.give_up(),
            "reclaim": lambda: lobby.reclaim(PATIENCE, turn["session"], turn["token"], store, None),
            "join": lambda: lobby.join(PATIENCE, turn["wanted"], store, saved),
            "look": lambda: player.refresh(PATIENCE),
            "act": lambda: player.act(turn.get("patience", PATIENCE), turn["move"], self.fresh(), True),
            "resign": lambda: player.resign(PATIENCE, self.fresh()),
            "leave": lambda: player.leave(PATIENCE, self.fresh()),
            "turns": lambda: player.turns(math.inf),
            "watch": lambda: Follower(player, turn["after"], math.inf, poll=True).views(),
            "streams": lambda: Follower(player, 0, math.inf).views(),
            "views": lambda: Follower(table, 0, math.inf, until_rematch=stays).views(PATIENCE),
            "updates": lambda: Follower(table, 0, math.inf).updates(PATIENCE),
        }
        return jobs[turn["do"]]()


def _outcome(turn, last):
    if isinstance(last, steps.Claim):
        return last.text
    if failure := turn.get("failure"):
        own = {"unreachable": api.Unreachable, "timed_out": api.TimedOut}.get(failure["code"])
        error = own() if own else refusal({"code": failure["code"]})
        error.status, error.retry_after = failure.get("status"), failure.get("retry_after")
        return error
    answer = json.loads(json.dumps(turn.get("answer")))
    return [steps.ServerEvent(it.get("name"), it["data"]) for it in answer] if isinstance(answer, list) else answer


def written_request(request):
    fields = {name: it for name in request.__slots__ if (it := getattr(request, name))}
    return fields | ({"follow": request.follow._asdict()} if request.follow else {})


def _written(step):
    match step:
        case steps.Request():
            return {"request": written_request(step)}
        case steps.Listen(path, token):
            return {"listen": path} | ({"token": token} if token else {})
        case steps.HangUp():
            return {"hang_up": True}
        case steps.Pause(seconds):
            return {"pause": round(seconds, 4)}
        case steps.Claim(_, name, text):
            return {"claim": name, "text": text and json.loads(text)}
        case steps.Tell(str(status)):
            return {"tell": status}
        case steps.Save(_, ticket):
            counts = {name: len(ticket.get(name, ())) for name in ("sent", "seen", "locks", "caught")}
            flags = {name: name in ticket for name in ("joining", "left")}
            return {"save": {"player_seed": ticket["player_seed"], "version": ticket["version"], **counts, **flags}}
    return {"tell" if isinstance(step, steps.Tell) else "done": step.value and step.value["version"]}
