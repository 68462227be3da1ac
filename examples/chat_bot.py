"""A chat bot that holds no connection and no database. It runs a week's Dice Pool record board in each channel,
and rolls dice from one tray for each user, as they would type them for Roll20, Avrae, Foundry or Dice Maiden.

It is two HTTP handlers. The chat posts each message to /chat, and shows the `text` of the answer:

    {"id": "m-1", "sent_at": 1767225600, "channel": "C1", "user": "u-17", "name": "Ada", "text": "!play"}

Dicewright posts webhooks to /dice, and the bot passes their news on to the chat. Run it with
`flask --app examples/chat_bot.py run --port 8701`, and these variables:

    DICE_URL, DICE_APP      the service, and the bot's name in its apps file
    DICE_KEY, DICE_SECRET   from that entry's `keys` and `webhook_secrets`
    CHAT_TOKEN              what the chat and the bot show each other, as `Authorization: Bearer TOKEN`
    CHAT_URL                where to post news. Without it, news is printed
    MOVE_SECONDS            how long a player may think. The default is an hour
    DICE_DIALECT            whose meanings to take where dice tools differ, such as avrae. Without it, the bot asks
"""

import hmac
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import NamedTuple
from urllib.parse import quote

import httpx
from flask import Flask, abort, request

import dicewright_client as api
from dicewright.host import shows_nothing
from dicewright_client.documents import Action, BoardEntry, NotationChoice, SessionSummary, View, WebhookData

URL, APP, KEY, SECRET = (os.environ[f"DICE_{name}"] for name in ("URL", "APP", "KEY", "SECRET"))
CHAT_AUTHORIZATION = f"Bearer {os.environ['CHAT_TOKEN']}"
CLOCK = {"seconds": int(os.environ.get("MOVE_SECONDS", 3600)), "on_timeout": "resign"}
TRIES = 3
HELP = "Say !play, !throw [FACES], !bank, !quit or !board. For other dice, !roll 1d20+5 adv [LABEL] and !reveal."
DIALECTS = ("roll20", "avrae", "foundry", "dice-maiden", "dicewright")
STAND_IN = "Somebody"  # for a name with nothing visible in it, which the service refuses
MOST_ROLLS = 10  # for one message
LONGEST_LINE = 300
MOST_OVERTAKING = 50  # rolls that may come between a message and its repeat

app = Flask(__name__)
dice = api.AppClient(URL, api_key=KEY, patience=2)


class Message(NamedTuple):
    id: str
    sent_at: float
    channel: str
    user: str
    name: str
    text: str

    @property
    def words(self) -> list[str]:
        return self.text.split()[1:]

    @property
    def monday(self) -> datetime:
        day = datetime.fromtimestamp(self.sent_at, UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        return day - timedelta(days=day.weekday())

    @property
    def board(self) -> str:
        return f"{self.channel} {self.monday:%G-W%V}"


def once(*parts: str) -> str:
    """An idempotency key, so that a message which comes twice is carried out once. Nobody else can work it out."""
    return hmac.new(KEY.encode(), json.dumps(parts).encode(), "sha256").hexdigest()


def link(*parts: str) -> str:
    return f"{URL}/#/{'/'.join(quote(part, safe='') for part in parts)}"


def leaders(board: str) -> list[BoardEntry]:
    with suppress(api.NotFound):
        return [entry for entry in dice.get_board(board, limit=5)["entries"] if "score" in entry]
    return []


def open_game(message: Message) -> SessionSummary | None:
    """A message that comes again late must not touch a game that was asked for after it."""
    tables = islice(dice.sessions(user=message.user, tag=f"channel {message.channel}"), TRIES)
    unfinished = (table for table in tables if table["status"] != "finished")
    return next((table for table in unfinished if float(table["metadata"]["asked_at"]) <= message.sent_at), None)


def act(message: Message, table: SessionSummary, action: Action) -> View:
    key = once(message.id)
    return dice.act_for(table["id"], message.user, action, moves_made=table["moves_made"], idempotency_key=key)


def play(message: Message) -> str:
    table = open_game(message)
    if table and table["status"] == "playing":
        return f"You have a game going: {link('watch', table['id'])}"
    id = table["id"] if table else new_game(message)
    dice.join_for(id, message.user, idempotency_key=once(id))
    return f"Your game is at {link('watch', id)}"


def new_game(message: Message) -> str:
    closes_at = (message.monday + timedelta(weeks=1)).isoformat()
    rules = {"game": "pool-challenge", "free_options": ["record"], "max_games_per_user": TRIES, "closes_at": closes_at}
    dice.put_board(message.board, {**rules, "public": True})
    return dice.create_session(
        "pool-challenge",
        options={"record": max((entry["score"] for entry in leaders(message.board)), default=0)},
        clock=CLOCK,
        board=message.board,
        reserved=[{"seat": 0, "user": message.user, "name": message.name[:40]}],
        tag=f"channel {message.channel}",
        metadata={"channel": message.channel, "asked_at": str(message.sent_at)},
        start_seconds=600,
        idempotency_key=once(message.id),
    )["id"]


def move(message: Message, action: Action) -> str:
    if not (table := open_game(message)):
        return "You have no game going. Say !play."
    view = act(message, table, action)
    advice = [] if "result" in view else ["Now !bank, or !throw the faces that you want again."]
    # The answer is this seat's view, and the whole channel reads ours. In a game with secrets, those must stay out.
    return " ".join([event["named_text"] for event in view["events"] if not event.get("seen_by")] + advice)


def throw(message: Message) -> str:
    if not all(word in list("23456") for word in message.words):
        return "Name the faces to throw again, as in !throw 2 2 3."
    faces = [int(word) for word in message.words]
    return move(message, {"type": "reroll", "faces": faces} if faces else {"type": "roll"})


def give_up(message: Message) -> str:
    if not (table := open_game(message)):
        return "You have no game going."
    dice.resign_for(table["id"], message.user, idempotency_key=once(message.id))
    return "That was one of your tries."


def show_board(message: Message) -> str:
    lines = [f"{entry['rank']}. {entry['name']}: {entry['score']}" for entry in leaders(message.board)]
    if not lines:
        return "Nobody has a score this week. Say !play."
    return "\n".join([*lines, f"Check any record at {link('board', APP, message.board)}"])


def last_tray(user: str, status: str | None = None) -> SessionSummary | None:
    trays = dice.list_sessions(user=user, tag="tray", limit=2)["sessions"]
    return next((tray for tray in trays if status in (None, tray["status"])), None)


def tray_of(user: str) -> tuple[str, int]:
    """The id and moves of the user's one tray, in every channel. With a second, they could pick the roll to show."""
    last = last_tray(user)
    if last and last["status"] == "playing":
        return last["id"], last["moves_made"]
    if last and last["status"] == "waiting":
        id = last["id"]
    else:  # with a key that follows from the tray before, two messages at once open the same one
        key = once("tray", user, last["id"] if last else "")
        id = dice.create_session("tray", tag="tray", reserved=[{"seat": 0, "user": user}], idempotency_key=key)["id"]
    dice.join_for(id, user, idempotency_key=once(id))
    return id, dice.get_session(id)["state"]["moves_made"]


def roll(message: Message) -> str:
    """A dialect's name may come first, as in `!roll roll20 2d6ro<2`."""
    text, dialect = "".join(message.text.split(maxsplit=1)[1:]), os.environ.get("DICE_DIALECT") or None
    if text and (first := message.words[0].lower().removesuffix(":")) in DIALECTS:
        text, dialect = text[len(message.words[0]) :].strip(), first
        if not text:
            return f"Put the roll after the tool's name, as in !roll {dialect} 4d6k3."
    try:
        meant = dice.notation(text if text.partition("#")[0] else f"1d20 {text}", dialect)
    except api.AmbiguousNotation as error:
        choices = [f"{choice['reading']}\n{command_for(choice, text)}" for choice in error.choices]
        return "\n".join([f"That {error.errors[0]['detail']}. Send the command under what you mean.", *choices])
    if len(meant["rolls"]) > MOST_ROLLS:
        return f"Sorry: I make {MOST_ROLLS} rolls at most for one message."
    keys = [once(message.id, str(at)) if at else once(message.id) for at in range(len(meant["rolls"]))]
    lines = [roll_once(message, action, key) for action, key in zip(meant["rolls"], keys, strict=True)]
    return "\n".join([meant["reading"], *lines])


def command_for(choice: NotationChoice, text: str) -> str:
    """On one line, so that it can be copied, and so that no part of the user's text can pass for a roll."""
    parted = re.sub(r"(?i)\n(?! *[-+*])(?=.*d[0-9%])", "; ", choice.get("text", text))  # a line of dice is a roll
    return " ".join(["!roll", *choice["dialects"][:1], *parted.split()])


def roll_once(message: Message, action: Action, key: str) -> str:
    while True:
        if ended := last_tray(message.user, "finished"):  # a message that comes again after !reveal must not roll again
            with suppress(api.SessionOver):
                return roll_in(ended["id"], ended["moves_made"], message, action, key)
        with suppress(api.StaleMove, api.SessionOver):  # another of the user's messages got in first
            return roll_in(*tray_of(message.user), message, action, key)


def roll_in(id: str, made: int, message: Message, action: Action, key: str) -> str:
    """A message that comes again gets its first roll, which the service recalls only for the same `moves_made`."""
    for before in islice(range(made, -1, -1), MOST_OVERTAKING):
        with suppress(api.IdempotencyKeyReused):
            event = dice.act_for(id, message.user, action, moves_made=before, idempotency_key=key)["events"][0]
            line = event["line"] if len(event["line"]) <= LONGEST_LINE else f"{action['notation']} = {event['total']}"
            # The label goes last, where it cannot pass for the roll or its link.
            shown = "".join(filter(str.isprintable, action.get("label", "")))
            return f"{message.name} rolls {line}. {link('roll', id, str(before + 1))}{shown and f' ({shown})'}"
    return f"I have rolled that already: {link('watch', id)}"


def reveal(message: Message) -> str:
    tray = last_tray(message.user)
    if not tray or tray["status"] != "playing":
        return "You have no tray open."
    act(message, tray, {"type": "end"})
    return f"{message.name}'s tray has ended, so anybody can now check its dice: {link('watch', tray['id'])}"


COMMANDS = {
    "!help": lambda _: HELP,
    "!play": play,
    "!throw": throw,
    "!bank": lambda message: move(message, {"type": "bank"}),
    "!quit": give_up,
    "!board": show_board,
    "!roll": roll,
    "!reveal": reveal,
}


@app.post("/chat")
def hear_the_chat() -> dict[str, str]:
    if not hmac.compare_digest(request.headers.get("Authorization", "").encode(), CHAT_AUTHORIZATION.encode()):
        abort(401)
    message = Message(*(request.json[name] for name in Message._fields))
    if shows_nothing(message.name[:40]):
        message = message._replace(name=STAND_IN)
    command = COMMANDS.get(next(iter(message.text.lower().split()), ""))
    try:
        return {"text": command(message)} if command else {}
    except api.IdempotencyKeyReused:
        return {"text": "I have done that already."}
    except api.NoGamesLeft:
        return {"text": f"You have had your {TRIES} tries this week."}
    except api.DicewrightError as error:
        if isinstance(error, api.ServiceError) and error.status in (404, 409, 422):
            return {"text": f"Sorry: {error.errors[0]['detail'] if error.errors else error.detail}."}
        app.logger.warning("the service failed: %s", error)
        abort(503)  # so that the chat sends the message again


def news(type: str, table: WebhookData) -> Iterator[str]:
    name, record = table["seats"][0]["name"], table["options"]["record"]
    if type == "session.turn":
        yield f"{name}, the score to beat is {record}. Say !throw."
    elif type == "session.finished" and table["result"]["reason"] != "finished":
        yield f"{name}'s game sets no score: {table['result']['reason']}."
    elif type == "session.finished":
        yield f"{name} scores {table['result']['scores'][0]}."
        # The board is up to date by the time a webhook is sent.
        if [entry["session"] for entry in leaders(table["board"])[:1]] == [table["id"]]:
            yield f"That is this week's record: {link('board', APP, table['board'])}"


@app.post("/dice")
def hear_the_service() -> tuple[str, int]:
    """Any failure here is a 500, and the service then sends the webhook again."""
    try:
        webhook = api.verify_webhook(request.get_data(), request.headers, SECRET)
    except api.BadWebhook:
        abort(401)
    table = webhook["data"]
    if (channel := table.get("metadata", {}).get("channel")) and (text := " ".join(news(webhook["type"], table))):
        # With the webhook's id, the chat can drop a repeat.
        post = {"id": request.headers["webhook-id"], "channel": channel, "text": text}
        if url := os.environ.get("CHAT_URL"):
            httpx.post(url, json=post, headers={"Authorization": CHAT_AUTHORIZATION}).raise_for_status()
        else:
            print(json.dumps(post), flush=True)
    return "", 204
