"""Every setting of `dicewright serve`. Each is a flag, and an environment variable of the same name."""

import dataclasses
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import click

from .signing import Key

T = TypeVar("T")

DAY = 24 * 60 * 60


class RedisUrl(click.ParamType[str]):
    name = "url"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        # The message must not repeat the URL, which may hold a password.
        try:
            parts = urlsplit(value)
            usable = parts.path if parts.scheme == "unix" else parts.hostname and parts.port != 0
        except ValueError:
            self.fail("its host or port cannot be read; percent-encode any odd character in the password", param, ctx)
        if parts.scheme not in ("redis", "rediss", "unix") or not usable:
            self.fail("it must look like redis://[:password@]host:6379/0, rediss://... or unix://...", param, ctx)
        return value


class Origin(click.ParamType[str]):
    name = "origin"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        scheme, _, host = value.partition("://")
        if not scheme or not host or "/" in host:
            self.fail(f"{value!r} is not an origin, such as https://example.com with no slash after it", param, ctx)
        return value


class PemKey(click.ParamType[Key]):
    """A PEM file's path, or the PEM itself."""

    name = "pem"

    def __init__(self, *, private: bool) -> None:
        self.private = private

    def split_envvar_value(self, rv: str) -> list[str]:
        return [part.strip() for part in rv.split(",") if part.strip()]

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> Key:
        try:
            key = Key.from_pem(value.encode() if "-----BEGIN" in value else Path(value).read_bytes())
        except OSError as error:
            self.fail(f"the file cannot be read: {error.strerror}", param, ctx)
        except ValueError as error:
            self.fail(f"it is {error}", param, ctx)
        if self.private and not key.private:
            self.fail("it is a public key, and signing needs the private one", param, ctx)
        return key


def setting(default: T, kind: Any, about: str, *, flag: str | None = None) -> T:
    return dataclasses.field(default=default, repr=False, metadata={"kind": kind, "about": about, "flag": flag})


def seconds(default: float, about: str) -> float:
    return setting(default, click.FloatRange(0.1, 3650 * DAY), about)


@dataclasses.dataclass(frozen=True, kw_only=True)
class Settings:
    host: str = setting("127.0.0.1", str, "The address to listen on.")
    port: int = setting(8000, click.IntRange(0, 65535), "The port to listen on.")
    workers: int = setting(1, click.IntRange(1, 256), "How many processes serve. Sessions need Redis for more than 1.")
    cors_origins: tuple[str, ...] = setting(
        (), Origin(), "An origin whose pages may call; repeat for more. By default any may.", flag="cors-origin"
    )
    tables: str | None = setting(None, click.Path(file_okay=False), "The folder of solved odds tables.")

    sessions: bool = setting(
        True, bool, "Whether to host sessions. Without them, any number of workers needs no Redis."
    )
    redis: str | None = setting(None, RedisUrl(), "Keep sessions in this Redis. Without it they end with the process.")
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
    heartbeat_seconds: float = seconds(15, "How often an idle stream is written to.")


def options() -> list[click.Parameter]:
    """The settings as command-line options."""
    return [_option(field) for field in dataclasses.fields(Settings)]


def _option(field: "dataclasses.Field[Any]") -> click.Option:
    flag = field.metadata["flag"] or field.name.replace("_", "-")
    kind = field.metadata["kind"]
    return click.Option(
        [f"--{flag}/--no-{flag}" if kind is bool else f"--{flag}", field.name],
        type=kind,
        default=field.default,
        multiple=isinstance(field.default, tuple),
        help=field.metadata["about"],
        envvar=f"DICEWRIGHT_{flag.upper().replace('-', '_')}",
        show_default=field.default not in (None, ()),
        show_envvar=True,
    )
