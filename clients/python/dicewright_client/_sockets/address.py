"""Where a client's socket leads, if it may have one."""

import ssl
from typing import NamedTuple
from urllib.request import getproxies

import httpx
from websockets.uri import WebSocketURI

from .._lanes import THIS_MACHINE


class Address(NamedTuple):
    uri: WebSocketURI
    tls: ssl.SSLContext | None
    headers: dict[str, str]


def address_of(url: str, tls: ssl.SSLContext, headers: dict[str, str]) -> Address | None:
    """None where httpx would do more than connect: go through a proxy, log in, or complain of the URL."""
    try:
        parts = httpx.URL(f"{url}/v1/socket")
        host = parts.raw_host.decode("ascii")
    except (httpx.InvalidURL, UnicodeError):
        return None
    if not host or parts.userinfo or parts.query or parts.fragment or _has_proxy(parts.scheme, host):
        return None
    is_secure = parts.scheme == "https"
    uri = WebSocketURI(is_secure, host, parts.port or (443 if is_secure else 80), parts.raw_path.decode("ascii"), "")
    return Address(uri, tls if is_secure else None, headers)


def _has_proxy(scheme: str, host: str) -> bool:
    """It knows only the plain forms of NO_PROXY, and leaves the others to httpx."""
    proxies = getproxies()
    if host in THIS_MACHINE or not (proxies.get(scheme) or proxies.get("all")):
        return False
    names = [name.strip().lower() for name in proxies.get("no", "").split(",")]
    return not any(name in ("*", host) or host.endswith(f".{name.removeprefix('.')}") for name in names if name)
