"""An app's own tables, users and webhooks."""

from collections.abc import Collection
from functools import partial

from dicewright.host import Document, unknown

from ...stores.lists import Filter
from ..context import calling_app, hosted_apps
from ..examples import example
from ..guards.access import Who
from ..problems import Problem
from ..request import current_request
from ..route import Routes
from ..schemas.apps import Deletion, SessionPage, SessionQuery, WebhookStatus
from ..schemas.labels import MOST_LABEL

routes = Routes("apps", "For a backend with a key of its own: its tables, its leaderboards and its webhooks.")

APP_ERRORS = ("not_found", "store_unavailable")
# What jQuery and React Native's `fetch` add to a query, to get past caches.
CACHE_BUSTER = "_"


def refuse_other_filters(known: Collection[str] = ()) -> None:
    """For a list, where a misspelt filter would otherwise give everything."""
    for name in current_request().query:
        if name not in known and name != CACHE_BUSTER:
            raise Problem("invalid_request", unknown("query parameter", name, known))


def label(what: str, text: str) -> str:
    """A board or a user in a path."""
    if len(text) > MOST_LABEL:
        raise Problem("invalid_request", f"the {what} in the path must be 1 to {MOST_LABEL} characters")
    try:  # the router would mend it into some other name
        current_request().path.decode()
    except UnicodeError:
        raise Problem("invalid_request", f"the {what} in the path must be percent-encoded UTF-8") from None
    return text


@routes.get(
    "/v1/sessions",
    "listSessions",
    by=(Who.APP,),
    query=SessionQuery,
    answer=SessionPage,
    errors=APP_ERRORS,
    example=partial(example, "listSessions"),
)
def list_sessions(query: Document) -> Document:
    """List the app's tables, newest first.

    Paging neither repeats nor skips while tables are added. The list may be a moment behind a change, so a page can
    be short: go on until there is no `next_cursor`.
    """
    refuse_other_filters(SessionQuery._declared_fields)
    filter = Filter(*(query.get(name, "") for name in Filter._fields))
    return hosted_apps().lists.page(calling_app().name, filter, query.get("cursor", ""), query["limit"])


@routes.delete(
    "/v1/users/{user}",
    "deleteUser",
    by=(Who.APP,),
    answer=Deletion,
    errors=(*APP_ERRORS, "invalid_request"),
    example=partial(example, "deleteUser"),
)
def delete_user(user: str) -> Document:
    """Take a user off every board and list of the app, and their name out of every table and waiting webhook.

    The user's player token stops working, and they leave any queue. Games that are under way no longer count for the
    user. The tables keep the app's id for the user, which their receipts have signed, until they expire.
    """
    hosted_apps().players.forget(calling_app().name, label("user", user))
    return {"deleted": user}


@routes.get(
    "/v1/webhooks",
    "getWebhookStatus",
    by=(Who.APP,),
    answer=WebhookStatus,
    errors=APP_ERRORS,
    example=lambda: {"answer": {"status": "stopped", "waiting": 3}},
)
def get_webhook_status() -> Document:
    """See whether the app's webhooks are being sent.

    A receiver that answers 410 stops them, and one that is overloaded pauses them.
    """
    sender = hosted_apps().senders.get(calling_app().name)
    return sender.status() if sender else {"status": "off", "waiting": 0}


@routes.post(
    "/v1/webhooks/resume",
    "resumeWebhooks",
    by=(Who.APP,),
    answer=WebhookStatus,
    errors=APP_ERRORS,
    example=lambda: {"answer": {"status": "sending", "waiting": 3}},
)
def resume_webhooks() -> Document:
    """Send the app's webhooks again, after a 410 or during a pause.

    Those that waited meanwhile are sent too. It is safe to repeat.
    """
    if sender := hosted_apps().senders.get(calling_app().name):
        sender.resume()
    return get_webhook_status()
