"""The service's documents, which are plain dicts. Generated from openapi.yaml by `make openapi`."""

from typing import Any, NotRequired, TypedDict

__all__ = [
    "ActRequest",
    "Action",
    "Advice",
    "Board",
    "BoardEntry",
    "BoardList",
    "BoardPage",
    "BoardQueue",
    "BoardRequest",
    "Candidate",
    "Catalogue",
    "Check",
    "Clock",
    "ComputerSeat",
    "CreatePlayerRequest",
    "CreateSessionRequest",
    "Decision",
    "Deletion",
    "DescribeRequest",
    "Description",
    "DiceTest",
    "Drop",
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
    "LabelledMove",
    "Lock",
    "Move",
    "MoveReview",
    "NewPlayer",
    "NotationChoice",
    "NotationReading",
    "NotationRequest",
    "ObserveRequest",
    "OpenedSession",
    "Options",
    "PickedNumber",
    "Picker",
    "PlayerProfile",
    "PlayerRange",
    "PlayerRating",
    "Position",
    "Problem",
    "PublicKey",
    "Queue",
    "QueueClock",
    "QueueList",
    "RealDie",
    "ReinviteRequest",
    "RematchRequest",
    "RenamePlayerRequest",
    "Replay",
    "ReplayRequest",
    "ReservedSeat",
    "ResignRequest",
    "Result",
    "Review",
    "ReviewRequest",
    "Roll",
    "RollsRequest",
    "ScoreRow",
    "Seat",
    "SeatInvite",
    "SeatReview",
    "Seek",
    "SeenMove",
    "SeenPosition",
    "SeenTable",
    "SentMove",
    "SessionPage",
    "SessionSummary",
    "Setup",
    "ShareRequest",
    "Sheet",
    "SheetAnswer",
    "SheetChoice",
    "SheetColumn",
    "SheetDie",
    "SheetReading",
    "ShownDie",
    "SignedBy",
    "SocketMessage",
    "SocketRequest",
    "State",
    "StateRequest",
    "Step",
    "StepRequest",
    "StreamEvent",
    "Transcript",
    "TrayDie",
    "TrayPart",
    "TrayTerm",
    "Update",
    "Verification",
    "VerifyRequest",
    "View",
    "Webhook",
    "WebhookData",
    "WebhookStatus",
    "Working",
]


class Action(TypedDict):
    """What a seat does. Take one from `legal_moves`; an unknown field is refused."""

    #: The kind of action, such as `roll`, `reroll`, `bank`, `throw` or `strike`.
    type: str
    #: The faces of the dice that it picks: in Dice Pool, those to throw again.
    faces: NotRequired[list[int]]
    #: Throwing Sevens: how many of the last throw's pairs to throw again.
    rethrow_pairs: NotRequired[int]
    #: The advanced duel: the die to add to the d20, 4 or 6.
    boost: NotRequired[int]
    #: Duels: the sides of the die to throw for damage, or to strike.
    die: NotRequired[int]
    #: On table dice: the faces that the real dice showed, in the order thrown. 0 is a d10's 10 and a d100's 100.
    thrown: NotRequired[list[int]]
    #: What it chooses by name, such as a category to score in: 1 to 40 of a-z, 0-9, `_` and `-`.
    choice: NotRequired[str]
    #: The tray: what to roll, such as `4d6kh3`. Free text of up to 200 characters.
    notation: NotRequired[str]
    #: The tray: what the roll is for. Free text of up to 100 characters; show it only as text.
    label: NotRequired[str]
    #: Up to eight whole numbers, such as a bid's count and face. Names are as a `choice`'s.
    numbers: NotRequired[dict[str, int]]


class ActRequest(TypedDict):
    """A move."""

    action: Action
    #: `state.moves_made` as the player saw it.
    moves_made: int
    #: With an app's key, in place of a token: the user for whom the app took the seat.
    user: NotRequired[str]


class Candidate(TypedDict):
    """A move, and its worth."""

    action: Action
    #: The move in a few words.
    label: NotRequired[str]
    #: Its worth to the seat to move, before its dice are thrown.
    value: float
    #: `best`, `worse`, or `close` for each of several moves that an estimate cannot tell from the best. Do not rank
    #: those that are `close`, or show their values side by side.
    standing: NotRequired[str]


class Estimate(TypedDict):
    """How values that are not exact were made."""

    #: `turn_playouts`: this turn is played for what playouts of the later turns say each score is worth.
    #: `turn_choices`: the same, with the later turns worked out for a stock of ways to play them. `turn_forecast`:
    #: the same, with the turn's ends valued by the game's own forecast. `playouts`: each move is played out on the
    #: game's own rules. `imagined_playouts`: the same for a game that hides, in positions imagined from what the
    #: seat sees.
    method: str
    #: The method in plain words, with how it assumes that the players go on.
    description: str
    #: The level whose play the values stand for: `best` or `normal`.
    assumes: NotRequired[str]
    #: How many playouts stand behind each value. With the method `playouts`, 0 means that it is a guess.
    playouts: int
    #: How far any value may be from that of best play. It covers the method's bias and the sampling. With
    #: `imagined_playouts` it covers only the sampling, and the values are those of the play that it `assumes`.
    margin: NotRequired[float]
    #: Half the `margin`, so that two of them cover the bias too.
    standard_error: float


class Advice(TypedDict):
    """What each move is worth to the seat to move."""

    #: What the values measure: `win_probability`, with a shared win split evenly, or `expected_score` for a lone
    #: player of a game that says which scores are good, or whose winning is not in doubt.
    objective: str
    #: True where the values are scores and the lower is the better. Otherwise it is left out.
    low_wins: NotRequired[bool]
    #: Whether the values are those of best play by all. If not, `estimate` says more.
    exact: bool
    #: The seat to move.
    seat: int
    #: The position's worth, which is that of the best move.
    value: float
    #: Its worth to each seat. Chances add up to 1, less the chance that nobody wins.
    values: NotRequired[list[float]]
    #: A power of ten, such as 0.01. Round the values to it before you show them: the further digits are noise.
    precision: NotRequired[float]
    best: Action
    #: True where nothing could be worked out, so that no value or margin should be shown.
    guess: NotRequired[bool]
    #: True where `best` leads the built-in player's move by no more than the margin, which may be noise. Otherwise
    #: it is left out.
    toss_up: NotRequired[bool]
    #: For an estimate, how good it is, in plain words. Show it with the values.
    note: NotRequired[str]
    #: The moves, the highest valued first. A pool lists only a few of its rerolls, and no other is better than the
    #: best of them.
    candidates: list[Candidate]
    estimate: NotRequired[Estimate]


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


class ComputerSeat(TypedDict):
    """A seat that the server plays."""

    #: Which seat.
    seat: int
    #: How well it plays. One of `easy`, `normal`, `best`.
    level: NotRequired[str]


class QueueClock(TypedDict):
    """A time limit on each move of a person at a queue's tables."""

    #: The time for one move.
    seconds: int
    #: Always `resign`, which is the default.
    on_timeout: NotRequired[str]


class BoardQueue(TypedDict):
    """How the tables of a rated board's queue are played."""

    #: By default, 60 seconds.
    clock: NotRequired[QueueClock]
    #: Whether every person gives a share of every throw. False by default.
    lockstep: NotRequired[bool]
    #: How many seconds a player waits before `normal` computers take the empty seats. By default they never do.
    computer_after: NotRequired[int]


class Board(TypedDict):
    """A leaderboard, with its set-up's defaults filled in."""

    #: Its name.
    board: str
    #: The game's id.
    game: str
    #: How many seats its tables have.
    players: int
    options: Options
    #: The computers' seats at its tables.
    computers: list[ComputerSeat]
    #: The options that may differ from table to table.
    free_options: list[str]
    #: How many games each user may begin.
    max_games_per_user: NotRequired[int]
    #: No table is opened for it after this.
    closes_at: NotRequired[str]
    #: Whether anybody may read it.
    public: bool
    #: `rating`, on a rated board.
    ranking: NotRequired[str]
    #: On a rated board. It has the board's name.
    queue: NotRequired[BoardQueue]


class BoardEntry(TypedDict):
    """One user's place on a leaderboard."""

    #: From 1. Equals share a rank. Those with no score, or a provisional rating, come last.
    rank: int
    #: The app's id for the user.
    user: str
    #: The name at the user's latest game that had one.
    name: NotRequired[str]
    #: In a game of one, the best of those that ended by the rules. Otherwise, how many first places.
    score: NotRequired[int]
    #: How many games the user has begun, however they ended, or how many were rated.
    games: int
    #: In a game of one, the session that made the score. Its transcript is kept while this stands.
    session: NotRequired[str]
    #: True if the app played a game behind the score for this user. Its moves are the app's word.
    by_app: NotRequired[bool]
    #: On a rated board, in place of `score`. It starts at 1500. A lead of 150 points wins about 70% of games.
    rating: NotRequired[int]
    #: How far the rating may be off, as a standard deviation. It shrinks with play.
    deviation: NotRequired[int]
    #: True until 10 games have counted.
    provisional: NotRequired[bool]


class BoardList(TypedDict):
    """An app's leaderboards."""

    #: All of them, by name.
    boards: list[Board]


class BoardPage(TypedDict):
    """A leaderboard, with some of its entries."""

    #: Its name.
    board: str
    #: The game's id.
    game: str
    #: How many seats its tables have.
    players: int
    options: Options
    #: The computers' seats at its tables.
    computers: list[ComputerSeat]
    #: The options that may differ from table to table.
    free_options: list[str]
    #: How many games each user may begin.
    max_games_per_user: NotRequired[int]
    #: No table is opened for it after this.
    closes_at: NotRequired[str]
    #: Whether anybody may read it.
    public: bool
    #: `rating`, on a rated board.
    ranking: NotRequired[str]
    #: On a rated board. It has the board's name.
    queue: NotRequired[BoardQueue]
    #: The best first.
    entries: list[BoardEntry]
    #: Present if there are entries above these. Send it as `cursor` for those just above.
    previous_cursor: NotRequired[str]
    #: Present if there is more. Send it as `cursor`, with the same filters.
    next_cursor: NotRequired[str]


class BoardRequest(TypedDict):
    """A leaderboard. Its set-up is `game`, `players`, `options`, `computers`, `free_options` and `ranking`."""

    #: The game's id.
    game: str
    #: How many seats its tables have. The default is the game's.
    players: NotRequired[int]
    options: NotRequired[Options]
    #: The computers' seats at its tables.
    computers: NotRequired[list[ComputerSeat]]
    #: The options that may differ from table to table.
    free_options: NotRequired[list[str]]
    #: How many games each user may begin.
    max_games_per_user: NotRequired[int]
    #: No table is opened for it after this. One that was opened in time still counts.
    closes_at: NotRequired[str]
    #: Whether anybody may read it. False by default.
    public: NotRequired[bool]
    #: Makes it a rated board, whose tables come from its queue alone. One of `rating`.
    ranking: NotRequired[str]
    #: Only with `ranking`.
    queue: NotRequired[BoardQueue]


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
    #: The fields that take text of your own. `legal_moves` shows only an example of them.
    free_text: NotRequired[list[str]]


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
    #: Whether the lower score is the better, with the default options. A game need not say.
    low_wins: NotRequired[bool]
    #: The rules, as paragraphs of plain text.
    rules: str
    #: True if the game keeps dice, cards or anything else from some seats.
    hidden: NotRequired[bool]
    #: False if there is no advice for it. Absent otherwise.
    advice: NotRequired[bool]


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
    #: Whether the server then makes the move, or the seat resigns, as it must at a lockstep table. One of `move`,
    #: `resign`.
    on_timeout: NotRequired[str]


class CreatePlayerRequest(TypedDict):
    """A new guest, or a user of an app who is to have a token."""

    #: What to call the player. It is shown to everybody, and is only ever text.
    name: NotRequired[str]
    #: The app that the guest is to be a player of. The default is the key's app, or else `~house`.
    app: NotRequired[str]
    #: With an app's key: the app's own id for the user, in place of a guest's random one.
    user: NotRequired[str]


class ReservedSeat(TypedDict):
    """A seat that an app keeps for one of its users."""

    #: Which seat.
    seat: int
    #: The app's id for the player. Everybody sees it and the receipt signs it, so make it opaque.
    user: str
    #: What to call the player, who cannot change it.
    name: NotRequired[str]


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
    #: Whether each move is locked before its dice can be known, even to the server. Every person must then be online
    #: for every throw. The clock is 60 seconds unless one is given, and a time-out resigns. A game that hides is
    #: refused.
    lockstep: NotRequired[bool]
    #: With an app's key: pairs of text that only the app sees. At most 20 pairs, and 2,048 bytes of names and values
    #: in UTF-8.
    metadata: NotRequired[dict[str, str]]
    #: With an app's key: a label to list by, such as a channel. Only the app sees it.
    tag: NotRequired[str]
    #: With an app's key: seats for its users, each with its own invite.
    reserved: NotRequired[list[ReservedSeat]]
    #: With an app's key: the leaderboard that the game counts for. Every person's seat must be reserved.
    board: NotRequired[str]
    #: With an app's key: how long the table waits for its players before it is abandoned.
    start_seconds: NotRequired[int]


class ShownDie(TypedDict):
    """A die in play."""

    #: What it shows.
    face: int
    #: How many sides it has, if the game says.
    sides: NotRequired[int]
    #: Whether it may be among the `faces` of a move of which any part is legal.
    pickable: bool
    #: The seat that holds it, if the game says.
    seat: NotRequired[int]
    #: True if it lies face down. Its `face` is then 0.
    hidden: NotRequired[bool]


class Decision(TypedDict):
    """A mistake: the `action` taken, and the `best` one."""

    #: The move's number. The first is 1.
    move: int
    action: Action
    best: Action
    #: What the choice gave up.
    cost: float
    #: A power of ten, such as 0.01. Round the `cost` to it before you show it: the further digits are noise.
    precision: NotRequired[float]
    #: The `action` in a few words.
    label: NotRequired[str]
    #: The `best` one in a few words.
    best_label: NotRequired[str]
    #: The dice that were in play before the move, as its seat saw them.
    dice: NotRequired[list[ShownDie]]
    #: What else was on the table, in a line. The figures of the seat that moved come first.
    situation: NotRequired[str]


class Deletion(TypedDict):
    """What is no longer there, whether or not it was before."""

    #: The board or the user.
    deleted: str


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
    #: The tray: whether it has been ended.
    ended: NotRequired[bool]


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
    #: Pins the dice and the rules. It is 1, or 2 with `seen_as`.
    format: int
    #: How many moves have been made.
    moves_made: int
    position: Position
    #: `seat N` or `watcher`, if this is only what one of those sees of a running game that hides. Each hidden face
    #: is then 0, and no move can be made on it.
    seen_as: NotRequired[str]


class Roll(TypedDict):
    """One die, as thrown."""

    #: How many sides the die has.
    sides: int
    #: What it showed, or 0 if you may not see that.
    face: int
    #: In a game that hides: the only seats that see it, ascending. Absent if everybody does.
    seen_by: NotRequired[list[int]]
    #: True if `seen_by` is empty. Without this, an empty `seen_by` counts as left out.
    seen_by_nobody: NotRequired[bool]


class Move(TypedDict):
    """One move of a transcript."""

    #: At a lockstep table, for a move that threw: the house's share, which is its dice's seed.
    house_share: NotRequired[str]
    #: With `house_share`: each seat's share, as the player seeds. `-` is a seat that gave none.
    shares: NotRequired[list[str]]
    #: The seat that moved.
    seat: int
    action: Action
    #: The dice that it threw, in order.
    rolls: list[Roll]
    #: True if the server moved for a player who ran out of time or resigned.
    auto: NotRequired[bool]


class DescribeRequest(TypedDict):
    """A state, with or without its seed."""

    state: State
    #: Up to 100 moves made since that state, as a transcript has them. The answer is for the position after them.
    moves: NotRequired[list[Move]]
    #: Show all of a whole state of a game that hides, and not only what the seat to move sees.
    revealed: NotRequired[bool]


class LabelledMove(TypedDict):
    """A legal move, and what to call it."""

    action: Action
    #: The move in a few words.
    label: str


class ScoreRow(TypedDict):
    """A line of the table of scores."""

    #: What it counts.
    name: str
    #: What stands there for each seat. An empty cell is empty text.
    cells: list[str]
    action: NotRequired[Action]
    #: With `action`, a legal move that fills this line: what it would put in the mover's cell.
    offer: NotRequired[str]


class PickedNumber(TypedDict):
    """One of a move's `numbers`."""

    #: Its name.
    name: str
    #: Each value that it has in some legal move, ascending.
    values: list[int]


class Picker(TypedDict):
    """The legal moves that differ only in their `numbers`. `labels` has each, and so says which values go together."""

    action: Action
    #: What they have in common, in a few words.
    label: str
    #: What there is to pick, sorted by name.
    numbers: list[PickedNumber]


class Description(TypedDict):
    """A position that a frontend can draw without knowing the game. Its words are for people, and may change."""

    #: Each legal move, in the order of `legal_moves`.
    labels: list[LabelledMove]
    #: The dice in play.
    dice: list[ShownDie]
    #: The table of scores.
    rows: list[ScoreRow]
    #: Whatever else a player needs to see, in a few words each.
    notes: list[str]
    #: Each seat's score.
    scores: list[int]
    #: Whether the lower score is the better. A game need not say.
    low_wins: NotRequired[bool]
    #: Draw these in place of a button for each move that has `numbers`.
    pickers: NotRequired[list[Picker]]


class DiceTest(TypedDict):
    """One real die's rolls, or one seat's rolls of one size of die over all the games."""

    #: The seat that threw them, or that alone saw them. A real die has none.
    seat: NotRequired[int]
    #: A real die's name.
    name: NotRequired[str]
    #: How many sides the die has.
    sides: int
    #: How many rolls there were.
    count: int
    #: How often each face came up, from 1.
    observed: list[int]
    #: How often a fair die shows each face, on average.
    expected: float
    #: The lowest and the highest count. 19 fair dice in 20 keep all their faces within these.
    band: NotRequired[list[int]]
    #: Pearson's statistic. The verdict on a game's dice does not rest on it.
    chi_square: float
    #: At most the chance that a fair die gives evidence this strong. For a game's dice it holds for any way of
    #: stopping, and is 1 where a fair die explains the rolls as well as a crooked one.
    p_value: float
    #: The same, raised by Holm's method for the number of tests.
    adjusted_p_value: float
    #: `biased`, `looks_fair` or `too_few_rolls`.
    verdict: str
    #: Whether the die leans: it is not `biased`, but an ordinary test puts it below 1 in 20.
    suspect: NotRequired[bool]
    #: With `looks_fair`, the largest bias that could have gone unseen: 0.25 is a face that comes up 25% too often.
    #: Any larger one is caught 9 times in 10.
    unseen_bias: NotRequired[float]
    #: The verdict in plain words.
    summary: str


class Drop(TypedDict):
    """A seat that was put out while a locked move waited for its share."""

    #: The locked move.
    move: int
    #: The seat.
    seat: int


class TrayDie(TypedDict):
    """One die of a tray's roll."""

    #: What it shows. A Fate die shows -1, 0 or 1, and digits the number that they make.
    face: int
    #: `kept`, `dropped` or `rerolled`. Only a kept die counts.
    status: str
    #: What it counts in place of its face, after compounding, penetrating, `min` or `max`.
    value: NotRequired[int]
    #: The faces that compounding added to it, in order.
    added: NotRequired[list[int]]
    #: If it is read as digits: the face of each, in order. A 10 is read as 0.
    digits: NotRequired[list[int]]
    #: True if it made another die be thrown.
    exploded: NotRequired[bool]
    #: True if it counts as a success.
    success: NotRequired[bool]
    #: True if it takes a success away.
    failure: NotRequired[bool]


class TrayPart(TypedDict):
    """Some dice, a whole number, or a sign such as `*`, `(` or `}kh1`, in a term of a tray's roll."""

    #: The part, without spaces.
    notation: str
    #: What the dice or the number came to, before any group kept or dropped them. A sign has none.
    value: NotRequired[int]
    #: The sides of its dice. For digits, how many numbers they can make.
    sides: NotRequired[int]
    #: If its dice are read as digits: the sides of each digit's die.
    digit_sides: NotRequired[list[int]]
    #: Its dice, in the order thrown.
    dice: NotRequired[list[TrayDie]]
    #: True if it is in a member that a group dropped.
    dropped: NotRequired[bool]


class TrayTerm(TypedDict):
    """What a tray's roll adds or subtracts: some dice, a whole number, or something made of `parts`."""

    #: The term, without spaces or a sign.
    notation: str
    #: 1 if it is added, and -1 if it is subtracted.
    sign: int
    #: What it comes to, such as the sum of the kept dice or the count of successes.
    value: int
    #: The sides of its dice. For digits, how many numbers they can make.
    sides: NotRequired[int]
    #: If its dice are read as digits: the sides of each digit's die.
    digit_sides: NotRequired[list[int]]
    #: Its dice, in the order thrown, unless it has `parts`.
    dice: NotRequired[list[TrayDie]]
    #: The parts of a product, a group or a comparison, from left to right.
    parts: NotRequired[list[TrayPart]]


class Event(TypedDict):
    """Something that happened, with the figures behind it. Show `text` for a type that you do not know."""

    #: What happened, such as `roll`, `turn_end`, `strike`, `joined` or `game_over`.
    type: str
    #: The seat that it concerns.
    seat: int
    #: A line of English, in which each seat is written as `Seat N`.
    text: str
    #: In a session: the same line, with the name of each seat that has one. It is only ever text.
    named_text: NotRequired[str]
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
    #: The seat's total, or that of a tray's roll.
    total: NotRequired[int]
    #: The terms of a tray's roll, from left to right.
    terms: NotRequired[list[TrayTerm]]
    #: If a tray's roll compares two totals: the left one. `total` is then 1 if it passes, or 0.
    compared: NotRequired[int]
    #: A tray's roll in one line, such as `4d6kh3: 6 5 3 (1) = 14`.
    line: NotRequired[str]
    #: The label of a tray's roll. It is a player's own words, so show it only as text.
    label: NotRequired[str]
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
    #: In a game that hides: the only seats that see it, ascending. Absent if everybody does.
    seen_by: NotRequired[list[int]]
    #: True if `seen_by` is empty. Without this, an empty `seen_by` counts as left out.
    seen_by_nobody: NotRequired[bool]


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
    #: What all the dice gave it, the others' too; below 0 if they took.
    luck: float
    #: The total cost of its own choices: 0 or more.
    mistakes: float
    #: What the other seats' choices gave it: 0 or more.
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
    #: What its choice gave up against the best move: 0 or more. One that would round to nothing is 0.
    cost: float
    #: Where the `cost` is an estimate, how far it may be wrong. A cost within that is given as 0.
    margin: NotRequired[float]


class GameReview(TypedDict):
    """Luck and mistakes in one game."""

    #: The game's id.
    game: str
    #: Whether it has exact values. If not, `estimate` says more.
    exact: bool
    estimate: NotRequired[Estimate]
    #: What the values measure: `win_probability`, with a shared win split evenly, or `expected_score` for a lone
    #: player of a game that says which scores are good, or whose winning is not in doubt.
    objective: NotRequired[str]
    #: True where the values are scores and the lower is the better. Otherwise it is left out. Good luck then lowers
    #: the score, and mistakes raise it.
    low_wins: NotRequired[bool]
    #: A power of ten, such as 0.01. Round the figures to it before you show them: the further digits are noise.
    precision: NotRequired[float]
    #: The same for each seat's `end`, which is exact in a finished game.
    end_precision: NotRequired[float]
    #: What to know about the figures in plain words, or why the lists are empty.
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

    #: The table's invite, or a reserved seat's. It is required, unless `user` is given.
    invite: NotRequired[str]
    #: With an app's key, in place of an invite: the user for whom the app takes a seat.
    user: NotRequired[str]
    #: What to call the player. It is shown to everybody, and is only ever text.
    name: NotRequired[str]
    #: The seat to take. The default is the first free one.
    seat: NotRequired[int]
    #: The player's share of the dice. Draw a fresh one after reading the commitment.
    player_seed: NotRequired[str]
    #: The commitment that the player saw. Required with `player_seed`.
    commitment: NotRequired[str]
    #: The commitment of the player's first share. A lockstep table requires it and `player_seed`; others refuse it.
    share_commitment: NotRequired[str]
    #: Each seat's seed as the player saw it: `-` for a seat that gave none, and empty text for a free one. The join
    #: is refused if a seat that was taken no longer has that seed.
    player_seeds: NotRequired[list[str]]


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
    #: True if its player has resigned, or is out for running out of time.
    resigned: NotRequired[bool]
    #: At an app's table, the app's id for the player.
    user: NotRequired[str]
    #: True if the app took the seat for its user. Its moves are then the app's word.
    by_app: NotRequired[bool]


class Lock(TypedDict):
    """A move that is chosen and not yet thrown. It never changes, though `waiting_for` does."""

    #: The move's number. The first is 1.
    move: int
    #: The seat that moves.
    seat: int
    action: Action
    #: The receipt's hash of the moves before it.
    moves_hash: str
    #: The commitment of the house's share.
    house_commitment: str
    #: Of each seat's share, by seat: `-` for a computer or a seat that is out.
    commitments: list[str]
    #: Only in a view: the seats whose shares have not come. It is no part of the lock.
    waiting_for: NotRequired[list[int]]


class Update(TypedDict):
    """One thing that happened at a table: a move, a lock, a join, a resignation and so on."""

    #: At a lockstep table, for a move that threw: the house's share, which is its dice's seed.
    house_share: NotRequired[str]
    #: With `house_share`: each seat's share, as the player seeds. `-` is a seat that gave none.
    shares: NotRequired[list[str]]
    #: The session's version after it. The first is 1, and none is skipped.
    version: int
    #: If it is a move, its number. The first is 1.
    move: NotRequired[int]
    #: The seat that did it, if one did.
    seat: NotRequired[int]
    action: NotRequired[Action]
    #: True if the server moved for a player who ran out of time or resigned.
    auto: NotRequired[bool]
    lock: NotRequired[Lock]
    #: The dice that it threw, in order.
    rolls: list[Roll]
    #: What happened, in order.
    events: list[Event]
    #: The session's status after it.
    status: str
    #: The seat to move after it.
    to_move: NotRequired[int]
    result: NotRequired[Result]
    #: Once there is a winner: each seat's place, by seat, from 1. Seats that resigned or ran out of time come after
    #: all that stayed, and equals share a place.
    standings: NotRequired[list[int]]
    #: When a roll in dice notation was made. It is the server's word, and is not signed.
    rolled_at: NotRequired[str]


class JoinedSession(TypedDict):
    """A table, with the caller's place at it."""

    state: State
    #: The seat to move. Absent when nobody is.
    to_move: NotRequired[int]
    #: Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too. A tray lists
    #: one example of a roll.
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
    #: Once there is a winner: each seat's place, by seat, from 1. Seats that resigned or ran out of time come after
    #: all that stayed, and equals share a place.
    standings: NotRequired[list[int]]
    clock: NotRequired[Clock]
    #: True at a lockstep table.
    lockstep: NotRequired[bool]
    lock: NotRequired[Lock]
    #: When the clock runs out for the seat to move, or for the shares of a lock.
    move_deadline: NotRequired[str]
    #: When the session is abandoned if nothing happens or, once it has ended, deleted.
    expires_at: str
    #: Everything after the version asked for, or all that this request caused.
    updates: list[Update]
    #: The server's latest promise, as a JWS. Keep the one that you got on joining.
    promise: str
    #: Once it has ended: the server's signed word on the moves and the result, as a JWS.
    receipt: NotRequired[str]
    #: The id of its latest rematch, once one has been opened.
    rematch: NotRequired[str]
    #: The leaderboard that the game counts for.
    board: NotRequired[str]
    #: How long the table waits for its players, if its app said.
    start_seconds: NotRequired[int]
    #: For the table's own app alone: what it gave. At most 20 pairs, and 2,048 bytes of names and values in UTF-8.
    metadata: NotRequired[dict[str, str]]
    #: For the table's own app alone: its label.
    tag: NotRequired[str]
    #: True if the game hides. Until it ends, the view has only what the caller's seat or a watcher sees, and
    #: `legal_moves` is empty but for the seat to move.
    hidden: NotRequired[bool]
    #: The queue that made the table. The game counts for a rating only if there is a `board` too.
    queue: NotRequired[str]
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


class NewPlayer(TypedDict):
    """A player, with their secret."""

    #: The player's id in the app, as tables and boards show it.
    user: str
    #: The player's name, if they have one.
    name: NotRequired[str]
    #: Acts for the player, as `Authorization: Bearer TOKEN`. It is never shown again.
    token: str


class NotationChoice(TypedDict):
    """One meaning of a roll that can be read in several ways."""

    #: The actions to post to a tray, in order.
    rolls: list[Action]
    #: The rolls in plain words, to show to the person. It never holds their label.
    reading: str
    #: The tools that read it so. `dicewright` is the tray's own notation.
    dialects: list[str]
    #: Present if the doubt is about the wording, which no tool settles: a text that says this plainly. Ask the
    #: person even if you know their tool. `dialects` is then for this text, and is empty if it needs none.
    text: NotRequired[str]


class NotationReading(TypedDict):
    """What a typed roll means."""

    #: The actions to post to a tray, in order.
    rolls: list[Action]
    #: The rolls in plain words, to show to the person. It never holds their label.
    reading: str


class NotationRequest(TypedDict):
    """A roll as a person typed or pasted it."""

    #: The roll, perhaps with a chat's prefix, a number of repeats and a comment.
    text: str
    #: The tool whose meanings to take where the tools differ. One of `roll20`, `avrae`, `foundry`, `dice-maiden`,
    #: `dicewright`.
    dialect: NotRequired[str]


class Step(TypedDict):
    """A state, and what the move that led to it did."""

    state: State
    #: The seat to move. Absent when nobody is.
    to_move: NotRequired[int]
    #: Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too. A tray lists
    #: one example of a roll.
    legal_moves: list[Action]
    #: The dice that this move threw, in order.
    rolls: list[Roll]
    #: What happened, in order.
    events: list[Event]
    result: NotRequired[Result]
    #: The hash that pins the seed, in a seeded game.
    commitment: NotRequired[str]


class ObserveRequest(TypedDict):
    """A step, and who is to be shown it."""

    step: Step
    #: The seat. Leave it out for a watcher.
    seat: NotRequired[int]


class SeatInvite(TypedDict):
    """The way into one reserved seat."""

    #: Which seat.
    seat: int
    #: Takes that seat, and no other.
    invite: str


class OpenedSession(TypedDict):
    """A new table, with its secrets."""

    state: State
    #: The seat to move. Absent when nobody is.
    to_move: NotRequired[int]
    #: Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too. A tray lists
    #: one example of a roll.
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
    #: Once there is a winner: each seat's place, by seat, from 1. Seats that resigned or ran out of time come after
    #: all that stayed, and equals share a place.
    standings: NotRequired[list[int]]
    clock: NotRequired[Clock]
    #: True at a lockstep table.
    lockstep: NotRequired[bool]
    lock: NotRequired[Lock]
    #: When the clock runs out for the seat to move, or for the shares of a lock.
    move_deadline: NotRequired[str]
    #: When the session is abandoned if nothing happens or, once it has ended, deleted.
    expires_at: str
    #: Everything after the version asked for, or all that this request caused.
    updates: list[Update]
    #: The server's latest promise, as a JWS. Keep the one that you got on joining.
    promise: str
    #: Once it has ended: the server's signed word on the moves and the result, as a JWS.
    receipt: NotRequired[str]
    #: The id of its latest rematch, once one has been opened.
    rematch: NotRequired[str]
    #: The leaderboard that the game counts for.
    board: NotRequired[str]
    #: How long the table waits for its players, if its app said.
    start_seconds: NotRequired[int]
    #: For the table's own app alone: what it gave. At most 20 pairs, and 2,048 bytes of names and values in UTF-8.
    metadata: NotRequired[dict[str, str]]
    #: For the table's own app alone: its label.
    tag: NotRequired[str]
    #: True if the game hides. Until it ends, the view has only what the caller's seat or a watcher sees, and
    #: `legal_moves` is empty but for the seat to move.
    hidden: NotRequired[bool]
    #: The queue that made the table. The game counts for a rating only if there is a `board` too.
    queue: NotRequired[str]
    #: Whoever has it can take a seat.
    invite: str
    #: For the app: the invite of each reserved seat.
    invites: NotRequired[list[SeatInvite]]
    #: Cancels the table. At a rematch, only the player who opened it gets one.
    host_token: NotRequired[str]
    #: At a rematch that is rotated or has reserved seats: the seat that `invite` leads to.
    seat: NotRequired[int]


class PlayerRating(TypedDict):
    """A player's rating in one queue."""

    #: It starts at 1500. A lead of 150 points wins about 70% of games.
    rating: int
    #: How far the rating may be off, as a standard deviation. It shrinks with play.
    deviation: int
    #: True until 10 games have counted.
    provisional: bool
    #: How many games have counted.
    games: int
    #: The last game that counted.
    session: NotRequired[str]
    #: By how many points that game moved the rating.
    change: NotRequired[int]


class PlayerProfile(TypedDict):
    """A player, with their ratings."""

    #: The player's id in the app, as tables and boards show it.
    user: str
    #: The player's name, if they have one.
    name: NotRequired[str]
    #: By queue, for each in which the player has had a game that counts.
    ratings: dict[str, PlayerRating]


class SheetColumn(TypedDict):
    """A column of a sheet's grid."""

    #: Its heading, which may be empty.
    heading: str
    #: How it was read: `rolls`, `faces`, `counts`, `name` for the die of each line, `none`, or `auto` where it is
    #: not settled.
    role: str
    #: Its first few cells.
    cells: list[str]


class SheetDie(TypedDict):
    """A die that was found in a sheet."""

    #: What it is called.
    name: str
    #: Its sides, once they are settled.
    sides: NotRequired[int]


class SheetAnswer(TypedDict):
    """How to read a sheet: all of its fields but `text`. Lines and dice are numbered from 1."""

    #: The sides of each die whose name does not give them, as `d20` does.
    sides: NotRequired[int]
    #: Whether the figures are one die's rolls, counts, or a die in each column. One of `list`, `tally`, `columns`.
    layout: NotRequired[str]
    #: Each column's role, from the left: `rolls`, `faces`, `counts`, `name` for the die of each line, `none`, or
    #: `auto` where it is not settled.
    columns: NotRequired[list[str]]
    #: Each die's sides, in the order in which they were read. 0 goes by the sheet.
    sizes: NotRequired[list[int]]
    #: Lines to leave out.
    skip_lines: NotRequired[list[int]]
    #: Lines to read although they are unlike the rest. One with no figure names a die.
    keep_lines: NotRequired[list[int]]
    #: Dice whose cells are left out where they are no face of that die.
    skip_odd: NotRequired[list[int]]
    #: Dice whose figures are single rolls of one die of that size, however unlike that they look.
    confirm: NotRequired[list[int]]


class SheetChoice(TypedDict):
    """One way to settle a doubt. Send the same `text` again with the fields of `answer`, which has earlier ones too."""

    #: The choice in plain words.
    label: str
    answer: SheetAnswer


class SheetReading(TypedDict):
    """How a sheet was read, or in a problem, how far it was read and what is in doubt."""

    #: The grid. A lone line, or a line of faces with counts below, is a column.
    columns: list[SheetColumn]
    #: The dice, in the order of `sizes`.
    dice: list[SheetDie]
    #: In a problem: what was read and what is in doubt, in plain words.
    question: NotRequired[str]
    #: In a problem: the ways to go on. With none, the text or a field must change.
    choices: NotRequired[list[SheetChoice]]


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
    sheet: NotRequired[SheetReading]
    #: With `illegal_action`: what the seat may do.
    legal_moves: NotRequired[list[Action]]
    #: With `more_dice_needed`: the sides of the next die.
    sides: NotRequired[int]
    #: With `stale_move`: how many moves have been made.
    moves_made: NotRequired[int]
    #: With `no_games_left`: the seat whose user has none.
    seat: NotRequired[int]
    #: With `ambiguous_notation`: each reading of the text.
    choices: NotRequired[list[NotationChoice]]


class Queue(TypedDict):
    """A place to meet strangers, and the set-up of the tables that it makes."""

    #: Its name, which is its board's too.
    queue: str
    #: The game's id.
    game: str
    #: How many seats its tables have.
    players: int
    options: Options
    clock: Clock
    #: Whether its tables are in lockstep.
    lockstep: bool
    #: Seconds of waiting, after which computers take the empty seats. Without it, none do.
    computer_after: NotRequired[int]
    #: How many players are waiting in it.
    waiting: int


class QueueList(TypedDict):
    """An app's queues."""

    #: All of them, by name.
    queues: list[Queue]


class RealDie(TypedDict):
    """The rolls of one real die: `counts` or `faces`. How many to roll must have been decided beforehand."""

    #: What to call it, in 60 characters at most.
    name: NotRequired[str]
    #: How many sides it has.
    sides: int
    #: How often each face came up, from 1: one count for each side.
    counts: NotRequired[list[int]]
    #: Each roll, from 1 to `sides`.
    faces: NotRequired[list[int]]


class ReinviteRequest(TypedDict):
    """Whose seat needs a new invite."""

    #: The app's id for the user.
    user: str


class RematchRequest(TypedDict):
    """How to seat a rematch. The body may be left out."""

    #: Whether everybody moves on by one seat, and the last to seat 0. Whoever opens the rematch decides.
    rotate: NotRequired[bool]


class RenamePlayerRequest(TypedDict):
    """A player's new name."""

    #: What to call the player. It is shown to everybody, and is only ever text. Empty text takes the name away.
    name: str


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
    #: Pins the dice and the rules. It is 1, or 2 for a lockstep table, or 3 for a game that hides.
    format: int
    #: The hash that pins the seed, in a seeded game.
    commitment: NotRequired[str]
    #: Every move, in order.
    moves: list[Move]
    #: At a lockstep table: the seats that were dropped, if any were.
    drops: NotRequired[list[Drop]]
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
    #: Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too. A tray lists
    #: one example of a roll.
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


class ResignRequest(TypedDict):
    """Who resigns, if an app says so. Anybody else sends no body."""

    #: With an app's key, in place of a token: the user for whom the app took the seat.
    user: NotRequired[str]


class Review(TypedDict):
    """Whether the dice look fair, and how much of each result was luck."""

    #: The real dice that were read, in plain words. Show it before the verdict.
    reading: NotRequired[str]
    sheet: NotRequired[SheetReading]
    #: On all the dice together: `biased`, `looks_fair` or `too_few_rolls`.
    verdict: str
    #: Whether any die leans. If so, `looks_fair` means only that nothing is proved.
    suspect: NotRequired[bool]
    #: With `looks_fair`, the largest bias that could have gone unseen: 0.25 is a face that comes up 25% too often.
    #: Any larger one is caught 9 times in 10.
    unseen_bias: NotRequired[float]
    #: The verdict in plain words.
    summary: str
    #: Fair dice are called biased in at most this share of reviews.
    significance: float
    #: A test for each real die, then for each seat and size of die.
    dice_tests: list[DiceTest]
    #: How many rolls were left out as repeats, from copies or shared seeds.
    repeated_rolls: int
    #: Whatever else the reader should know, in plain words.
    notes: list[str]
    #: One for each transcript, in the order given.
    game_reviews: list[GameReview]


class Sheet(TypedDict):
    """Real dice as people type or save them: a list of rolls, a tally, or a CSV with a column for each die."""

    #: The sides of each die whose name does not give them, as `d20` does.
    sides: NotRequired[int]
    #: Whether the figures are one die's rolls, counts, or a die in each column. One of `list`, `tally`, `columns`.
    layout: NotRequired[str]
    #: Each column's role, from the left: `rolls`, `faces`, `counts`, `name` for the die of each line, `none`, or
    #: `auto` where it is not settled.
    columns: NotRequired[list[str]]
    #: Each die's sides, in the order in which they were read. 0 goes by the sheet.
    sizes: NotRequired[list[int]]
    #: Lines to leave out.
    skip_lines: NotRequired[list[int]]
    #: Lines to read although they are unlike the rest. One with no figure names a die.
    keep_lines: NotRequired[list[int]]
    #: Dice whose cells are left out where they are no face of that die.
    skip_odd: NotRequired[list[int]]
    #: Dice whose figures are single rolls of one die of that size, however unlike that they look.
    confirm: NotRequired[list[int]]
    #: Up to 4,000,000 characters.
    text: str


class ReviewRequest(TypedDict):
    """Games to review, real dice to test, or both. The games need no seed, and may be unfinished."""

    #: The games.
    transcripts: NotRequired[list[Transcript]]
    #: Real dice.
    dice: NotRequired[list[RealDie]]
    sheet: NotRequired[Sheet]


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


class Seek(TypedDict):
    """How a player's search for a game stands."""

    #: `waiting` or `matched`.
    status: str
    #: Once matched: the table's id.
    session: NotRequired[str]
    #: Once matched: the invite of the player's own seat there.
    invite: NotRequired[str]


class SeenMove(TypedDict):
    """A move as it was shown during play. A session's update will do; one that is not a move is passed over."""

    #: At a lockstep table, for a move that threw: the house's share, which is its dice's seed.
    house_share: NotRequired[str]
    #: With `house_share`: each seat's share, as the player seeds. `-` is a seat that gave none.
    shares: NotRequired[list[str]]
    #: The move's number. The first is 1.
    move: NotRequired[int]
    #: The seat that moved.
    seat: NotRequired[int]
    action: NotRequired[Action]
    #: The dice that it threw.
    rolls: NotRequired[list[Roll]]
    #: Whether it was made for the seat.
    auto: NotRequired[bool]
    #: Whose view it was, while a game that hides went on: `seat N` or `watcher`.
    seen_as: NotRequired[str]


class SeenPosition(TypedDict):
    """A position as a view showed it during play."""

    #: How many moves had been made.
    moves_made: int
    position: Position
    #: Whose view it was, in a game that hides: `seat N` or `watcher`.
    seen_as: NotRequired[str]


class SeenTable(TypedDict):
    """A table as a view showed it before the player drew a seed. The join must have named those seats' seeds."""

    #: The game's id.
    game: str
    #: How many seats there are.
    players: int
    options: Options
    clock: NotRequired[Clock]
    #: True if it is a lockstep table.
    lockstep: NotRequired[bool]
    #: Every seat.
    seats: list[Seat]


class SentMove(TypedDict):
    """A move that the player sent, and that was not refused."""

    #: The number that it would have. The first is 1.
    move: int
    action: Action


class SessionSummary(TypedDict):
    """One of an app's tables."""

    #: Whoever has it can watch.
    id: str
    #: The game's id.
    game: str
    #: How many seats there are.
    players: int
    options: Options
    #: `waiting`, `playing` or `finished`.
    status: str
    #: How many updates there have been.
    version: int
    #: What the next move must give as its `moves_made`.
    moves_made: int
    #: Every seat.
    seats: list[Seat]
    #: The seat to move.
    to_move: NotRequired[int]
    result: NotRequired[Result]
    #: Once there is a winner: each seat's place, by seat, from 1. Seats that resigned or ran out of time come after
    #: all that stayed, and equals share a place.
    standings: NotRequired[list[int]]
    #: The hash that pins the seed.
    commitment: str
    #: What the app gave. At most 20 pairs, and 2,048 bytes of names and values in UTF-8.
    metadata: NotRequired[dict[str, str]]
    #: Its label.
    tag: NotRequired[str]
    #: The leaderboard that it counts for.
    board: NotRequired[str]
    #: When it was opened.
    created_at: str
    #: When it last had an update.
    updated_at: str
    #: When it ended.
    ended_at: NotRequired[str]
    #: When the clock runs out.
    move_deadline: NotRequired[str]
    #: When it is abandoned if nothing happens or, once it has ended, deleted.
    expires_at: str
    #: The queue that made the table. The game counts for a rating only if there is a `board` too.
    queue: NotRequired[str]


class SessionPage(TypedDict):
    """Some of an app's tables, newest first."""

    #: The tables.
    sessions: list[SessionSummary]
    #: Present if there is more. Send it as `cursor`, with the same filters.
    next_cursor: NotRequired[str]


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


class ShareRequest(TypedDict):
    """A seat's answer to a lock."""

    #: The lock's `move`.
    move: int
    #: The seed behind the seat's commitment in the lock.
    share: str
    #: The commitment of a fresh share, for the next lock.
    next_commitment: str


class SignedBy(TypedDict):
    """The key that signed a game. It is left out unless the signatures hold."""

    #: The key's RFC 7638 thumbprint, as `/.well-known/jwks.json` lists it.
    kid: NotRequired[str]
    #: `this_server` for a key of the service that checks, `given` for one given beside the proof to an embedded
    #: checker, or `proof` if only the proof vouches for it, so that it may be anybody's.
    known: str


class View(TypedDict):
    """A session, as a step whose state has no seed until the end. `rolls` and `events` are its last update's."""

    state: State
    #: The seat to move. Absent when nobody is.
    to_move: NotRequired[int]
    #: Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too. A tray lists
    #: one example of a roll.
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
    #: Once there is a winner: each seat's place, by seat, from 1. Seats that resigned or ran out of time come after
    #: all that stayed, and equals share a place.
    standings: NotRequired[list[int]]
    clock: NotRequired[Clock]
    #: True at a lockstep table.
    lockstep: NotRequired[bool]
    lock: NotRequired[Lock]
    #: When the clock runs out for the seat to move, or for the shares of a lock.
    move_deadline: NotRequired[str]
    #: When the session is abandoned if nothing happens or, once it has ended, deleted.
    expires_at: str
    #: Everything after the version asked for, or all that this request caused.
    updates: list[Update]
    #: The server's latest promise, as a JWS. Keep the one that you got on joining.
    promise: str
    #: Once it has ended: the server's signed word on the moves and the result, as a JWS.
    receipt: NotRequired[str]
    #: The id of its latest rematch, once one has been opened.
    rematch: NotRequired[str]
    #: The leaderboard that the game counts for.
    board: NotRequired[str]
    #: How long the table waits for its players, if its app said.
    start_seconds: NotRequired[int]
    #: For the table's own app alone: what it gave. At most 20 pairs, and 2,048 bytes of names and values in UTF-8.
    metadata: NotRequired[dict[str, str]]
    #: For the table's own app alone: its label.
    tag: NotRequired[str]
    #: True if the game hides. Until it ends, the view has only what the caller's seat or a watcher sees, and
    #: `legal_moves` is empty but for the seat to move.
    hidden: NotRequired[bool]
    #: The queue that made the table. The game counts for a rating only if there is a `board` too.
    queue: NotRequired[str]


class SocketMessage(TypedDict):
    """What the service sends on the socket: an answer, a push, the end of a follow, or a call to reconnect."""

    #: In an answer: the request's, unless that could not be read.
    id: NotRequired[int]
    #: In an answer: the HTTP status.
    status: NotRequired[int]
    #: In an answer: what the route gives, or a `Problem`.
    body: NotRequired[dict[str, Any]]
    #: In an answer that is a problem: its name in the service's log.
    request_id: NotRequired[str]
    #: In an answer that is a problem: the seconds to wait before trying again.
    retry_after: NotRequired[int]
    #: With `view` or `problem`: the followed session's id.
    session: NotRequired[str]
    #: With `session`, if the follow gave a token or a user: the `id` of its message.
    follow_id: NotRequired[int]
    view: NotRequired[View]
    problem: NotRequired[Problem]
    #: True if the caller should open another socket. What it has sent is still answered.
    reconnect: NotRequired[bool]


class SocketRequest(TypedDict):
    """What a caller sends on the socket. It has an `id`, and one of `path`, `follow`, `unfollow` and `api_key`."""

    #: Any whole number. The answer has the same.
    id: int
    #: With `path`: the request's method. One of `GET`, `POST`, `PUT`, `PATCH`, `DELETE`.
    method: NotRequired[str]
    #: A request to any route under `/v1/sessions`, with its query, as in HTTP.
    path: NotRequired[str]
    #: With `path`: the request's body.
    body: NotRequired[dict[str, Any]]
    #: With `path` or `follow`: the bearer token. With `unfollow`: the one that the follow gave.
    token: NotRequired[str]
    #: With `follow` or `unfollow`, in place of a token. With an app's key, in a game that hides: the user whose seat
    #: to look from. The app must play for it.
    user: NotRequired[str]
    #: With `path`: the idempotency key.
    key: NotRequired[str]
    #: A session whose changes are to be pushed from now on. The answer is its view.
    follow: NotRequired[str]
    #: With `follow`: the last version that the caller has.
    after: NotRequired[int]
    #: A session whose changes are no longer wanted.
    unfollow: NotRequired[str]
    #: The API key for every later message.
    api_key: NotRequired[str]


class StateRequest(TypedDict):
    """A state, with or without its seed."""

    state: State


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
    """What a proof shows."""

    #: `failed`, `unrevealed`, `consistent`, `committed` or `verified`, each proving more. For a game whose rules the
    #: service lacks, all but `failed` have `dice_` in front.
    verdict: str
    #: One sentence that says what the verdict comes to. Show this.
    headline: str
    #: Open codes for what is still somebody's word, gravest first: `everything`, `key`, `kept`, `ending`, `rules`,
    #: `dice`, `commitment`, `foresight`, `secrets`, `last_seed`, `moves`, `joins`, `deadline`, `others`.
    on_trust: list[str]
    signed_by: NotRequired[SignedBy]
    #: The first failure, or what is proved, in plain words.
    summary: str
    #: Every check.
    checks: list[Check]
    #: The first move that is wrong. The first move is 1.
    first_bad_move: NotRequired[int]
    #: True if the transcript has no seed though it is due, or its receipt is dated too late.
    overdue: NotRequired[bool]
    #: What is proved, in plain words.
    proved: list[str]
    #: What is not.
    not_proved: list[str]


class VerifyRequest(TypedDict):
    """A proof: a transcript, and whatever the player kept. The more of that, the more can be proved."""

    #: The proof's format. It is 1.
    format: NotRequired[int]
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
    keys: NotRequired[KeySet]
    table: NotRequired[SeenTable]
    #: How often the join was refused with `seeds_changed` before it was taken.
    refused_joins: NotRequired[int]
    #: True if the join asked for its seat.
    picked_seat: NotRequired[bool]
    #: True if the seat was given up before the start.
    left: NotRequired[bool]
    #: Every seat's seed, as shown at the start.
    player_seeds: NotRequired[list[str]]
    #: The moves that the player sent.
    sent: NotRequired[list[SentMove]]
    #: At a lockstep table: the locks that the player answered.
    locks: NotRequired[list[Lock]]
    #: The positions that the player saw.
    positions: NotRequired[list[SeenPosition]]
    #: True if the player resigned.
    resigned: NotRequired[bool]
    result: NotRequired[Result]
    #: The receipt that the player got at the end.
    receipt: NotRequired[str]
    #: The lies that the player's client caught during play, in its own words.
    caught: NotRequired[list[str]]


class WebhookData(TypedDict):
    """A table as the change left it, with all that it takes to tell of that change."""

    #: Whoever has it can watch.
    id: str
    #: The game's id.
    game: str
    #: How many seats there are.
    players: int
    options: Options
    #: `waiting`, `playing` or `finished`.
    status: str
    #: How many updates there have been.
    version: int
    #: What the next move must give as its `moves_made`.
    moves_made: int
    #: Every seat.
    seats: list[Seat]
    #: The seat to move.
    to_move: NotRequired[int]
    result: NotRequired[Result]
    #: Once there is a winner: each seat's place, by seat, from 1. Seats that resigned or ran out of time come after
    #: all that stayed, and equals share a place.
    standings: NotRequired[list[int]]
    #: The hash that pins the seed.
    commitment: str
    #: What the app gave. At most 20 pairs, and 2,048 bytes of names and values in UTF-8.
    metadata: NotRequired[dict[str, str]]
    #: Its label.
    tag: NotRequired[str]
    #: The leaderboard that it counts for.
    board: NotRequired[str]
    #: When it was opened.
    created_at: str
    #: When it last had an update.
    updated_at: str
    #: When it ended.
    ended_at: NotRequired[str]
    #: When the clock runs out.
    move_deadline: NotRequired[str]
    #: When it is abandoned if nothing happens or, once it has ended, deleted.
    expires_at: str
    #: The queue that made the table. The game counts for a rating only if there is a `board` too.
    queue: NotRequired[str]
    #: Every legal action of the seat to move. Empty if the game hides.
    legal_moves: list[Action]
    #: Those since the table's last webhook, or the latest 100.
    updates: list[Update]
    #: In `session.turn` only. It is as a watcher's view has it, with no seed.
    state: NotRequired[State]


class Webhook(TypedDict):
    """News of one of an app's tables."""

    #: `session.started`, `session.turn`, `session.finished`, or one to ignore.
    type: str
    #: When it happened.
    timestamp: str
    data: WebhookData


class WebhookStatus(TypedDict):
    """Whether an app's webhooks are being sent."""

    #: `sending`, `paused` while the receiver is overloaded, `stopped` since it answered 410, or `off` for an app
    #: with no `webhook_url`.
    status: str
    #: How many are still to be delivered.
    waiting: int
    #: When a pause ends.
    paused_until: NotRequired[str]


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
