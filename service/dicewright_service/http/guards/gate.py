"""The order in which a request meets the guards."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any

from flask import Response

from ...runtime.callers import Caller
from ...runtime.metrics import Metrics
from ...runtime.settings import Settings
from ...stores.quotas import QuotaStore
from ..api import Answer, View
from ..context import has_app
from ..dispatch import INLINE_BYTES
from ..request import Request
from ..route import Route
from .access import Access, Who
from .callers import Callers
from .rates import Rates
from .slots import Streams, Turns


class Guards:
    def __init__(self, settings: Settings, metrics: Metrics, counts: QuotaStore) -> None:
        self._settings = settings
        self._callers = Callers(settings)
        self._access = Access(settings, has_app)
        self._rates = Rates(counts)
        self._streams = Streams(settings.max_streams, metrics.count_streams)
        self._turns = Turns()

    def around(self, route: Route, view: View) -> View:
        if not route.path.startswith("/v1/"):
            return view
        may_be_heavy = route.may_be_heavy

        def guarded(request: Request, arguments: Mapping[str, Any]) -> Answer:
            caller = self.admit(request, route.by, arguments.get("id", ""))
            if route.opens_table:
                self._charge(caller, "table_rate")
            if route.makes_guest and not caller.app:
                self._charge(caller, "guest_rate")
            if route.waits and route.waits():
                return self._as_stream(caller, partial(view, request, arguments))
            if (may_be_heavy and _is_heavy(route, request)) or (route.costly and route.costly()):
                with self._heavy_turn(caller):
                    return view(request, arguments)
            if may_be_heavy:
                request.heavy_turn = partial(self._heavy_turn, caller)
            return view(request, arguments)

        return guarded

    def admit(self, request: Request, by: tuple[Who, ...] = (Who.ANYBODY,), table: str = "") -> Caller:
        """What every request meets, and every message on a socket."""
        caller = request.caller = self._callers.identify(request.peer, request.forwarded_for, request.api_key)
        self._charge(caller, "request_rate")
        self._access.check(by, caller, gave_key=bool(request.api_key), table=table)
        return caller

    def take_stream(self, caller: Caller) -> Callable[[], None]:
        """A stream's place, and the function that gives it back."""
        return self._streams.enter(caller, caller.limit("max_streams_per_caller", self._settings))

    def _heavy_turn(self, caller: Caller) -> AbstractContextManager[None]:
        return self._turns.of(caller.name) if self._charge(caller, "heavy_rate") else nullcontext()

    def _charge(self, caller: Caller, name: str) -> bool:
        """Count a request against the limit of that setting, and say whether the limit applies to this caller."""
        rate = caller.limit(name, self._settings)
        if rate is not None:
            self._rates.charge(caller, name, rate)
        return rate is not None

    def _as_stream(self, caller: Caller, answer: Callable[[], Answer]) -> Answer:
        leave = self.take_stream(caller)
        try:
            response = answer()
        except BaseException:
            leave()
            raise
        if isinstance(response, Response) and response.is_streamed:
            response.call_on_close(leave)
        else:
            leave()
        return response


def _is_heavy(route: Route, request: Request) -> bool:
    return route.heavy or not 0 < (request.length or 0) <= INLINE_BYTES
