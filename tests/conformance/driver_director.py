"""Plays the Python driver on a real service, with a clock of its own, and notes each turn."""

import re

from tests.conformance.driver_runner import Stage

LOST = {"code": "unreachable"}
AWAY = {"code": "store_unavailable", "status": 503, "retry_after": 1}
REFUSED = {"code": "unauthorized", "status": 401}


class Scene:
    def __init__(self, http, redis, app):
        self.http, self.redis, self.app = http, redis, app
        self.stage, self.turns, self._steps = Stage(), [], {}

    def turn(self, task, **turn):
        step = self._steps[task] = self.stage.take({"task": task, **turn})
        self.turns.append({"task": task, **turn, "step": step})
        return step

    def go(self, task):
        """Takes the step that is due. No time passes for real."""
        step = self._steps[task]
        if "request" in step:
            return self.turn(task, **self.ask(step["request"]))
        return self.turn(task, **({"seconds": step["pause"]} if "pause" in step else {}))

    def ask(self, request):
        headers = {"Authorization": f"Bearer {request['token']}"} if "token" in request else {}
        headers |= {"Idempotency-Key": request["key"]} if "key" in request else {}
        path = re.sub(r"[?&]wait=.*", "", request["path"])
        response = self.http.request(request["method"], path, json=request.get("body"), headers=headers)
        if not response.is_success:
            return {"failure": {"code": response.json()["code"], "status": response.status_code}}
        answer = response.json()
        is_quiet = "wait" in request and not (answer.get("updates") or "invite" in answer)
        return {"answer": answer} | ({"seconds": request["wait"]} if is_quiet else {})

    def until(self, task, *kinds, **begin):
        """Each step, from the one that is due to the first of those kinds, or to the task's end."""
        steps = [self.turn(task, **begin) if begin else self._steps[task]]
        while kind(steps[-1]) not in (*kinds, "done", "stop"):
            steps.append(self.go(task))
            assert len(steps) < 50
        return steps

    def join(self, table, task="me", *kinds, saved=False, another_client=False, **more):
        wanted = {"session": table.id, "invite": table.opened["invite"], **more}
        return self.until(task, *kinds, do="join", wanted=wanted, saved=saved, another_client=another_client)

    def fail(self, task, failure, seconds):
        """Fails each attempt for that long, and gives the pauses."""
        end, pauses = self.stage.time + seconds, []
        while self.stage.time < end and "pause" in (step := self.turn(task, failure=failure)):
            pauses.append(step["pause"])
            self.go(task)
        return pauses


def kind(step):
    """A request is known by its route's last word, one for the view as a `look`, and a DELETE as `unseek`."""
    if "request" not in step:
        return next(iter(step))
    if step["request"]["method"] == "DELETE":
        return "unseek"
    word = step["request"]["path"].partition("?")[0].rpartition("/")[2]
    return "look" if len(word) == 32 else word


def kinds(steps):
    return " ".join(map(kind, steps))
