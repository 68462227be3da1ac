"""What every request leaves behind, whatever becomes of it: a line in the log and a count."""

import re
import time

from ..runtime import logs
from ..runtime.metrics import Metrics
from ..runtime.settings import Settings
from .request import Request

PROBES = ("health", "ready", "metrics")

_SESSION = re.compile(rb"/v1/sessions/([0-9a-f]{8})")
_METHODS = frozenset(("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"))


class AccessLog:
    def __init__(self, settings: Settings, metrics: Metrics) -> None:
        self._metrics = metrics
        self._logged = settings.log_level == "info"
        self._plain = logs.is_plain(settings.log_format)

    def record(self, request: Request, status: str) -> None:
        """As its answer begins."""
        seconds, code = time.perf_counter() - request.began, request.problem_code
        self._metrics.record(request.operation, status, code, seconds)
        if not self._logged or (request.operation in PROBES and not code):
            return
        fields: dict[str, object] = {
            "request_id": request.id,
            "method": request.method if request.method in _METHODS else "other",
            "operation": request.operation,
            "status": int(status),
            "ms": round(seconds * 1000, 1),
            "caller": request.caller.name if request.caller else request.peer,
        }
        if request.socket_id:
            fields["socket"] = request.socket_id
        if code:
            fields["code"] = code
        # Enough of the id to find a table's requests, and too little to watch it with.
        if session := _SESSION.match(request.path):
            fields["session"] = session[1].decode()
        logs.write("info", "request", fields, plain=self._plain)
