"""How a route reaches its worker's sessions and apps, and who is calling."""

from functools import partial

from ..apps.player import Player
from ..apps.service import AppService
from ..runtime.apps import HOUSE, App
from ..runtime.callers import Caller
from ..sessions import owners
from ..sessions.errors import Refused
from ..sessions.service import SessionService
from . import answers
from .guards.access import needs_app, needs_key
from .problems import Problem
from .request import current_request

# The same for an app that has no guests, so that strangers learn no app's name.
NO_SUCH_APP = "this service has no app of that name that takes guests"


def session_service() -> SessionService:
    return current_request().services.sessions


def hosted_sessions() -> SessionService:
    """The same, for a route that `--no-sessions` turns off."""
    service = session_service()
    if not service.settings.sessions:
        raise Problem("not_found", "this service hosts no sessions")
    service.stores.clock.require_open()
    return service


def hosted_apps() -> AppService:
    hosted_sessions()
    return current_request().services.apps


def caller() -> Caller:
    found = current_request().caller
    assert found, "only a route behind the guards has a caller"
    return found


def calling_app(what: str = "this") -> App:
    if not (app := caller().app):
        raise needs_app(what)
    return app


def app_named(name: str | None) -> App:
    """For a player's request. With no name it is the house, whose players need a key wherever any caller does."""
    settings, name = hosted_sessions().settings, name or HOUSE
    if name == HOUSE and settings.api_keys and not caller().keyed:
        raise needs_key()
    if not (app := settings.app(name)):
        no_house = "this service has no players of its own; name an app that has guests"
        raise Problem("not_found", no_house if name == HOUSE else NO_SUCH_APP)
    return app


def calling_player(*, even_if_erasing: bool = False) -> Player:
    player = hosted_apps().players.find(current_request().token, even_if_erasing=even_if_erasing)
    if not session_service().settings.app(player.app):  # not a 401, since the token is good again if the app returns
        raise Problem("not_found", f"this player belongs to the app {player.app}, which the service no longer serves")
    app_named(player.app)
    return player


def has_app(id: str) -> bool:
    """Whether there is such a table, of an app in the file. One that is gone may have left a record on a board."""
    try:
        owner = hosted_sessions().repository.owner_of(id)
        return owner is not None and owner.app != HOUSE
    except Refused:
        return kept_transcript(id) is not None


def kept_transcript(id: str) -> bytes | answers.Packed | None:
    """That of a record which stands on a board."""
    return answers.read_whole(partial(hosted_apps().boards.transcript, id))


def for_caller(id: str, view: bytes) -> bytes:
    """A table's view, with what only its own app may see if that is who asks."""
    if not (app := caller().app):
        return view
    return owners.with_private(view, session_service().repository.owner_of(id), app.name)
