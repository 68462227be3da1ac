"""The commands that put each kind of row into Redis. A row that comes again replaces the first."""

from collections.abc import Iterator
from typing import Any

from .. import alarms, boards, lists, players, quotas, reservations, rows, sessions, webhooks

Commands = Iterator[tuple[Any, ...]]


def commands_for(row: rows.Row) -> Commands:
    for commands in (_of_a_session, _of_an_app, _of_a_board, _of_the_rest):
        yield from commands(row)


def _of_a_session(row: rows.Row) -> Commands:
    match row:
        case rows.Update(session, number, body):
            yield from _append(sessions.keys_of(session)[1], number, body)
        case rows.Answer(session, name, None, value):
            yield "HSET", sessions.keys_of(session)[2], name, value
        case rows.Answer(session, name, _, value):
            yield "RPUSH", sessions.keys_of(session)[3], name, value
        case rows.Outbox(session, _, entry):
            yield "RPUSH", sessions.keys_of(session)[4], entry  # twice is applied twice, which is harmless
        case rows.Session(id, revision, _, keep_until, answers_until, record):
            keys = sessions.keys_of(id)
            yield "HSET", keys[0], "revision", revision, "record", record
            if keep_until is not None:
                expiries = f"{keep_until * 1000:.0f},{(answers_until or 0) * 1000:.0f}"
                yield "EVAL", sessions.EXPIRE.source, len(keys), *keys, expiries


def _of_an_app(row: rows.Row) -> Commands:
    match row:
        case rows.LastWebhook(app, session, number, expires_at):
            yield "SET", webhooks.last_key(app, session), number, "PXAT", round(expires_at * 1000)
        case rows.Webhook(app, session, number, body):
            name = webhooks.name_of(webhooks.Webhook(session, number, body))
            yield "HSET", webhooks.keys_of(app)[0], name, body
            yield "ZADD", webhooks.keys_of(app)[1], 0, name
        case rows.Queue(app, session, due_at, failures):
            yield "ZADD", webhooks.keys_of(app)[2], due_at, session
            yield "HSET", webhooks.keys_of(app)[3], session, failures
            yield from (("EXPIRE", key, webhooks.KEPT_SECONDS) for key in webhooks.keys_of(app))
        case rows.Listing(app, session, version, expires_at, members):
            yield "HSET", lists.keys_of(app)[1], session, f"{version} {members}"
            yield "ZADD", lists.keys_of(app)[2], expires_at, session
        case rows.Member(app, member):
            yield "ZADD", lists.keys_of(app)[0], 0, member
        case rows.Forgotten(app, user, at):
            yield "ZADD", lists.keys_of(app)[3], at, user


def _of_a_board(row: rows.Row) -> Commands:
    match row:
        case rows.Board(app, name, id, definition):
            yield "HSET", boards.boards_key(app), name, id.encode() + definition
        case rows.Record(board, user, place, record):
            keys = [boards.key_of(board, part) for part in ("records", "places", "order")]
            yield "EVAL", boards.PUT_RECORD.source, len(keys), *keys, user, record, place or ""
        case rows.Transcript(session, board, transcript):
            yield "HSET", boards.TRANSCRIPTS, session, transcript
            yield "SADD", boards.key_of(board, "sessions"), session


def _of_the_rest(row: rows.Row) -> Commands:
    match row:
        case rows.Player(id, due_at, record):
            yield "HSET", players.RECORDS, id, record
            yield ("ZREM", players.DUE, id) if due_at is None else ("ZADD", players.DUE, due_at, id)
        case rows.Opener(session, caller):
            yield "EVAL", quotas.ADMIT.source, 2, quotas.CALLERS, quotas.COUNTS, session, caller, "", ""
        case rows.Account(name, expires_at):
            yield "ZADD", quotas.ACCOUNTS, expires_at, name
        case rows.Alarm(kind, name, at):
            yield "ZADD", alarms.key_of(kind), at, name
        case rows.Reservation(name, value, expires_at):
            yield "SET", reservations.PREFIX + name, value, *(("PXAT", round(expires_at * 1000)) if expires_at else ())


def _append(key: str, number: int, entry: bytes) -> Commands:
    if number == 1:
        yield "DEL", key
    yield "RPUSH", key, entry
