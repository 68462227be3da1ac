"""The kinds of value that settings take. No message repeats a value that might be a secret."""

from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import click
import limits

from .keys import Key

T = TypeVar("T")

LEAST_API_KEY_LENGTH = 16


class _Kind(click.ParamType[T]):
    def read(self, text: str) -> T:
        """Raises `ValueError`, saying what is wrong."""
        raise NotImplementedError

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> T:
        try:
            return self.read(value)
        except ValueError as error:
            self.fail(str(error), param, ctx)

    def split_envvar_value(self, rv: str) -> list[str]:
        return [part.strip() for part in rv.split(",") if part.strip()]


class RedisUrl(_Kind[str]):
    name = "url"

    def read(self, text: str) -> str:
        try:
            parts = urlsplit(text)
            usable = parts.path if parts.scheme == "unix" else parts.port != 0 and parts.hostname
        except ValueError:
            usable = None
        if not usable or parts.scheme not in ("redis", "rediss", "unix"):
            forms = "redis://[:password@]host:6379/0, rediss://... or unix://..."
            raise ValueError(f"it must look like {forms}, with the password percent-encoded")
        return text


class Origin(_Kind[str]):
    name = "origin"

    def read(self, text: str) -> str:
        scheme, _, host = text.partition("://")
        if not scheme or not host or "/" in host:
            raise ValueError(f"{text!r} is not an origin, such as https://example.com with no slash after it")
        return text


class Network(_Kind[IPv4Network | IPv6Network]):
    name = "cidr"

    def read(self, text: str) -> IPv4Network | IPv6Network:
        return ip_network(text, strict=False)


class Rate(_Kind[str]):
    name = "rate"

    def read(self, text: str) -> str:
        try:
            (rate,) = limits.parse_many(text)
        except ValueError:
            rate = None
        if not rate or rate.amount < 1:
            raise ValueError(f"{text!r} is not a rate, such as 600/minute")
        return text


class ApiKey(_Kind[str]):
    name = "key"

    def read(self, text: str) -> str:
        if len(text) < LEAST_API_KEY_LENGTH or not all("!" <= letter <= "~" for letter in text):
            raise ValueError(f"a key is at least {LEAST_API_KEY_LENGTH} characters of ASCII, with no space")
        return text


class PemKey(_Kind[Key]):
    """A PEM file's path, or the PEM itself."""

    name = "pem"

    def __init__(self, *, private: bool) -> None:
        self.private = private

    def read(self, text: str) -> Key:
        try:
            key = Key.from_pem(text.encode() if "-----BEGIN" in text else Path(text).read_bytes())
        except OSError as error:
            raise ValueError(f"the file cannot be read: {error.strerror}") from None
        if self.private and not key.private:
            raise ValueError("it is a public key, and signing needs the private one")
        return key
