"""The apps file: each app's keys, webhook and limits. No message repeats a value, which might be a secret."""

import re
import tomllib
from base64 import b64decode
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from dicewright.host import quote, unknown

from .setting_types import ApiKey, Kind, Rate

SECRET_PREFIX = "whsec_"
SECRET_BYTES = range(24, 65)  # as Standard Webhooks asks
MOST_COUNT = 10**15
# The limits that an app may have of its own: each one's key in the file, by the setting that it replaces.
LIMITS = {
    "request_rate": "request_rate",
    "heavy_rate": "heavy_rate",
    "table_rate": "table_rate",
    "max_sessions_per_caller": "max_sessions",
    "max_bytes_per_caller": "max_bytes",
    "max_streams_per_caller": "max_streams",
}
# The service itself, as an app. No name in the file can have a tilde.
HOUSE = "~house"

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")


@dataclass(frozen=True)
class App:
    name: str  # safe in a Redis key, a URL and a log
    keys: tuple[str, ...] = field(default=(), repr=False)
    webhook_url: str | None = field(default=None, repr=False)
    webhook_secrets: tuple[str, ...] = field(default=(), repr=False)
    max_boards: int = 1000
    max_webhooks: int = 20_000
    guests: bool = False  # whether anybody may become one of its players, with no key
    limits: Mapping[str, int | str] = field(default_factory=dict, compare=False)  # by the name of the setting


class Apps(Kind[Mapping[str, App]]):
    """A TOML file's path, or the TOML itself."""

    name = "toml"

    def read(self, text: str) -> Mapping[str, App]:
        try:
            is_toml = "\n" in text or re.search(r"=\s*[\[{]", text)
            return read_apps(tomllib.loads(text if is_toml else Path(text).read_text("utf-8-sig")))
        except OSError as error:
            raise ValueError(f"the file cannot be read: {error.strerror}") from None
        except UnicodeDecodeError:
            raise ValueError("the file is not in UTF-8, as TOML must be") from None
        except tomllib.TOMLDecodeError as error:
            raise ValueError(f"it is not TOML: {error}") from None


def read_apps(document: dict[str, Any]) -> dict[str, App]:
    """Raises `ValueError`, naming the key that is wrong."""
    entries = document.pop("apps", {})
    for key in document:
        raise ValueError(f"unknown key {quote(key)}; each app is a table such as [apps.chat]")
    if not isinstance(entries, dict):
        raise ValueError("apps: must hold a table for each app, such as [apps.chat]")
    apps = {name: _app(name, entry) for name, entry in entries.items()}
    owners: dict[str, str] = {}
    for app in apps.values():
        for key in app.keys:
            if owners.setdefault(key, app.name) != app.name:
                raise ValueError(f"apps.{app.name}.keys: has a key of apps.{owners[key]}")
    return apps


def read_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise ValueError(f"an app's name is 1 to 40 ASCII letters, digits, - and _, and {quote(name)} is not")
    return name


def read_url(value: object) -> str:
    try:
        parts = urlsplit(value) if isinstance(value, str) and re.fullmatch(r"[!-~]+", value) else None
        if parts and parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return str(value)
    except ValueError:
        pass
    raise ValueError("must look like https://bot.example/dice, in ASCII with no space")


def _app(name: str, entry: object) -> App:
    where = f"apps.{read_name(name)}"
    if not isinstance(entry, dict):
        raise ValueError(f"{where}: must be a table, such as [apps.chat]")
    values = {}
    for key, value in entry.items():
        if key not in _READERS:
            raise ValueError(f"{where}: {unknown('key', key, _READERS)}")
        try:
            values[key] = _READERS[key](value)
        except ValueError as error:
            raise ValueError(f"{where}.{key}: {error}") from None
    if not values.get("keys"):
        raise ValueError(f"{where}.keys: must have a key; `dicewright new-app` makes one")
    if "webhook_url" in values and not values.get("webhook_secrets"):
        raise ValueError(f"{where}.webhook_secrets: must have a secret, since there is a webhook_url")
    limits = {setting: values.pop(key) for setting, key in LIMITS.items() if key in values}
    return App(name, limits=limits, **values)


def _texts(read: Callable[[str], str]) -> Callable[[object], tuple[str, ...]]:
    def read_all(value: object) -> tuple[str, ...]:
        if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
            raise ValueError('must be a list of text, such as ["..."]')
        return tuple(map(read, value))

    return read_all


def _secret(text: str) -> str:
    try:
        secret = b64decode(text.removeprefix(SECRET_PREFIX), validate=True)
    except ValueError:
        secret = b""
    if not text.startswith(SECRET_PREFIX) or len(secret) not in SECRET_BYTES:
        raise ValueError(f"a secret is {SECRET_PREFIX} and then 24 to 64 bytes in base64")
    return text


def _count(value: object) -> int:
    if type(value) is not int or not 1 <= value <= MOST_COUNT:
        raise ValueError(f"must be a whole number from 1 to {MOST_COUNT:,}")
    return value


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("must be true or false, with no quotes")
    return value


def _rate(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError('must be a rate, such as "600/minute"')
    return Rate().read(value)


_READERS: dict[str, Callable[[object], Any]] = {
    "keys": _texts(ApiKey().read),
    "webhook_url": read_url,
    "webhook_secrets": _texts(_secret),
    "max_boards": _count,
    "max_webhooks": _count,
    "guests": _flag,
    **{key: _rate if key.endswith("_rate") else _count for key in LIMITS.values()},
}
