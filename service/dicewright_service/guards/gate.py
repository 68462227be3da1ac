"""The order in which a request meets the guards."""

from collections.abc import Callable
from typing import Any

from flask import Response, request

from ..metrics import Metrics
from ..settings import Settings
from ..wire.route import Route
from ..wire.views import INLINE_BYTES
from .callers import CALLER, Caller, Callers
from .rates import Rates
from .slots import Streams, Turns

View = Callable[..., Response]


class Guards:
    def __init__(self, settings: Settings, metrics: Metrics) -> None:
        self._settings = settings
        self._callers = Callers(settings)
        self._rates = Rates(settings)
        self._streams = Streams(settings.max_streams, metrics.streams)
        self._turns = Turns()

    def around(self, route: Route, view: View) -> View:
        if not route.path.startswith("/v1/"):
            return view

        def guarded(**arguments: Any) -> Response:
            environ = request.environ
            caller = environ[CALLER] = self._callers.identify(environ)
            self._charge(caller, "request_rate")
            self._callers.check_key(environ)
            if route.opens_table:
                self._charge(caller, "table_rate")
            if route.waits and route.waits():
                return self._as_stream(caller, view, arguments)
            if _is_heavy(route) and self._charge(caller, "heavy_rate"):
                with self._turns.of(caller.name):
                    return view(**arguments)
            return view(**arguments)

        return guarded

    def _charge(self, caller: Caller, name: str) -> bool:
        """Count a request against the limit of that setting, and say whether the limit applies to this caller."""
        rate = self._settings.limit(name, local=caller.local)
        if rate is not None:
            self._rates.charge(caller.name, name, rate)
        return rate is not None

    def _as_stream(self, caller: Caller, view: View, arguments: dict[str, Any]) -> Response:
        leave = self._streams.enter(caller.name, self._settings.limit("max_streams_per_caller", local=caller.local))
        try:
            response = view(**arguments)
        except BaseException:
            leave()
            raise
        if response.is_streamed:
            response.call_on_close(leave)
        else:
            leave()
        return response


def _is_heavy(route: Route) -> bool:
    return route.heavy or (route.may_be_heavy and not 0 < (request.content_length or 0) <= INLINE_BYTES)
