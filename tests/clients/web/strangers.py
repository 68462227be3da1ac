"""Players and queues, from the page and from outside it."""

from tests.support.tables import expect as answer


def choose_queue(visitor, queue):
    visitor.go()
    visitor.field("Game to play with a stranger").select_option(queue)
    visitor.press("Play a stranger")


def give_name(visitor, name):
    visitor.field("Your public name").fill(name)
    visitor.press("Find a game")


def bring_in(visitor, token):
    visitor.field("Code from another device").fill(token)
    visitor.press("Use this profile")


def waiting_in(service, queue):
    return next(it["waiting"] for it in answer(service.http.get("/v1/queues"), 200)["queues"] if it["queue"] == queue)


def stored(visitor):
    """All that the browser keeps for the site, as one text."""
    return str(visitor.page.context.storage_state(indexed_db=True)) + visitor.page.evaluate(
        "JSON.stringify(sessionStorage)"
    )
