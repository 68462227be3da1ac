"""The service's documents, which are plain dicts. Generated from openapi.yaml by `make openapi`."""

from typing import NotRequired, TypedDict

__all__ = [
    "ActRequest",
    "Action",
    "Advice",
    "Candidate",
    "Catalogue",
    "Check",
    "Clock",
    "ComputerSeat",
    "CreateSessionRequest",
    "Decision",
    "DiceTest",
    "Estimate",
    "Event",
    "FieldError",
    "Game",
    "GameAction",
    "GameOption",
    "GameReview",
    "Health",
    "JoinRequest",
    "JoinedSession",
    "KeySet",
    "Move",
    "MoveReview",
    "OpenedSession",
    "Options",
    "PlayerRange",
    "Position",
    "Problem",
    "PublicKey",
    "Replay",
    "ReplayRequest",
    "Result",
    "Review",
    "ReviewRequest",
    "Roll",
    "RollsRequest",
    "Seat",
    "SeatReview",
    "SeenMove",
    "Setup",
    "State",
    "StateRequest",
    "Step",
    "StepRequest",
    "StreamEvent",
    "Transcript",
    "Update",
    "Verification",
    "VerifyRequest",
    "View",
    "Working",
]


class Action(TypedDict):
    """What a seat does. Take one from `legal_moves`; an unknown field is refused."""

    #: The kind of action, such as `roll`, `reroll`, `bank`, `throw` or `strike`.
    type: str
    #: Dice Pool: the faces of the dice to throw again.
    faces: NotRequired[list[int]]
    #: Throwing Sevens: how many of the last throw's pairs to throw again.
    rethrow_pairs: NotRequired[int]
    #: The advanced duel: the die to add to the d20, 4 or 6.
    boost: NotRequired[int]
    #: Duels: the sides of the die to throw for damage, or to strike.
    die: NotRequired[int]
    #: On table dice: the faces that the real dice showed, in the order thrown.
    thrown: NotRequired[list[int]]


class ActRequest(TypedDict):
    """A move."""

    action: Action
    #: `state.moves_made` as the player saw it.
    moves_made: int


class Candidate(TypedDict):
    """A move, and its worth."""

    action: Action
    #: Its worth to the seat to move, before its dice are thrown.
    value: float


class Estimate(TypedDict):
    """How values that are not exact were made."""

    #: `turn_playouts`: this turn is played for what playouts of the later turns say each score is worth. `playouts`:
    #: each move is played out by the built-in player.
    method: str
    #: The method in plain words, with how it assumes that the players go on.
    description: str
    #: How many playouts stand behind each value. 0 means that it is a guess.
    playouts: int
    #: The largest standard error of any value. It covers the sampling, and not players who play otherwise than
    #: assumed. The moves share their playouts, so the gaps between them are usually far surer than this.
    standard_error: float


class Advice(TypedDict):
    """What each move is worth to the seat to move."""

    #: What the values measure: `win_probability`, with a shared win split evenly, or `expected_score` for a lone
    #: player with no record to beat.
    objective: str
    #: Whether the values are those of best play by all. If not, `estimate` says more.
    exact: bool
    #: The seat to move.
    seat: int
    #: The position's worth, which is that of the best move.
    value: float
    best: Action
    #: The moves, best first. A pool lists only a few of its rerolls, and no other is better than the best of them.
    candidates: list[Candidate]
    estimate: NotRequired[Estimate]


class PlayerRange(TypedDict):
    """How many can play."""

    #: The fewest.
    min: int
    #: The most.
    max: int
    #: How many do if the setup does not say.
    default: int


class GameOption(TypedDict):
    """One option of a game. Its default is in the game's `defaults`."""

    #: Its name in `options`.
    name: str
    #: `integer` or `boolean`.
    type: str
    #: What it does.
    description: str
    #: The lowest value of an integer.
    min: NotRequired[int]
    #: The highest value of an integer.
    max: NotRequired[int]


class Options(TypedDict):
    """A game's options. `GET /v1/games` has their meanings, ranges and defaults."""

    #: An option of `pool-challenge`, `pool-race`.
    dice: NotRequired[int]
    #: An option of `pool-challenge`.
    record: NotRequired[int]
    #: An option of `pool-challenge`.
    attempts: NotRequired[int]
    #: An option of `pool-race`, `sevens`.
    target: NotRequired[int]
    #: An option of `pool-race`.
    finish_round: NotRequired[bool]
    #: An option of `duel-quick`, `duel-traditional`, `duel-advanced`.
    confirm_crits: NotRequired[bool]
    #: An option of `duel-traditional`, `duel-advanced`.
    fumble_rolls: NotRequired[int]
    #: An option of `duel-advanced`.
    easy_boosts: NotRequired[bool]


class GameAction(TypedDict):
    """One kind of action."""

    #: The action's `type`.
    type: str
    #: What it does.
    description: str
    #: The other fields that it can have.
    fields: list[str]
    #: A list field of which `legal_moves` shows the whole, while any non-empty part is legal too.
    any_part: NotRequired[str]


class Game(TypedDict):
    """One ruleset."""

    #: What a setup names as `game`.
    id: str
    #: Its name for people.
    name: str
    players: PlayerRange
    #: Its options, with their ranges.
    options: list[GameOption]
    defaults: Options
    #: The kinds of action that it has.
    actions: list[GameAction]
    #: The rules, as paragraphs of plain text.
    rules: str


class Catalogue(TypedDict):
    """Every game that this service plays."""

    #: The games.
    games: list[Game]


class Check(TypedDict):
    """One finding."""

    #: What was checked, such as `commitment`, `dice`, `moves`, `result` or `receipt`.
    name: str
    #: `passed`, `failed` or `skipped`.
    status: str
    #: The finding, in plain words.
    detail: str
    #: The move at which it failed.
    move: NotRequired[int]


class Clock(TypedDict):
    """A time limit on each move of a person."""

    #: The time for one move.
    seconds: int
    #: Whether the server then makes the move, or the seat resigns. One of `move`, `resign`.
    on_timeout: NotRequired[str]


class ComputerSeat(TypedDict):
    """A seat that the server plays."""

    #: Which seat.
    seat: int
    #: How well it plays. One of `easy`, `normal`, `best`.
    level: NotRequired[str]


class CreateSessionRequest(TypedDict):
    """A table to open. The server draws its seed."""

    #: The game's id.
    game: str
    #: How many seats there are, computers included. The default is the game's.
    players: NotRequired[int]
    options: NotRequired[Options]
    clock: NotRequired[Clock]
    #: The computers' seats. One seat at least is left for a person.
    computers: NotRequired[list[ComputerSeat]]


class Decision(TypedDict):
    """A mistake: the `action` taken, and the `best` one."""

    #: The move's number. The first is 1.
    move: int
    action: Action
    best: Action
    #: What the choice gave up.
    cost: float


class DiceTest(TypedDict):
    """One seat's rolls of one size of die, over all the games."""

    #: The seat that threw them.
    seat: int
    #: How many sides the die has.
    sides: int
    #: How many rolls there were.
    count: int
    #: How often each face came up, from 1.
    observed: list[int]
    #: How often a fair die shows each face, on average.
    expected: float
    #: Pearson's statistic, for comparison. The verdict does not rest on it.
    chi_square: float
    #: At most the chance that a fair die gives evidence this strong, for any number of rolls and any way of
    #: stopping. It is 1 where a fair die explains the rolls as well as a crooked one.
    p_value: float
    #: The same, raised by Holm's method for the number of tests.
    adjusted_p_value: float
    #: `biased`, `looks_fair` or `too_few_rolls`.
    verdict: str
    #: The verdict in plain words.
    summary: str


class Event(TypedDict):
    """Something that happened, with the figures behind it. Show `text` for a type that you do not know."""

    #: What happened, such as `roll`, `turn_end`, `strike`, `joined` or `game_over`.
    type: str
    #: The seat that it concerns.
    seat: int
    #: A line of English, in which each seat is written as `Seat N`.
    text: str
    #: The faces just thrown, in order.
    thrown: NotRequired[list[int]]
    #: The dice left: faces in pool and sevens, and the opponent's damage dice after a strike.
    dice: NotRequired[list[int]]
    #: The sum of `dice`.
    sum: NotRequired[int]
    #: How many dice showed a 1 and left the pool.
    lost: NotRequired[int]
    #: How many pairs the throw made.
    pairs: NotRequired[int]
    #: Their faces, two by two.
    paired: NotRequired[list[int]]
    #: What the turn scored.
    score: NotRequired[int]
    #: The seat's total.
    total: NotRequired[int]
    #: The record.
    record: NotRequired[int]
    #: The seat's misses.
    misses: NotRequired[int]
    #: How often the other seats may throw in this round.
    throw_limit: NotRequired[int]
    #: What a duel's die showed.
    face: NotRequired[int]
    #: The sides of the boost die.
    boost: NotRequired[int]
    #: What the boost die showed.
    bonus: NotRequired[int]
    #: The lowest total that hits.
    need: NotRequired[int]
    #: Whether the roll hit.
    hit: NotRequired[bool]
    #: Whether the critical hit or fumble was confirmed.
    stands: NotRequired[bool]
    #: How many damage rolls the attack has.
    damage_rolls: NotRequired[int]
    #: How many d20 rolls the seat has.
    rolls_left: NotRequired[int]
    #: The sides of the damage die, or of the struck die.
    die: NotRequired[int]
    #: The seat's held points.
    held: NotRequired[int]
    #: The winning seats.
    winners: NotRequired[list[int]]
    #: Each seat's final score.
    scores: NotRequired[list[int]]
    #: Why the game ended.
    reason: NotRequired[str]
    #: The name of the player who joined.
    name: NotRequired[str]
    #: The id of the rematch.
    session: NotRequired[str]


class FieldError(TypedDict):
    """What is wrong with one field."""

    #: The field, as a JSON pointer into the body.
    pointer: str
    #: What is wrong with it.
    detail: str


class SeatReview(TypedDict):
    """One seat's game: `start + luck - mistakes + opponent_mistakes = end`."""

    #: The seat.
    seat: int
    #: The game's worth to it before the first move.
    start: float
    #: What all the dice gave it, the opponent's too; below 0 if they took.
    luck: float
    #: The total cost of its own choices: 0 or more.
    mistakes: float
    #: What the opponent's choices gave it: 0 or more.
    opponent_mistakes: float
    #: The result: its share of the win, or its score. If unfinished, the last worth.
    end: float
    #: Its costliest choices, worst first; five at most.
    worst_decisions: list[Decision]


class MoveReview(TypedDict):
    """What one move changed."""

    #: The move's number. The first is 1.
    move: int
    #: The seat that moved.
    seat: int
    #: For each seat, the game's worth after the move.
    values: list[float]
    #: What the dice gave the seat that moved; below 0 if they took.
    luck: float
    #: What its choice gave up against the best move: 0 or more.
    cost: float


class GameReview(TypedDict):
    """Luck and mistakes in one game."""

    #: The game's id.
    game: str
    #: Whether it has exact values. If not, the lists are empty and `note` says why.
    exact: bool
    #: What the values measure: `win_probability`, with a shared win split evenly, or `expected_score` for a lone
    #: player with no record to beat.
    objective: NotRequired[str]
    #: Why there are no figures, or what to know about them, in plain words.
    note: NotRequired[str]
    #: Each seat's totals, in seat order.
    seat_reviews: list[SeatReview]
    #: Every move, in order.
    move_reviews: list[MoveReview]


class Health(TypedDict):
    """The service is up."""

    #: `ok`.
    status: str
    #: The version of Dicewright.
    version: str


class JoinRequest(TypedDict):
    """A player who wants a seat."""

    #: The table's invite.
    invite: str
    #: What to call the player. It is shown to everybody, and is only ever text.
    name: NotRequired[str]
    #: The seat to take. The default is the first free one.
    seat: NotRequired[int]
    #: The player's share of the dice. Draw a fresh one after reading the commitment.
    player_seed: NotRequired[str]
    #: The commitment that the player saw. Required with `player_seed`.
    commitment: NotRequired[str]


class Position(TypedDict):
    """Where the game stands. Which fields it has depends on the game, and another package's may add more."""

    #: The seat to move while the game runs.
    seat: int
    #: Pool and sevens: each seat's score.
    scores: NotRequired[list[int]]
    #: Pool and sevens: the faces in play, ascending; in sevens, the unpaired ones.
    dice: NotRequired[list[int]]
    #: `pool-challenge`: the score to beat.
    record: NotRequired[int]
    #: `pool-challenge`: the seat that holds the record, if any does.
    holder: NotRequired[int]
    #: `pool-challenge`: each seat's misses since the record last fell.
    misses: NotRequired[list[int]]
    #: Sevens: how many pairs the last throw made.
    pairs: NotRequired[int]
    #: Sevens: how often the seat has thrown in this turn.
    throws: NotRequired[int]
    #: Sevens: how often it may.
    throw_limit: NotRequired[int]
    #: Sevens: the seat that leads this round.
    leader: NotRequired[int]
    #: Duels: what comes next: `roll`, `damage` or `strike`.
    phase: NotRequired[str]
    #: Duels: for each seat, the sides of the dice that it has left, ascending.
    damage_dice: NotRequired[list[list[int]]]
    #: Duels: each seat's held points.
    held: NotRequired[list[int]]
    #: `duel-quick`: seat 0's d20, until seat 1 has rolled.
    first_roll: NotRequired[int]
    #: `duel-quick`: whether that is a critical hit or a fumble that stands.
    first_stands: NotRequired[bool]
    #: `duel-quick`: whether another damage roll follows this one.
    second_damage: NotRequired[bool]
    #: `duel-quick`: the die that the second damage roll must name.
    same_die: NotRequired[int]
    #: The other duels: the d20 rolls still to come in this turn.
    rolls_left: NotRequired[int]
    #: `duel-advanced`: each seat's unspent d4 boosts.
    d4_boosts: NotRequired[list[int]]
    #: `duel-advanced`: each seat's unspent d6 boosts.
    d6_boosts: NotRequired[list[int]]


class State(TypedDict):
    """All that is needed to go on with a game. Hand it back as you got it."""

    #: The game's id.
    game: str
    #: How many seats there are.
    players: int
    options: Options
    #: 1 to 256 bytes of text with no control character. Whoever knows it knows the dice.
    seed: NotRequired[str]
    #: None, or one for each seat, in seat order.
    player_seeds: NotRequired[list[str]]
    #: The players throw real dice and list them in each action. Such a game has no seed.
    table_dice: NotRequired[bool]
    #: Pins the dice and the rules. It is 1.
    format: int
    #: How many moves have been made.
    moves_made: int
    position: Position


class Roll(TypedDict):
    """One die, as thrown."""

    #: How many sides the die has.
    sides: int
    #: What it showed.
    face: int


class Result(TypedDict):
    """How a game ended."""

    #: The winning seats, ascending. There may be none, or several.
    winners: list[int]
    #: Each seat's score.
    scores: list[int]
    #: `finished` or `move_limit`; in a session also `resigned`, `timeout`, `abandoned` or `cancelled`.
    reason: str
    #: The seat that resigned or ran out of time.
    seat: NotRequired[int]


class Seat(TypedDict):
    """One seat at a table."""

    #: Its number, from 0.
    seat: int
    #: Whether a person or a computer has it.
    taken: bool
    #: The player's name, if one was given.
    name: NotRequired[str]
    #: The player's seed, if one was given.
    player_seed: NotRequired[str]
    #: The level of the computer that has it.
    computer: NotRequired[str]
    #: True if its player has resigned.
    resigned: NotRequired[bool]


class Update(TypedDict):
    """One thing that happened at a table: a move, a join, a resignation and so on."""

    #: The session's version after it. The first is 1, and none is skipped.
    version: int
    #: If it is a move, its number. The first is 1.
    move: NotRequired[int]
    #: The seat that did it, if one did.
    seat: NotRequired[int]
    action: NotRequired[Action]
    #: True if the server moved for a player who ran out of time or resigned.
    auto: NotRequired[bool]
    #: The dice that it threw, in order.
    rolls: list[Roll]
    #: What happened, in order.
    events: list[Event]
    #: The session's status after it.
    status: str
    #: The seat to move after it.
    to_move: NotRequired[int]
    result: NotRequired[Result]


class JoinedSession(TypedDict):
    """A table, with the caller's place at it."""

    state: State
    #: The seat to move. Absent when nobody is.
    to_move: NotRequired[int]
    #: Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too.
    legal_moves: list[Action]
    #: The dice that this move threw, in order.
    rolls: list[Roll]
    #: What happened, in order.
    events: list[Event]
    result: NotRequired[Result]
    #: The hash that pins the seed.
    commitment: str
    #: Whoever has it can watch.
    id: str
    #: `waiting`, `playing` or `finished`.
    status: str
    #: How many updates there have been.
    version: int
    #: Every seat.
    seats: list[Seat]
    clock: NotRequired[Clock]
    #: When the clock runs out for the seat to move.
    move_deadline: NotRequired[str]
    #: When the session is abandoned if nothing happens or, once it has ended, deleted.
    expires_at: str
    #: Everything after the version asked for, or all that this request caused.
    updates: list[Update]
    #: The server's latest promise, as a JWS. Keep the one that you got on joining.
    promise: str
    #: Once it has ended: the server's signed word on the moves and the result, as a JWS.
    receipt: NotRequired[str]
    #: The id of its rematch, once one is open.
    rematch: NotRequired[str]
    #: The caller's seat.
    seat: int
    #: Acts for that seat, as `Authorization: Bearer TOKEN`.
    token: str


class PublicKey(TypedDict):
    """An Ed25519 public key, as a JWK."""

    #: `OKP`.
    kty: str
    #: `Ed25519`.
    crv: str
    #: The key, in base64url.
    x: str
    #: Its RFC 7638 thumbprint.
    kid: NotRequired[str]
    #: `EdDSA`.
    alg: NotRequired[str]
    #: `sig`.
    use: NotRequired[str]


class KeySet(TypedDict):
    """The keys that sign promises and receipts, as a JWKS."""

    #: The current key, then the retired ones.
    keys: list[PublicKey]


class Move(TypedDict):
    """One move of a transcript."""

    #: The seat that moved.
    seat: int
    action: Action
    #: The dice that it threw, in order.
    rolls: list[Roll]
    #: True if the server moved for a player who ran out of time or resigned.
    auto: NotRequired[bool]


class OpenedSession(TypedDict):
    """A new table, with its secrets."""

    state: State
    #: The seat to move. Absent when nobody is.
    to_move: NotRequired[int]
    #: Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too.
    legal_moves: list[Action]
    #: The dice that this move threw, in order.
    rolls: list[Roll]
    #: What happened, in order.
    events: list[Event]
    result: NotRequired[Result]
    #: The hash that pins the seed.
    commitment: str
    #: Whoever has it can watch.
    id: str
    #: `waiting`, `playing` or `finished`.
    status: str
    #: How many updates there have been.
    version: int
    #: Every seat.
    seats: list[Seat]
    clock: NotRequired[Clock]
    #: When the clock runs out for the seat to move.
    move_deadline: NotRequired[str]
    #: When the session is abandoned if nothing happens or, once it has ended, deleted.
    expires_at: str
    #: Everything after the version asked for, or all that this request caused.
    updates: list[Update]
    #: The server's latest promise, as a JWS. Keep the one that you got on joining.
    promise: str
    #: Once it has ended: the server's signed word on the moves and the result, as a JWS.
    receipt: NotRequired[str]
    #: The id of its rematch, once one is open.
    rematch: NotRequired[str]
    #: Whoever has it can take a seat.
    invite: str
    #: Cancels the table. At a rematch, only the player who opened it gets one.
    host_token: NotRequired[str]


class Problem(TypedDict):
    """An error, as in RFC 9457."""

    #: Always `about:blank`: `code` tells problems apart.
    type: str
    #: The name of the status.
    title: str
    #: The HTTP status.
    status: int
    #: What went wrong, for programs. A code never changes, and new ones may appear.
    code: str
    #: What went wrong, for people.
    detail: str
    #: The fields at fault.
    errors: NotRequired[list[FieldError]]
    #: With `illegal_action`: what the seat may do.
    legal_moves: NotRequired[list[Action]]
    #: With `more_dice_needed`: the sides of the next die.
    sides: NotRequired[int]
    #: With `stale_move`: how many moves have been made.
    moves_made: NotRequired[int]


class Transcript(TypedDict):
    """A whole game, as far as it has gone."""

    #: The game's id.
    game: str
    #: How many seats there are. The default is the game's.
    players: NotRequired[int]
    options: NotRequired[Options]
    #: 1 to 256 bytes of text with no control character. Whoever knows it knows the dice.
    seed: NotRequired[str]
    #: None, or one for each seat, in seat order.
    player_seeds: NotRequired[list[str]]
    #: The players throw real dice and list them in each action. Such a game has no seed.
    table_dice: NotRequired[bool]
    #: Pins the dice and the rules. It is 1.
    format: int
    #: The hash that pins the seed, in a seeded game.
    commitment: NotRequired[str]
    #: Every move, in order.
    moves: list[Move]
    result: NotRequired[Result]
    #: The id of the session that it was played in.
    session: NotRequired[str]
    #: The session's last promise, as a JWS.
    promise: NotRequired[str]
    #: The server's signed word on the moves and the result, as a JWS.
    receipt: NotRequired[str]


class Replay(TypedDict):
    """The last step of a replay, with the whole game."""

    state: State
    #: The seat to move. Absent when nobody is.
    to_move: NotRequired[int]
    #: Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too.
    legal_moves: list[Action]
    #: The dice that this move threw, in order.
    rolls: list[Roll]
    #: What happened, in order.
    events: list[Event]
    result: NotRequired[Result]
    #: The hash that pins the seed, in a seeded game.
    commitment: NotRequired[str]
    transcript: Transcript


class ReplayRequest(TypedDict):
    """A setup, and the actions to play from its start."""

    #: The game's id.
    game: str
    #: How many seats there are. The default is the game's.
    players: NotRequired[int]
    options: NotRequired[Options]
    #: 1 to 256 bytes of text with no control character. Whoever knows it knows the dice.
    seed: NotRequired[str]
    #: None, or one for each seat, in seat order.
    player_seeds: NotRequired[list[str]]
    #: The players throw real dice and list them in each action. Such a game has no seed.
    table_dice: NotRequired[bool]
    #: The actions, in order.
    actions: list[Action]


class Review(TypedDict):
    """Whether the dice look fair, and how much of each result was luck."""

    #: On all the dice together: `biased`, `looks_fair` or `too_few_rolls`.
    verdict: str
    #: The verdict in plain words.
    summary: str
    #: Fair dice are called biased in at most this share of reviews.
    significance: float
    #: A test for each seat and each size of die that it threw.
    dice_tests: list[DiceTest]
    #: How many rolls were left out as repeats, from copies or shared seeds.
    repeated_rolls: int
    #: Whatever else the reader should know, in plain words.
    notes: list[str]
    #: One for each transcript, in the order given.
    game_reviews: list[GameReview]


class ReviewRequest(TypedDict):
    """Games to review. They need no seed, and may be unfinished."""

    #: One or more transcripts.
    transcripts: list[Transcript]


class RollsRequest(TypedDict):
    """The dice of one move."""

    #: The game's seed.
    seed: str
    #: The game's player seeds, in seat order.
    player_seeds: NotRequired[list[str]]
    #: The move's number. The first is 1.
    move: int
    #: The sides of each die, in order.
    sides: list[int]


class SeenMove(TypedDict):
    """A move as it was shown during play. A session's update will do; one that is not a move is passed over."""

    #: The move's number. The first is 1.
    move: NotRequired[int]
    #: The seat that moved.
    seat: NotRequired[int]
    action: NotRequired[Action]
    #: The dice that it threw.
    rolls: NotRequired[list[Roll]]
    #: Whether it was made for the seat.
    auto: NotRequired[bool]


class Setup(TypedDict):
    """A game to start. With no seed, a fresh one is drawn."""

    #: The game's id.
    game: str
    #: How many seats there are. The default is the game's.
    players: NotRequired[int]
    options: NotRequired[Options]
    #: 1 to 256 bytes of text with no control character. Whoever knows it knows the dice.
    seed: NotRequired[str]
    #: None, or one for each seat, in seat order.
    player_seeds: NotRequired[list[str]]
    #: The players throw real dice and list them in each action. Such a game has no seed.
    table_dice: NotRequired[bool]


class StateRequest(TypedDict):
    """A state, with or without its seed."""

    state: State


class Step(TypedDict):
    """A state, and what the move that led to it did."""

    state: State
    #: The seat to move. Absent when nobody is.
    to_move: NotRequired[int]
    #: Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too.
    legal_moves: list[Action]
    #: The dice that this move threw, in order.
    rolls: list[Roll]
    #: What happened, in order.
    events: list[Event]
    result: NotRequired[Result]
    #: The hash that pins the seed, in a seeded game.
    commitment: NotRequired[str]


class StepRequest(TypedDict):
    """A state, and the action to take in it."""

    state: State
    action: Action


class StreamEvent(TypedDict):
    """One server-sent event of a stream."""

    #: The update's version.
    id: NotRequired[str]
    #: `reconnect`, or `message` for an update.
    event: NotRequired[str]
    #: An `Update`, as JSON.
    data: NotRequired[str]
    #: Milliseconds to wait before connecting again.
    retry: NotRequired[int]


class Verification(TypedDict):
    """What a transcript proves."""

    #: `failed`, `unrevealed`, `consistent`, `committed` or `verified`, each proving more.
    verdict: str
    #: The first failure, or what is proved, in plain words.
    summary: str
    #: Every check.
    checks: list[Check]
    #: The first move that is wrong. The first move is 1.
    first_bad_move: NotRequired[int]
    #: True if the promise's deadline has passed with no seed revealed.
    overdue: NotRequired[bool]
    #: What is proved, in plain words.
    proved: list[str]
    #: What is not.
    not_proved: list[str]


class VerifyRequest(TypedDict):
    """A transcript, and whatever the player kept. The more of that, the more can be proved."""

    transcript: Transcript
    #: The commitment from before the game.
    commitment: NotRequired[str]
    #: The player's seat.
    seat: NotRequired[int]
    #: The player's own seed. It needs `seat`.
    player_seed: NotRequired[str]
    #: The promise that the player got on joining a session.
    promise: NotRequired[str]
    #: The moves that the player saw.
    seen: NotRequired[list[SeenMove]]


class View(TypedDict):
    """A session, as a step whose state has no seed until the end. `rolls` and `events` are its last update's."""

    state: State
    #: The seat to move. Absent when nobody is.
    to_move: NotRequired[int]
    #: Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too.
    legal_moves: list[Action]
    #: The dice that this move threw, in order.
    rolls: list[Roll]
    #: What happened, in order.
    events: list[Event]
    result: NotRequired[Result]
    #: The hash that pins the seed.
    commitment: str
    #: Whoever has it can watch.
    id: str
    #: `waiting`, `playing` or `finished`.
    status: str
    #: How many updates there have been.
    version: int
    #: Every seat.
    seats: list[Seat]
    clock: NotRequired[Clock]
    #: When the clock runs out for the seat to move.
    move_deadline: NotRequired[str]
    #: When the session is abandoned if nothing happens or, once it has ended, deleted.
    expires_at: str
    #: Everything after the version asked for, or all that this request caused.
    updates: list[Update]
    #: The server's latest promise, as a JWS. Keep the one that you got on joining.
    promise: str
    #: Once it has ended: the server's signed word on the moves and the result, as a JWS.
    receipt: NotRequired[str]
    #: The id of its rematch, once one is open.
    rematch: NotRequired[str]


class Working(TypedDict):
    """A move's dice, and how they follow from the seeds."""

    #: The dice.
    rolls: list[Roll]
    #: The seed's commitment.
    commitment: str
    #: The HMAC key that the seeds give, in hex.
    key: str
    #: The HMAC blocks of this move that were needed, in hex.
    blocks: list[str]
    #: The bytes taken from them, in order.
    bytes: list[int]
    #: The places in `bytes`, from 0, of those skipped to keep the faces even.
    skipped: list[int]
