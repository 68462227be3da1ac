"""The Review document."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from dicewright import Fields, Game, InvalidRequest, Move, RulesError, State
from dicewright.host import Document, Transcript, Tray, hides, read_transcript

from ._dice.samples import read_samples, reading_of
from ._dice.sheets import read_sheet
from ._dice.tally import Tally
from ._dice.verdicts import Sample, judge
from ._evaluation import Evaluator
from ._general.review import TooSlow, effort_for, evaluators_for_added
from ._hidden.review import assess_hidden
from ._levels import can_advise
from ._luck import account, assess
from ._margins import ROUGH_CHANCE, ROUGH_SCORE, assumptions, in_words, is_guess, precision
from ._selection import evaluators_for, is_known
from ._situations import situation
from ._solution_cache import Recipe, Values
from ._tray import NO_STAKE

# Roughly milliseconds of work for one review. Solutions count even when they are at hand, so that the answer
# does not depend on what was asked before.
EFFORT = 10_000
EFFORT_FOR_ONE = 4000  # the most that one game's estimates take, unless the thriftiest take more

# The shares of their usual work that estimates may be cut to, so that more games fit. Their margins widen to match.
THRIFTS = (1, 0.5, 0.25, 0.12, 0.06, 0.02)

ESTIMATED = (
    "The values are estimates, each good to within {}. A move's cost can be known more closely than that. A choice"
    " that is not surely worse counts as luck."
)
GUESSED = "This game is too long to play out often enough, so the values are guesses and every choice counts as luck."
TOO_LONG = "This game is too long or too slow for its luck and mistakes to be estimated in one review."
TOO_MANY = "This review has done all the solving that one may. Review this game on its own for luck and mistakes."
ON_SIGHT = (
    "The values are told with hindsight, but each choice is judged by what its seat saw. So what it could not see"
    " counts as luck too."
)
NO_ADVICE = (
    "This game hides things and has no `imagine` method, so its moves cannot be judged. Only its dice are tested."
)
FACE_DOWN = (
    "This game was still running when its transcript was fetched, so its hidden rolls are face down. Neither its moves"
    " nor its dice were reviewed. Fetch the transcript again once the game has ended."
)
UNFINISHED = "Play stopped before the rules ended this game, so its last position stands for the result."


def review_of(transcripts: Sequence[object] | None, dice: object, sheet: object) -> Document:
    request = Fields({"transcripts": transcripts, "dice": dice, "sheet": sheet})
    documents = request.list("transcripts") if request.has("transcripts") else ()
    samples = read_samples(request) if request.has("dice") else []
    written, notes, shown = read_sheet(request.object("sheet")) if request.has("sheet") else ([], [], {})
    samples += written
    read = ({"reading": reading_of(samples)} if samples else {}) | ({"sheet": shown} if shown else {})
    request.require(documents or samples, "transcripts", "must hold at least one transcript, unless there are dice")

    tally, budget, games = Tally(), Budget(), []
    for index, document in enumerate(documents):
        transcript = read_transcript(document, f"/transcripts/{index}")
        if _is_face_down(transcript):
            found = _without_figures(FACE_DOWN)
        else:
            states = _states(transcript, f"/transcripts/{index}")
            tally.add(transcript)
            found = _game_review(transcript, states, budget, len(documents) - index)
        games.append({"game": transcript.setup.game.id, **found})
    samples += [Sample(counts, seat=seat) for (seat, _), counts in sorted(tally.close().items())]
    if tally.off_seed:
        notes.append(f"In {tally.off_seed:,} of the games the rolls are not those that the seed gives. Verify them.")
    if tally.repeated:
        notes.append(f"{tally.repeated:,} rolls repeat others, from a copy or a shared seed, and were left out.")
    if skipped := sum(game.get("note") in (TOO_LONG, TOO_MANY) for game in games):
        notes.append(f"One review may do only so much solving, so {skipped:,} of the games lack luck and mistakes.")
    return {**read, **judge(samples), "repeated_rolls": tally.repeated, "notes": notes, "game_reviews": games}


class Plan(NamedTuple):
    evaluators: list[Evaluator]  # none for a game that hides, whose moves are judged by other positions
    effort: float


class Budget:
    """Bounds the work that one review can cause, and keeps its solutions so that none is solved twice."""

    def __init__(self) -> None:
        self.left: float = EFFORT
        self.solutions: dict[Recipe, Values] = {}
        self.games: set[Game[Any]] = set()

    def plan(self, transcript: Transcript, states: list[State], games_left: int) -> Plan:
        """The most thorough evaluators that keep to this game's share of what is left, or else the thriftiest."""
        game, positions = states[0].game, [state.position for state in states if state.to_move is not None]
        if not is_known(game):
            share = effort_for(transcript.moves, self.left / games_left)
            return Plan([] if hides(game) else evaluators_for_added(game, positions, transcript.moves, share), share)
        for thrift in THRIFTS:
            evaluators = evaluators_for(game, positions, transcript.moves, thrift)
            moves: dict[Evaluator, list[Move]] = {evaluator: [] for evaluator in evaluators}
            for evaluator, move in zip(evaluators, transcript.moves, strict=False):
                moves[evaluator].append(move)
            effort = sum(evaluator.effort(its) for evaluator, its in moves.items())
            solving = sum(recipe.effort for recipe in {*map(_recipe_to_solve, moves)} - {*self.solutions} if recipe)
            solving += max(evaluator.first_effort for evaluator in moves) * (game not in self.games)
            if effort <= min(EFFORT_FOR_ONE, (self.left - solving) / games_left) or not effort:
                break
        return Plan(evaluators, effort + solving)

    def spend(self, plan: Plan) -> None:
        self.left -= plan.effort
        for evaluator in set(plan.evaluators):
            self.games.add(evaluator.game)
            if recipe := _recipe_to_solve(evaluator):
                if recipe not in self.solutions:
                    self.solutions[recipe] = evaluator.solution
                evaluator.solution = self.solutions[recipe]


def _recipe_to_solve(evaluator: Evaluator) -> Recipe | None:
    """A slow one is used only where it is at hand already."""
    return evaluator.recipe if evaluator.recipe and evaluator.recipe.is_quick else None


def _is_face_down(transcript: Transcript) -> bool:
    """Whether it is a running session's. In any other transcript, a face of 0 breaks the rules."""
    is_running = transcript.hidden and transcript.setup.seed is None and transcript.result is None
    return is_running and any(roll["face"] == 0 for move in transcript.moves for roll in move["rolls"])


def _states(transcript: Transcript, pointer: str) -> list[State]:
    states = [transcript.start()]
    try:
        for step in transcript.steps():
            states.append(step.state)
    except RulesError as error:
        number = len(states)
        raise InvalidRequest(f"move {number} breaks the rules: {error}", f"{pointer}/moves/{number - 1}") from None
    return states


def _game_review(transcript: Transcript, states: list[State], budget: Budget, games_left: int) -> Document:
    game, moves = states[0].game, transcript.moves
    if not can_advise(game):
        return _without_figures(NO_ADVICE)
    plan = budget.plan(transcript, states, games_left)
    if plan.effort > budget.left:
        return _without_figures(TOO_LONG if plan.effort > EFFORT else TOO_MANY)
    budget.spend(plan)
    try:
        assessed = assess_hidden(states, moves, plan.effort) if hides(game) else assess(plan.evaluators, states, moves)
    except TooSlow:
        return _without_figures(TOO_MANY if plan.effort < effort_for(moves, EFFORT) else TOO_LONG)
    review = account(assessed, states, moves)
    if not review["exact"] and not is_known(game) and _is_too_rough(review):
        return _without_figures(TOO_LONG)
    notes = (
        [NO_STAKE] if type(game) is Tray else [ON_SIGHT] * hides(game) + [UNFINISHED] * (states[-1].to_move is not None)
    )
    if not review["exact"]:
        within = in_words(game, review["estimate"]["margin"]) + assumptions(game)
        notes.insert(0, GUESSED if is_guess(game, review["estimate"]) else ESTIMATED.format(within))
    return _for_reading(review, states) | ({"note": " ".join(notes)} if notes else {})


def _for_reading(review: Document, states: list[State]) -> Document:
    """With how finely each figure may be shown, and what was on the table at each mistake."""
    game = states[0].game
    for seat in review["seat_reviews"]:
        for decision in seat["worst_decisions"]:
            at = decision["move"] - 1
            decision["precision"] = precision(game, review["move_reviews"][at].get("margin", 0))
            decision |= situation(states[at], decision)
    step = precision(game, 0 if review["exact"] else review["estimate"]["margin"])
    return review | {"precision": step, "end_precision": precision(game) if states[-1].to_move is None else step}


def _is_too_rough(review: Document) -> bool:
    """Whether hardly any mistake could be larger than the margin, so that bad play would be told as bad luck."""
    margin: float = max((row.get("margin", 0) for row in review["move_reviews"]), default=0)
    if review["objective"] != "expected_score":
        return margin >= ROUGH_CHANCE
    (seat,) = review["seat_reviews"]
    return bool(margin > ROUGH_SCORE * max(abs(seat["start"]), abs(seat["end"])))


def _without_figures(note: str) -> Document:
    return {"exact": False, "note": note, "seat_reviews": [], "move_reviews": []}
