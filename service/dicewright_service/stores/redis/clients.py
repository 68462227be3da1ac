"""redis-py's connections for each kind of `--redis`. Nothing here connects yet."""

from typing import Any
from urllib.parse import urlsplit

import hiredis
import redis
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.retry import Retry

SOCKET_SECONDS = 1.0
FAULTS = (redis.RedisError, OSError)

Address = tuple[str, int]


def pack(*command: Any) -> bytes:
    packed: bytes = hiredis.pack_command(command)
    return packed


def has_sentinels(url: str) -> bool:
    return urlsplit(url).scheme.endswith("+sentinel")


def pool_for(url: str, node: Address | None = None) -> redis.ConnectionPool:
    """With `node`, for another node of the same cluster."""
    try:
        if has_sentinels(url):
            pool = _sentinel_pool(url)
        else:
            address: dict[str, Any] = {"host": node[0], "port": node[1]} if node else {}
            pool = redis.ConnectionPool(**_options(SOCKET_SECONDS) | _parse(url) | address)
        pool.connection_class(**pool.connection_kwargs)  # tries the options
    except (TypeError, ValueError):
        raise ValueError("--redis has an option that redis-py does not take") from None
    return pool


def _parse(url: str) -> dict[str, Any]:
    return dict(parse_url(url))  # type: ignore[no-untyped-call]


def _options(seconds: float) -> dict[str, Any]:
    # No retries: that is for the caller, who has an idempotency key.
    return {"socket_timeout": seconds, "socket_connect_timeout": seconds, "retry": Retry(NoBackoff(), 0), "protocol": 2}


def _sentinel_pool(url: str) -> redis.ConnectionPool:
    """From `redis+sentinel://[user:password@]host:port,host:port/NAME[/DB][?sentinel_password=...]`."""
    parts = urlsplit(url)
    login, at, hosts = parts.netloc.rpartition("@")
    name, _, database = parts.path.strip("/").partition("/")
    given = _parse(f"redis://{login}{at}/{database}?{parts.query}")
    if parts.scheme.startswith("rediss"):
        given["ssl"] = True
    for_sentinels = {name: value for name, value in given.items() if name.startswith("ssl")}
    for_sentinels |= {name: given.pop(f"sentinel_{name}", None) for name in ("username", "password")}
    addresses = [
        (address.hostname or "", address.port or 26379) for address in (urlsplit(f"//{h}") for h in hosts.split(","))
    ]
    # A short wait for each, so that one which is silent leaves time to ask the next.
    sentinels: Any = redis.Sentinel(addresses, sentinel_kwargs=_options(SOCKET_SECONDS / 4) | for_sentinels)
    pool: redis.ConnectionPool = sentinels.master_for(name, **_options(SOCKET_SECONDS) | given).connection_pool
    return pool
