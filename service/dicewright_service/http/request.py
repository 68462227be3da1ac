"""A request as the routes and the guards see it. It knows nothing of the door that it came in by."""

import random
import socket
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import BinaryIO, NamedTuple

import werkzeug
from werkzeug.datastructures import MultiDict
from werkzeug.utils import cached_property

from ..apps.service import AppService
from ..runtime.callers import Caller
from ..sessions.owners import seat_looking
from ..sessions.service import SessionService
from ..sessions.sight import Viewer
from ..sessions.table import Table


class Services(NamedTuple):
    sessions: SessionService
    apps: AppService
    serve_socket: Callable[["Request"], None]  # until it ends


@dataclass(kw_only=True)
class Request:
    id: str
    method: str
    path: bytes  # with its percent-escapes undone, so it need not be UTF-8
    query_string: str = ""
    body: BinaryIO | bytes  # as bytes if it has all come
    length: int | None  # of the body, unless it comes in chunks
    peer: str
    forwarded_for: str = ""
    api_key: str = ""
    token: str = ""
    idempotency_key: str | None = None
    last_event_id: str = ""
    connection: socket.socket | None = None  # to see whether the caller has gone, or to drop it
    upgrade: dict[str, str] | None = None  # the headers of a WebSocket's handshake
    socket_id: str = ""  # that of the request which opened the socket that this one came by
    began: float = field(default_factory=time.perf_counter)

    # Filled in on its way.
    services: Services = field(init=False)
    operation: str = "other"
    caller: Caller | None = None
    heavy_turn: Callable[[], AbstractContextManager[None]] = nullcontext  # charges for heavy work, and waits its turn
    problem_code: str | None = None
    user: str = ""  # the one that its body or its query names
    table: Table | None = None  # as a look at it was answered, for a door that follows it from there

    @cached_property
    def query(self) -> MultiDict[str, str]:
        return werkzeug.Request({"QUERY_STRING": self.query_string}, populate_request=False).args

    @property
    def viewer(self) -> Viewer:
        """Whoever looks at a table by this request. It outlives the request, and keeps no more of it than it needs."""
        app = self.caller and self.caller.app
        return partial(seat_looking, self.token, self.user, app.name if app else None)

    def is_connected(self) -> bool:
        """False once the caller has closed its end."""
        if (connection := self.connection) is None:
            return True
        timeout = connection.gettimeout()
        connection.settimeout(0)
        try:
            return bool(connection.recv(1, socket.MSG_PEEK))
        except OSError as error:
            return isinstance(error, BlockingIOError)
        finally:
            connection.settimeout(timeout)


def fresh_id() -> str:
    return f"{random.getrandbits(64):016x}"


CURRENT: ContextVar[Request] = ContextVar("request")
current_request = CURRENT.get
