"""Reading a session's views and updates. A seat keeps nothing from one that is malformed."""

from typing import Any, NamedTuple

from .._actions import read_action
from .._dice import MOST_DICE
from .._documents import MOST_SEATS, MOVE_LIMIT, PARTIAL_FORMAT, STATE_FORMAT, Document, Lock, Result
from .._fields import Fields, PartialFields
from .._game import Game
from .._secrets import read_marks
from .._seeds import read_player_seeds, read_seed
from .._setup import read_format
from .._transcripts import read_move, read_result
from .facts import Seats, read_seats
from .locks import read_lock
from .reading import MOST_ENTRIES
from .sightings import read_event, read_seen_as
from .ticket import copy_of, present

_STATUSES = ("waiting", "playing", "finished")


class Moment(NamedTuple):
    """How a table stood at one version."""

    version: int
    moves_made: int
    status: str
    to_move: int | None
    result: Result | None


class Update(NamedTuple):
    moment: Moment
    seat: int | None
    move: Document | None  # as a ticket keeps it
    rolls: list[Document]
    events: list[Document]
    lock: Lock | None

    def announces(self, type: str) -> bool:
        """Whether the table has an event of that type. Those of a move are the game's, which may use any word."""
        return not self.move and any(event.get("type") == type for event in self.events)


class View(NamedTuple):
    document: Document
    moment: Moment
    updates: list[Update]
    rolls: list[Document]
    events: list[Document]
    seats: Seats
    resigned: list[bool]
    standings: list[object]  # wherever it has them; an update that the first release stored has none
    seed: str | None
    player_seeds: list[str]
    lock: Lock | None
    waiting_for: tuple[int, ...]
    seen_as: str | None  # whose view it is, if the game hides and is not over
    position: Any  # as the game reads it, if that is known and is being played

    @property
    def moments(self) -> list[Moment]:
        return [*(update.moment for update in self.updates), self.moment]

    @property
    def out(self) -> list[int]:
        return [seat for seat, resigned in enumerate(self.resigned) if resigned]

    @property
    def state(self) -> Document:
        state: Document = self.document["state"]
        return state

    def has_seed_of(self, ticket: Document) -> bool:
        return self.seats.seeds[ticket["seat"] : ticket["seat"] + 1] == [ticket["player_seed"]]


def read_view(document: object, game: Game[Any] | None, *, lockstep: bool, hidden: bool) -> View:
    """With the `game`, it refuses any move or position that a proof's reader would."""
    Fields(document)
    fields = Fields(copy_of(document))  # since the app may go on to change its own
    state = fields.object("state")
    is_partial = read_format(state, PARTIAL_FORMAT if hidden else STATE_FORMAT) == PARTIAL_FORMAT
    seen_as = read_seen_as(state) if hidden else None
    state.require(is_partial == bool(seen_as), "seen_as", f"must be there just when the format is {PARTIAL_FORMAT}")
    shown = (PartialFields if is_partial else Fields)(state._document, state._pointer).object("position")
    fields.list("legal_moves")
    made = state.integer("moves_made", 0, MOVE_LIMIT)
    moment = _read_moment(fields, made)
    position = None
    if game and moment.status == "playing":
        shown.only(game.start()._fields)
        position = game.read(shown, made)

    seats = list(fields.objects("seats", MOST_SEATS))

    def lock_in(holder: Fields) -> Lock | None:
        if not (lockstep and holder.has("lock")):
            return None
        holder.object("lock").integer("move", made + 1, made + 1)
        return read_lock(holder.object("lock"), game, len(seats))

    lock = lock_in(fields)

    # Counted back from the view, the updates' numbers must leave no gap.
    updates: list[Update] = []
    listed = list(fields.objects("updates", MOST_ENTRIES))
    for update in reversed(listed):
        due = moment.version - len(updates)
        update.integer("version", due, due)
        move = _shown_move(update, rolls := _rolls(update, hidden), game, lockstep)
        update.require(move is None or move["move"] == made, "move", f"must be {made}")
        seat = update.integer("seat") if update.has("seat") else None
        updates.append(Update(_read_moment(update, made), seat, move, rolls, _events(update, hidden), lock_in(update)))
        made -= move is not None

    return View(
        document=dict(fields._document),
        moment=moment,
        updates=updates[::-1],
        rolls=_rolls(fields, hidden),
        events=_events(fields, hidden),
        seats=read_seats(fields),
        resigned=[seat.has("resigned") and seat.boolean("resigned") for seat in seats],
        standings=[holder._get("standings") for holder in (*listed, fields) if holder.has("standings")],
        seed=read_seed(state, "seed") if state.has("seed") else None,
        player_seeds=list(read_player_seeds(state, MOST_SEATS)),
        lock=lock,
        waiting_for=fields.object("lock").integers("waiting_for", most=MOST_SEATS) if lock else (),
        seen_as=seen_as,
        position=position,
    )


def read_streamed(
    update: Fields, game: Game[Any] | None, *, lockstep: bool, hidden: bool
) -> tuple[Document | None, list[Document]]:
    """Its move, if it has one, and the events that a seat keeps with it."""
    return _shown_move(update, _rolls(update, hidden), game, lockstep), _events(update, hidden) if hidden else []


def _shown_move(update: Fields, rolls: list[Document], game: Game[Any] | None, lockstep: bool) -> Document | None:
    """Without the `game`, the action is kept as it came, since it may have fields that these rules do not."""
    # Dice with no move's number would be shown to a player, and never be checked.
    if not (rolls or update.has("move") or update.has("action") or update.has("auto")):
        return None
    move = {"move": update.integer("move", 1, MOVE_LIMIT), "seat": update.integer("seat")}
    action = update.object("action")
    action.text("type", [kind.type for kind in game.actions] if game else None)
    if game:
        read_action(action._document, action._pointer, game)
    if lockstep:
        # A lock has the hash of the moves before it, so each must be one that these rules can write down.
        return {**move, **read_move(Fields({**update._document, "rolls": rolls}, update._pointer), game)}
    auto = update.has("auto") and update.boolean("auto")
    return present({**move, "action": present(action._document), "rolls": rolls, "auto": auto or None})


def _read_moment(fields: Fields, made: int) -> Moment:
    version, status = fields.integer("version", 0), fields.text("status", _STATUSES)
    to_move = fields.integer("to_move") if fields.has("to_move") else None
    return Moment(version, made, status, to_move, _result(fields.object("result")) if fields.has("result") else None)


def _result(fields: Fields) -> Result:
    """Without the fields that a later service may add."""
    known = {name: fields._document.get(name) for name in ("winners", "scores", "reason", "seat")}
    return read_result(Fields(known, fields._pointer))


def _rolls(fields: Fields, hidden: bool) -> list[Document]:
    return [
        {"sides": roll.integer("sides"), "face": roll.integer("face"), **(read_marks(roll) if hidden else {})}
        for roll in fields.objects("rolls", MOST_DICE)
    ]


def _events(fields: Fields, hidden: bool) -> list[Document]:
    return [read_event(it) if hidden else dict(it._document) for it in fields.objects("events", MOST_ENTRIES)]
