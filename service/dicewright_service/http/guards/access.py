"""Who may call a route, as far as a key decides it. An invite or a token is for the table to check."""

from collections.abc import Callable
from enum import StrEnum

from ...runtime.callers import Caller
from ...runtime.settings import Settings
from ..problems import Problem


class Who(StrEnum):
    """Each route lists those who may call it."""

    ANYBODY = "anybody"
    PLAYER = "player"
    CALLER = "caller"
    WATCHER = "watcher"
    GUEST = "guest"
    SEAT = "seat"
    HOST = "host"
    APP = "app"
    USER = "user"
    STRANGER = "stranger"


MEANINGS = {
    Who.ANYBODY: "with no key, however the service is set up",
    Who.PLAYER: "any caller, even where the service is for apps only",
    Who.CALLER: "any caller, unless the service is for apps only",
    Who.WATCHER: "whoever has the table's id",
    Who.GUEST: "whoever has an invite",
    Who.SEAT: "whoever has a seat's token",
    Who.HOST: "whoever has the host token",
    Who.APP: "an app, by its key, and only for what is its own",
    Who.USER: "whoever has a player's token",
    Who.STRANGER: "any caller, for an app that has guests",
}
# The route finds out which app is meant, and only then whether that takes a key.
OF_SOME_APP = {Who.USER, Who.STRANGER}
AT_A_TABLE = {Who.WATCHER, Who.GUEST, Who.SEAT, Who.HOST}


def needs_app(what: str = "this") -> Problem:
    return _refusal(f"{what} needs an app's key")


def needs_key() -> Problem:
    return _refusal("this service needs a valid API key")


class Access:
    def __init__(self, settings: Settings, has_app: Callable[[str], bool]) -> None:
        """`has_app` says whether the table with that id is an app's."""
        self._settings = settings
        self._has_app = has_app

    def check(self, by: tuple[Who, ...], caller: Caller, *, gave_key: bool, table: str) -> None:
        settings = self._settings
        if caller.app:
            return
        if gave_key and not caller.keyed and (settings.api_keys or settings.apps):
            raise needs_key()
        if by == (Who.APP,) or (settings.apps_only and Who.CALLER in by):
            raise needs_app()
        if not settings.api_keys or caller.keyed or Who.ANYBODY in by or OF_SOME_APP.intersection(by):
            return
        # An app's key never goes into a phone, so its tables ask for none.
        if not (settings.apps and AT_A_TABLE.intersection(by) and self._has_app(table)):
            raise needs_key()


def _refusal(detail: str) -> Problem:
    return Problem(
        "unauthorized", f"{detail}, as `X-API-Key: KEY`, or as `api_key` on a socket", {"WWW-Authenticate": "X-API-Key"}
    )
