"""The two kinds of client. Their methods are in `_routes.py` and `_player_routes.py`."""

from collections.abc import Awaitable, Callable
from typing import Self

import httpx

from ._asyncio import AsyncRunner, OneCallRunner
from ._blocking import Runner
from ._driver.player import SeatDriver
from ._driver.retries import DEFAULT_PATIENCE
from ._lanes import Http, Lanes, maker, tls_for
from ._link import Link
from ._methods import Awaited, Blocking
from ._player import AsyncPlayer, Player
from ._player_routes import PlayerRoutes
from ._quick_match import QuickMatch, run, run_on_a_loop
from ._sockets.address import Address, address_of
from ._sockets.looped import AsyncSocket
from ._sockets.threaded import Socket
from .documents import KeySet


class Client(PlayerRoutes[Player, str], Blocking):
    """A Dicewright service. Threads may share one client.

    All times are in seconds. `timeout` is for one attempt, and `patience` for going on with further attempts; 0 means
    none. A stream that says nothing for `silence` is taken for dead. `keys` pins the server's signing keys, which
    are otherwise fetched before each join. `http` brings your own TLS settings, proxy or hooks. Give a function that
    makes an httpx client, and it is called for each connection. A ready-made client is shared, and is yours to close.
    Without `http`, all tables share one WebSocket wherever that can be opened.
    """

    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        *,
        api_key: str | None = None,
        timeout: float = 15,
        patience: float = DEFAULT_PATIENCE,
        silence: float = 40,
        keys: KeySet | None = None,
        http: httpx.Client | Callable[[], httpx.Client] | None = None,
    ) -> None:
        super().__init__(Link(url, api_key, timeout=timeout, patience=patience, silence=silence), keys)
        source, address = _doors(httpx.Client, self._link, http)
        self._lanes, self._socket = Lanes(source), Socket(address, timeout)
        self._link.has_socket = self._socket.is_usable

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections. A call that is under way raises `RuntimeError`, as later ones do."""
        idle, _ = self._lanes.close()
        self._socket.close()
        for lane in idle:
            lane.http.close()

    @property
    def _runner(self) -> Runner:
        return Runner(self._link, self._lanes, self._socket)

    def _seat(self, player: SeatDriver) -> Player:
        return Player(player, self._link.patience, self._runner)

    def _match(self, match: QuickMatch[Player]) -> Player:
        return self._seat(run(match, lambda: self._runner))


class AsyncClient(PlayerRoutes[AsyncPlayer, str | Awaitable[str]], Awaited):
    """As `Client`, for one asyncio loop. Cancelling a call frees what it held.

    `save` and `claim` may be `async def`. A plain function is run in the loop's thread pool, so it may block.
    """

    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        *,
        api_key: str | None = None,
        timeout: float = 15,
        patience: float = DEFAULT_PATIENCE,
        silence: float = 40,
        keys: KeySet | None = None,
        http: httpx.AsyncClient | Callable[[], httpx.AsyncClient] | None = None,
    ) -> None:
        super().__init__(Link(url, api_key, timeout=timeout, patience=patience, silence=silence), keys)
        source, address = _doors(httpx.AsyncClient, self._link, http)
        self._lanes, self._socket = Lanes(source), AsyncSocket(address, timeout)
        self._link.has_socket = self._socket.is_usable

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Close the connections. A call that is under way raises `RuntimeError`, as later ones do."""
        idle, busy = self._lanes.close()
        await self._socket.close()
        for lane in (*busy, *idle):
            await lane.http.aclose()

    @property
    def _runner(self) -> AsyncRunner:
        return OneCallRunner(self._link, self._lanes, self._socket)

    def _seat(self, player: SeatDriver) -> AsyncPlayer:
        return AsyncPlayer(player, self._link.patience, AsyncRunner(self._link, self._lanes, self._socket))

    async def _match(self, match: QuickMatch[AsyncPlayer]) -> AsyncPlayer:
        return self._seat(await run_on_a_loop(match, lambda: self._runner))


def _doors(
    kind: type[Http], link: Link, given: Http | Callable[[], Http] | None
) -> tuple[Http | Callable[[], Http], Address | None]:
    """Where httpx clients come from, and where the socket leads. A socket would go round the caller's own client."""
    if given:
        return given, None
    tls = tls_for(link.url)
    return maker(kind, tls), address_of(link.url, tls, link.headers)
