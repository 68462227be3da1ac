"""`dicewright admin`."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any, NamedTuple

import click
from marshmallow import ValidationError
from msgspec import to_builtins

from dicewright import RulesError
from dicewright.host import Document

from ..apps.erasing import Erasing
from ..apps.players import Players
from ..apps.service import AppService
from ..http.schemas.sessions import JoinRequest
from ..runtime.settings import Settings, options
from ..sessions import views
from ..sessions.errors import Damaged, NoSuchSession, Refused
from ..sessions.service import SessionService
from ..sessions.signer import NoSuchKey
from .stores import name_of, store_options, with_store
from .terminal import printable, say
from .using import using

# As a log line shows an id.
_SHORT_ID = re.compile("[0-9a-f]{8,31}")


class Admin(NamedTuple):
    sessions: SessionService
    erasing: Erasing
    players: Players

    def table(self, given: str) -> str:
        """A table's id, from the id, a link that holds it, or the start of an open table's."""
        text = given.strip().lower()
        if whole := re.search(r"\b[0-9a-f]{32}\b", text):
            return whole[0]
        if not _SHORT_ID.fullmatch(text):
            raise click.UsageError(
                "TABLE must be a table's id, a link to it, or the first 8 characters of an open one."
            )
        found = [id for id in self.sessions.stores.quotas.openers() if id.startswith(text)]
        if len(found) != 1:
            which = "more than one" if found else "no"
            raise click.ClickException(f"{which} open table has an id that begins with {text}. Give the whole id.")
        return found[0]


class Outcome(NamedTuple):
    document: Document
    lines: list[str]


class _Subcommand(click.Command):
    """With `--json` an error is JSON too, even one in the arguments."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _errors_shown(as_json="--json" in args):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _errors_shown(as_json=ctx.params["as_json"]):
            return super().invoke(ctx)


@contextmanager
def _errors_shown(*, as_json: bool) -> Iterator[None]:
    try:
        yield
    except click.ClickException as error:
        if not as_json:
            raise
        click.echo(json.dumps({"error": error.format_message()}, indent=2))
        raise click.exceptions.Exit(error.exit_code) from None


@click.group("admin")
def command() -> None:
    """Act on tables and users, while the service runs or not.

    Give each subcommand the store, the apps file and the signing key that the service has, by the same flags or
    variables. The APP of the service's own players is '~house'.
    """


def _subcommand(name: str) -> Callable[[Callable[..., Outcome]], click.Command]:
    shared = [*store_options(), *options("apps", "signing_key", "retired_keys", "keep_seconds")]
    json_flag = click.Option(["--json", "as_json"], is_flag=True, help="Print JSON, for an error too.")

    def declare(act: Callable[..., Outcome]) -> click.Command:
        @command.command(name, cls=_Subcommand, params=[*shared, json_flag])
        @wraps(act)
        def run(as_json: bool, **given: Any) -> None:
            flags = {it.name: given.pop(it.name) for it in shared if it.name}
            settings = with_store(Settings(**flags), must_exist=True)
            with using(settings, "use") as stores:
                sessions = SessionService(stores, settings, original_key_only=True)
                sessions.tick()
                apps = AppService(sessions)
                outcome = _explained(lambda: act(Admin(sessions, apps.erasing, apps.players), **given))
            if as_json:
                click.echo(json.dumps(outcome.document, indent=2))
            for line in () if as_json else outcome.lines:
                say(line)

        return run

    return declare


def _explained(act: Callable[[], Outcome]) -> Outcome:
    try:
        return act()
    except NoSuchSession:
        raise click.ClickException("there is no such table in this store; it may have expired.") from None
    except NoSuchKey:
        cause = "a table was opened with a signing key that this command lacks, and its players would refuse another"
        raise click.ClickException(f"{cause}. Give the service's --signing-key.") from None
    except (Refused, RulesError) as error:
        raise click.ClickException(printable(f"{error.detail}.")) from None


def _name(_: click.Context, __: click.Parameter, given: str | None) -> str | None:
    """By the rules of a player's own."""
    try:
        return JoinRequest().fields["name"].deserialize(given) if given else None
    except ValidationError as error:
        raise click.BadParameter(str(error.messages[0])) from None


@_subcommand("tables")
@click.option("--opener", help="Only those of this caller, as the list names it.")
def tables(admin: Admin, opener: str | None) -> Outcome:
    """List the open tables and who opened them, the latest to change first."""
    every = admin.sessions.stores.quotas.openers()
    openers = {id: name for id, name in every.items() if opener in (None, name)}
    if every and not openers:
        busiest = ", ".join(name for name, _ in Counter(every.values()).most_common(5))
        raise click.ClickException(printable(f"no open table is {opener}'s. Those with the most are {busiest}."))
    found = sorted(_open_tables(admin.sessions, openers), key=lambda table: table["updated_at"], reverse=True)
    return Outcome(
        {"tables": found}, list(map(_line, found)) or [f"No table is open in {name_of(admin.sessions.settings)}."]
    )


def _open_tables(sessions: SessionService, openers: dict[str, str]) -> Iterator[Document]:
    for id, opener in openers.items():
        with suppress(NoSuchSession, Damaged):
            if not (table := sessions.repository.load(id)).result:
                yield views.present(
                    id=id,
                    status=table.status,
                    game=table.state.game.id,
                    opener=opener,
                    app=table.owner and table.owner.app,
                    moves_made=table.state.moves_made,
                    updated_at=views.timestamp(table.active_at),
                    seats=to_builtins(views.seats(table)),
                )


def _line(table: Document) -> str:
    """Names are quoted, so that none can pass for a column or for another seat."""
    names = (f"{it['seat']}:{_quoted(it['name'])}" for it in table["seats"] if "name" in it)
    facts = f"{table['id']}  {table['status']:7}  {table['updated_at'][:19]}Z  {table['opener']:15}  {table['game']}"
    return f"{facts}  {' '.join(names)}".rstrip()


@_subcommand("players")
@click.argument("text", default="")
@click.option("--app", help="Only those of this app. The service's own is '~house'.")
def players(admin: Admin, text: str, app: str | None) -> Outcome:
    """List the players whose name or user holds TEXT, or all of them."""
    found = [
        views.present(app=it.app, user=it.user, name=it.name, expires_at=views.timestamp(it.forgotten_at))
        for it in admin.players.search(app, text)
    ]
    lines = [f"{it['app']:15}  {_quoted(it['user'])}  {_quoted(it['name']) if 'name' in it else ''}" for it in found]
    nobody = f"There is no such player in {name_of(admin.sessions.settings)}."
    return Outcome({"players": found}, [line.rstrip() for line in lines] or [nobody])


@_subcommand("end")
@click.argument("table")
def end(admin: Admin, table: str) -> Outcome:
    """End a table, as abandoned. Its seed is revealed, and its players' proofs hold."""
    ended = admin.erasing.end(admin.table(table))
    return Outcome({"ended": ended.id, "result": ended.result}, [f"Ended table {ended.id}."])


@_subcommand("rename-seat")
@click.argument("table")
@click.argument("seat", type=click.IntRange(0))
@click.argument("name", required=False, callback=_name)
def rename_seat(admin: Admin, table: str, seat: int, name: str | None) -> Outcome:
    """Replace a seat's name in all that a table shows. With no NAME, remove it. The first seat is 0."""
    admin.erasing.rename_seat(id := admin.table(table), seat, name)
    lines = [f"Seat {seat} of table {id} {_is_called(name)}."]
    if admin.sessions.repository.load(id).seats[seat].user:
        lines.append("That seat is an app's user's. Their boards and other tables keep the old name until rename-user.")
    return Outcome(views.present(table=id, seat=seat, name=name), lines)


@_subcommand("rename-user")
@click.argument("app")
@click.argument("user")
@click.argument("name", required=False, callback=_name)
def rename_user(admin: Admin, app: str, user: str, name: str | None) -> Outcome:
    """Replace the name of a user or a guest at every table and on every board. With no NAME, remove it."""
    found, words = _found(app, user, admin.players.has(app, user), *admin.players.rename(app, user, name))
    return Outcome(found | views.present(name=name), [f"The user {_is_called(name)} {words}."])


@_subcommand("erase-table")
@click.argument("table")
def erase_table(admin: Admin, table: str) -> Outcome:
    """Delete a table for good, with its transcript and any score that rests on that. If it is open, it ends first."""
    admin.erasing.erase_table(id := admin.table(table))
    admin.sessions.stores.expire()
    return Outcome({"erased": id}, [f"Erased table {id}."])


@_subcommand("erase-user")
@click.argument("app")
@click.argument("user")
def erase_user(admin: Admin, app: str, user: str) -> Outcome:
    """Take a user or a guest off every board and list, and their name out of every table. Their token stops working."""
    found, words = _found(app, user, admin.players.has(app, user), *admin.players.forget(app, user))
    return Outcome(found, [f"Erased the user {words}."])


def _found(app: str, user: str, is_player: bool, tables: int, boards: int) -> tuple[Document, str]:
    if not (is_player or tables or boards):
        raise click.ClickException(
            printable(f"the store has no table and no record of a user {user!r} in an app {app!r}.")
        )
    words = f"at {tables} table{'s' * (tables != 1)} and on {boards} board{'s' * (boards != 1)}"
    return {"app": app, "user": user, "tables": tables, "boards": boards}, words


def _is_called(name: str | None) -> str:
    return f"is now called {_quoted(name)}" if name else "now has no name"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
