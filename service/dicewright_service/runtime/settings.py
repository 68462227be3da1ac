"""Every setting of `dicewright serve`. Each is a flag, and an environment variable of the same name."""

import dataclasses
from collections.abc import Mapping
from functools import cached_property
from ipaddress import IPv4Network, IPv6Network
from typing import Any, TypeVar

import click

from .apps import HOUSE, App, Apps
from .keys import Key
from .setting_types import ApiKey, Network, Origin, PemKey, Rate, RedisUrl

T = TypeVar("T")

DAY = 24 * 60 * 60
# gunicorn's default of 1,000 would let idle streams starve every request.
SPARE_CONNECTIONS = 2000


def setting(default: T, kind: Any, about: str, *, flag: str | None = None, also: tuple[str, ...] = ()) -> T:
    """`also` names the variables of ordinary hosts, which count where ours is not given."""
    metadata = {"kind": kind, "about": about, "flag": flag, "also": also}
    return dataclasses.field(default=default, repr=False, metadata=metadata)


def seconds(default: float, about: str) -> float:
    return setting(default, click.FloatRange(0.1, 3650 * DAY), about)


def count(default: int, about: str) -> int:
    return setting(default, click.IntRange(1, 10**9), about)


@dataclasses.dataclass(frozen=True, kw_only=True)
class Settings:
    host: str = setting("127.0.0.1", str, "The address to listen on.")
    port: int = setting(8000, click.IntRange(0, 65535), "The port to listen on.", also=("PORT",))
    workers: int = setting(1, click.IntRange(1, 256), "How many processes serve.")
    cors_origins: tuple[str, ...] = setting(
        (), Origin(), "An origin whose pages may call; repeat for more. By default any may.", flag="cors-origin"
    )
    tables: str | None = setting(None, click.Path(file_okay=False), "The folder of solved odds tables.")

    sessions: bool = setting(True, bool, "Whether to host sessions. Without them, nothing is stored.")
    data: str | None = setting(
        None,
        click.Path(file_okay=False),
        "The folder of the store on disk. By default, dicewright in your data folder.",
    )
    redis: str | None = setting(None, RedisUrl(), "Keep sessions in this Redis, and not on disk. Or else REDIS_URL.")
    redis_cluster: bool = setting(False, bool, "That Redis is one node of a Redis Cluster.")
    wait_for_replicas: bool | None = setting(
        None, bool, "Whether a change is shown only once Redis's replicas have it. It is, with Sentinels or a cluster."
    )
    signing_key: Key | None = setting(
        None, PemKey(private=True), "The Ed25519 key for promises and receipts. By default one is made and stored."
    )
    retired_keys: tuple[Key, ...] = setting(
        (),
        PemKey(private=False),
        "A key that is published but signs no new session; repeat for more.",
        flag="retired-key",
    )
    idle_seconds: float = seconds(DAY, "A session in which nothing happens for this long is abandoned.")
    session_seconds: float = seconds(30 * DAY, "Any session is ended at this age. It is the promise's deadline.")
    keep_seconds: float = seconds(30 * DAY, "How long a transcript is kept after its session ends.")
    rematch_seconds: float = seconds(600, "How long streams stay open after a game, to hear of a rematch.")
    seek_seconds: float = seconds(
        15, "How long a seek outlasts its request, and a matched table waits for its players."
    )
    heartbeat_seconds: float = seconds(15, "How often an idle stream or socket is written to.")
    stream_seconds: float = seconds(3600, "A stream or a socket is told to reconnect at this age.")

    api_keys: tuple[str, ...] = setting(
        (), ApiKey(), "A key that /v1 then needs, as X-API-Key; repeat for more.", flag="api-key"
    )
    apps: Mapping[str, App] | None = setting(None, Apps(), "The apps file: its path, or the TOML itself.")
    apps_only: bool = setting(False, bool, "Whether callers with no app are kept to what an app's players need.")
    guests: bool = setting(True, bool, "Whether the service has players and queues of its own, as the app ~house.")
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = setting(
        (), Network(), "A proxy whose X-Forwarded-For is believed; repeat for more.", flag="trusted-proxy"
    )
    rate_limit: bool = setting(True, bool, "Whether the rates and the caps on sessions and on each caller apply.")
    request_rate: str = setting("12000/minute", Rate(), "Requests from one caller.")
    heavy_rate: str = setting(
        "1200/minute", Rate(), "Of those: advice, reviews, searches, and long replays and verifications."
    )
    table_rate: str = setting("1000/hour", Rate(), "Of those: new sessions and rematches.")
    guest_rate: str = setting("60/hour", Rate(), "Of those: new guests.")
    max_sessions: int = count(50_000, "Sessions that have not ended, in all.")
    max_sessions_per_caller: int = count(500, "Sessions that one caller has opened and that have not ended.")
    max_bytes_per_caller: int = setting(
        16_000_000, click.IntRange(1, 10**15), "What one caller may add to the store in a day. A player gets a tenth."
    )
    max_streams: int = count(10_000, "Streams, long-polls and sockets on one worker.")
    max_streams_per_caller: int = count(500, "Streams, long-polls and sockets of one caller on one worker.")
    stall_seconds: float = seconds(30, "A caller that stops reading, or sending its body, is dropped after this long.")

    keepalive_seconds: int = setting(5, click.IntRange(1, 3600), "How long an idle connection is kept.")
    graceful_seconds: int = setting(25, click.IntRange(1, 3600), "How long requests may take to finish at shutdown.")
    metrics: bool = setting(True, bool, "Whether to serve /metrics.")
    log_level: str = setting("info", click.Choice(["info", "warning", "error"]), "At info, each request is logged.")
    log_format: str = setting(
        "auto", click.Choice(["auto", "json", "text"]), "auto is text at a terminal, or else JSON."
    )

    @property
    def connections(self) -> int:
        return self.max_streams + SPARE_CONNECTIONS

    @cached_property
    def all_apps(self) -> Mapping[str, App]:
        """Those of the file, and the house unless it is off. Everybody's tables are its own, so it has no lower cap."""
        house = App(HOUSE, guests=True, limits={"max_sessions_per_caller": self.max_sessions})
        return {**(self.apps or {}), **({HOUSE: house} if self.guests and not self.apps_only else {})}

    def app(self, name: str) -> App | None:
        return self.all_apps.get(name)


def options(*names: str) -> list[click.Parameter]:
    """Those settings, or else all, as command-line options."""
    return [_option(field) for field in dataclasses.fields(Settings) if field.name in names or not names]


def variables() -> list[str]:
    return [_variable(field) for field in dataclasses.fields(Settings)]


def _flag(field: "dataclasses.Field[Any]") -> str:
    return str(field.metadata["flag"] or field.name.replace("_", "-"))


def _variable(field: "dataclasses.Field[Any]") -> str:
    return f"DICEWRIGHT_{_flag(field).upper().replace('-', '_')}"


def _option(field: "dataclasses.Field[Any]") -> click.Option:
    flag, kind, also = _flag(field), field.metadata["kind"], field.metadata["also"]
    return click.Option(
        [f"--{flag}/--no-{flag}" if kind is bool else f"--{flag}", field.name],
        type=kind,
        default=field.default,
        multiple=isinstance(field.default, tuple),
        help=field.metadata["about"],
        envvar=[_variable(field), *also] if also else _variable(field),
        show_default=field.default not in (None, ()),
        show_envvar=True,
    )
