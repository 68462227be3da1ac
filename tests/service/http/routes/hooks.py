"""Schemathesis hooks."""

import os
import re
from functools import cache
from itertools import cycle

import httpx
import jsonschema
import schemathesis

from tests.support.lockstep import LockstepTable
from tests.support.people import ME, Person
from tests.support.spec import spec
from tests.support.tables import Table

NEED_TOKENS = ("actions", "shares", "leave", "resign", "cancel", "rematch")
_TYPES = cycle(("throw", "stop"))  # at the start, the first is legal and the second is not
_RIGHT_SHARES = cycle((True, False))


@schemathesis.hook
def filter_failure(context, failure, case, response):
    """The API takes `null` for a field that is left out, `{}` and `[]` for each other, and no list for `[]`.

    Its schemas cannot say so without breaking code generators, so a body that is wrong in only those ways may pass.
    """
    body = _operation(case).get("requestBody")
    # A wrong figure in an event comes back from `observe` as it went in, since another game may mean it.
    is_echo = case.path == "/v1/observe" and re.search("/schemas/(Event/properties/|Tray)", failure.message)
    if type(failure).__name__ != "AcceptedNegativeData" and not is_echo:
        return True
    if not body:
        return (case.headers or {}).get("Last-Event-ID") != ""  # an empty id is how a stream says that it has none
    if not body.get("required"):
        return "X-API-Key" in (case.headers or {})  # only an app's body is read
    schema = {**body["content"]["application/json"]["schema"], "components": spec()["components"]}
    errors = list(jsonschema.Draft202012Validator(schema).iter_errors(case.body))
    return not (errors and all(map(_is_forgiven, errors)))


def _operation(case):
    return spec()["paths"][case.path][case.operation.method.lower()]


def _is_unread_in_a_step(path):
    """`observe` works out again what follows from the state, and passes an event's figures on as they are."""
    match path:
        case ["step", "events", _, name, *_]:
            return name not in ("type", "seat", "text", "seen_by", "seen_by_nobody")
        case ["step", name, *_]:
            return name in ("to_move", "legal_moves", "result", "commitment")
    return False


def _is_forgiven(error):
    path = list(error.absolute_path)
    if _is_unread_in_a_step(path) or (path[-1:] == ["seen_as"] and not error.instance):
        return True
    if error.validator == "additionalProperties":
        return all(value is None for name, value in error.instance.items() if name not in error.schema["properties"])
    if error.validator == "required":
        missing = set(error.validator_value) - set(error.instance)
        return all(error.schema["properties"][name].get("type") == "array" for name in missing)
    if error.validator == "minLength":  # a stored document's empty seed is none, but a new game's is refused
        return error.instance == "" and path[-1] == "seed" and path[0] in ("step", "state", "transcript", "transcripts")
    # In these, a blank that the game has no use for counts as left out, and is not looked at.
    unread = not error.instance and {"position", "options", "result"} & set(path[-2:-1])
    return bool(unread) or (error.validator == "type" and error.instance in (None, {}, []))


def _real_table(case):
    """Sends half of the made-up ids to a new table, so that more than the 404 is tried."""
    id = (case.path_parameters or {}).get("id")
    if not (case.path.startswith("/v1/sessions/") and isinstance(id, str) and id.isalnum() and len(id) % 2 == 0):
        return None
    kind = LockstepTable if _route(case) == "shares" else Table
    table = kind(_client(case.operation.schema.get_base_url()), players=2, options={"target": 1})
    case.path_parameters["id"] = table.id
    return table


def _route(case):
    return case.path.rpartition("/")[2]


@schemathesis.hook
def before_call(context, case, kwargs):
    table = None if _route(case) in NEED_TOKENS else _real_table(case)
    if table and isinstance(case.body, dict) and isinstance(case.body.get("invite"), str):
        case.body["invite"] = table.opened["invite"]


@schemathesis.auth(refresh_interval=None)
class TableToken:
    """Lays a table that is ready for the request, and holds the token or the app's key that the request needs."""

    def get(self, case, context):
        if _is_for_apps(case):
            return os.environ["APP_KEY"]
        if case.path.startswith(ME):
            return Person.guest(_client(case.operation.schema.get_base_url())).token
        route = _route(case)
        if not (route in NEED_TOKENS and (table := _real_table(case))):
            return None
        if route == "cancel":
            return table.opened["host_token"]
        token = table.join()["token"]
        if route != "leave":
            table.join()
        if route == "rematch":
            table.play_out()
        if route == "actions" and isinstance(case.body, dict):
            _aim(case.body)
        if route == "shares" and isinstance(case.body, dict):
            _aim_share(case.body, table.answer(table.lock(), 0))
        return token

    def set(self, case, token, context):
        header = {"X-API-Key": token} if _is_for_apps(case) else {"Authorization": f"Bearer {token}"}
        case.headers = {**(case.headers or {}), **header}


def _is_for_apps(case):
    return _operation(case)["x-who"] == ["app"]


def _aim(body):
    """Puts right what could not be guessed, and leaves whatever breaks the schema as it is."""
    if type(body.get("moves_made")) is int and 0 <= body["moves_made"] <= 20_000:
        body["moves_made"] = 0
    if isinstance(action := body.get("action"), dict) and isinstance(action.get("type"), str):
        action["type"] = next(_TYPES)


def _aim_share(body, right):
    if type(body.get("move")) is int and 1 <= body["move"] <= 20_000:
        body["move"] = right["move"]
    if isinstance(body.get("share"), str) and 0 < len(body["share"]) <= 256 and next(_RIGHT_SHARES):
        body["share"] = right["share"]


@cache
def _client(url):
    return httpx.Client(base_url=url, headers={"X-Request-ID": "hook"}, timeout=60, trust_env=False, verify=False)
