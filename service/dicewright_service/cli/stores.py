"""Choosing the store that a command's flags mean."""

import dataclasses
import os
import sqlite3
from pathlib import Path
from urllib.parse import urlsplit

import click
import platformdirs

from ..runtime import store_file
from ..runtime.setting_types import RedisUrl
from ..runtime.settings import Settings, options
from .terminal import printable


def store_options() -> list[click.Parameter]:
    return options("data", "redis", "redis_cluster", "wait_for_replicas")


def with_store(settings: Settings, *, must_exist: bool = False) -> Settings:
    """The settings with their Redis, or with a store on disk that is ready for use."""
    if settings.redis and settings.data:
        raise click.UsageError("--data and --redis (or their variables) name two stores. Give one.")
    redis = settings.redis or (None if settings.data else _hosts_redis())
    if settings.redis_cluster and not (redis or "").startswith(("redis:", "rediss:")):
        raise click.UsageError("--redis-cluster needs --redis, with the URL of one node.")
    if redis or not (settings.sessions or settings.data):
        return dataclasses.replace(settings, redis=redis)
    folder = Path(settings.data).expanduser().absolute() if settings.data else platformdirs.user_data_path("dicewright")
    try:
        if must_exist and not (folder / store_file.NAME).exists():
            raise click.UsageError(printable(f"there is no store in {folder}. Name one with --data or --redis."))
        store_file.prepare(folder)
    except (OSError, sqlite3.Error) as error:
        cause = (getattr(error, "strerror", None) or str(error)).rstrip(".")
        advice = "Give another folder with --data, or use --redis. `dicewright restore` fills either from a backup."
        raise click.ClickException(printable(f"cannot use the store in {folder}: {cause}. {advice}")) from None
    return dataclasses.replace(settings, data=str(folder))


def name_of(settings: Settings) -> str:
    """For people, so with no password."""
    if not settings.redis:
        return printable(str(settings.data))
    parts = urlsplit(settings.redis)
    return printable(f"Redis at {parts.netloc.rpartition('@')[2]}{parts.path}")


def _hosts_redis() -> str | None:
    try:
        return RedisUrl().read(url) if (url := os.environ.get("REDIS_URL")) else None
    except ValueError as error:
        raise click.UsageError(f"Invalid value for REDIS_URL: {error}") from None
