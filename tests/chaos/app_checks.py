"""What must hold for each app after a fault run. What is due is worked out from the tables' own logs."""

from collections import Counter
from datetime import UTC, datetime

import standardwebhooks

from tests.chaos.apps import TRIES


def no_webhook_was_lost(backend):
    for id, view in backend.views.items():
        taken = backend.receiver.taken(id)
        if missing := set(_due(view)) - set(map(_name, taken)):
            yield f"table {id} never had {sorted(missing)}"
        elif sorted((it for each in taken for it in each["data"]["updates"]), key=_version) != view["updates"]:
            yield f"the webhooks of table {id} do not hold its log"


def each_webhook_waited_for_the_one_before(backend):
    due, taken = {id: _due(view) for id, view in backend.views.items()}, set()
    for each in backend.receiver.tries:
        id, name = each.webhook["data"]["id"], _name(each.webhook)
        if name not in due.get(id, ()):
            yield f"table {id} was not due {name}"
        elif early := [before for before in due[id][: due[id].index(name)] if (id, before) not in taken]:
            yield f"table {id} was sent {name} before {early[0]} was taken"
        if each.status < 300:
            taken.add((id, name))


def each_webhook_was_signed_and_kept_its_id(backend):
    bodies, ids, signer = {}, {}, standardwebhooks.Webhook(backend.app.secrets[0])
    for headers, body, _ in backend.receiver.tries:
        id, sent_at = headers["webhook-id"], datetime.fromtimestamp(int(headers["webhook-timestamp"]), UTC)
        # Not `verify`, since a run may take longer than a signature is good for.
        if signer.sign(id, sent_at, body.decode()) not in headers["webhook-signature"].split():
            yield f"{id} has a bad signature"
        if bodies.setdefault(id, body) != body or ids.setdefault(body, id) != id:
            yield f"{id} changed between tries"


def each_game_counted_once(backend):
    for board, entries in backend.boards.items():
        shown = {entry["user"]: (entry["games"], entry.get("score")) for entry in entries}
        due = {user: (len(games), _score(games)) for user, games in _games(backend, board).items()}
        if shown != due:
            yield f"{board} has the games and scores {shown}, and its tables give {due}"


def nobody_had_a_try_too_many(backend):
    for board in backend.boards:
        for user, games in _games(backend, board).items():
            if len(games) > TRIES:
                yield f"{user} had {len(games)} games on {board}"


def each_app_listed_just_its_tables(backend):
    if sorted(backend.listed) != sorted(backend.opened):
        yield f"{len(backend.listed)} are listed, and these differ: {set(backend.listed) ^ set(backend.opened)}"


def no_apps_table_was_voided(backend):
    for id, view in backend.views.items():
        if any(event["type"] == "voided" for update in view["updates"] for event in update["events"]):
            yield f"table {id} was voided"


def no_app_met_an_error(backend):
    yield from backend.errors


CHECKS = (
    no_webhook_was_lost,
    each_webhook_waited_for_the_one_before,
    each_webhook_was_signed_and_kept_its_id,
    each_game_counted_once,
    nobody_had_a_try_too_many,
    each_app_listed_just_its_tables,
    no_apps_table_was_voided,
    no_app_met_an_error,
)


def findings(backends):
    return {check: [text for backend in backends for text in check(backend)] for check in CHECKS}


def figures(backend):
    taken = [each.headers["webhook-id"] for each in backend.receiver.tries if each.status < 300]
    return Counter(
        {
            "tables": len(backend.opened),
            "tables refused for want of a try": len(backend.refused),
            "webhooks": len(set(taken)),
            "webhooks taken again": len(taken) - len(set(taken)),
            "webhooks answered 500": len(backend.receiver.tries) - len(taken),
        }
    )


def _version(update):
    return update["version"]


def _name(webhook):
    return webhook["data"]["version"], webhook["type"].removeprefix("session.")


def _due(view):
    """For a table of people with no clock, whose last join starts the game."""
    start, moves = len(view["seats"]), (update for update in view["updates"] if "move" in update)
    turns = [start, *(move["version"] for move in moves if move.get("to_move") not in (None, move["seat"]))]
    return [(start, "started"), *((version, "turn") for version in turns), (view["version"], "finished")]


def _games(backend, board):
    """Each user's, as a view and a seat."""
    games = {}
    for view in backend.views.values():
        for seat in view["seats"] if view.get("board") == board else ():
            games.setdefault(seat["user"], []).append((view, seat["seat"]))
    return games


def _score(games):
    results = [(view.get("result", {}), seat) for view, seat in games]
    if len(games[0][0]["seats"]) > 1:
        return sum(seat in result.get("winners", ()) for result, seat in results)
    return max((result["scores"][0] for result, _ in results if result.get("reason") == "finished"), default=None)
