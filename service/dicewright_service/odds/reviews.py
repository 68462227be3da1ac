"""The Review document."""

from collections.abc import Sequence

from dicewright import InvalidRequest, RulesError, State
from dicewright._documents import MOVE_LIMIT, Document
from dicewright._fields import Fields
from dicewright._transcripts import Transcript, read_transcript

from .bias import judge
from .luck import account
from .solvers import is_ready, solver_for
from .tables import Table, Values
from .tally import Tally
from .valuing import Solver

# Roughly milliseconds of solving for one review. Tables count even when they are at hand, so that the answer
# does not depend on what was asked before.
EFFORT = 10_000

NO_SOLVER = "Luck and mistakes need exact values, and this game has none with these players and options."
NOT_SOLVED = "Luck and mistakes need this game's table, which `dicewright solve` writes."
TOO_LONG = "Luck and mistakes need exact values, and this game came too near the move limit for them."
TOO_MANY = "This review has done all the solving that one may. Review this game on its own for luck and mistakes."
UNFINISHED = "Play stopped before the rules ended this game, so `end` is the worth of its last position."


def review_of(transcripts: Sequence[object]) -> Document:
    fields = Fields({"transcripts": transcripts})
    fields.require(fields._list("transcripts"), "transcripts", "must hold at least one transcript")
    tally, budget, games = Tally(), Budget(), []
    for index, document in enumerate(transcripts):
        transcript = read_transcript(document, f"/transcripts/{index}")
        states = _states(transcript, f"/transcripts/{index}")
        tally.add(transcript)
        games.append({"game": transcript.setup.game.id, **_game_review(transcript, states, budget)})
    dice, notes = judge(tally.close()), []
    if tally.off_seed:
        notes.append(f"In {tally.off_seed:,} of the games the rolls are not those that the seed gives. Verify them.")
    if tally.repeated:
        notes.append(f"{tally.repeated:,} rolls repeat others, from a copy or a shared seed, and were left out.")
    if skipped := sum(game.get("note") == TOO_MANY for game in games):
        notes.append(f"One review may do only so much solving, so {skipped:,} of the games lack luck and mistakes.")
    return {**dice, "repeated_rolls": tally.repeated, "notes": notes, "game_reviews": games}


class Budget:
    """Bounds the solving that one review can cause, and keeps its tables so that none is solved twice."""

    def __init__(self) -> None:
        self.left: float = EFFORT
        self.tables: dict[Table, Values] = {}

    def covers(self, solver: Solver, transcript: Transcript) -> bool:
        table = solver.table
        effort = sum(solver.effort(len(move["rolls"])) for move in transcript.moves)
        effort += table.effort if table and table not in self.tables else 0
        if effort > self.left:
            return False
        self.left -= effort
        if table:
            solver.values = self.tables[table] if table in self.tables else self.tables.setdefault(table, solver.values)
        return True


def _states(transcript: Transcript, pointer: str) -> list[State]:
    states = [transcript.start()]
    try:
        for step in transcript.steps():
            states.append(step.state)
    except RulesError as error:
        number = len(states)
        raise InvalidRequest(f"move {number} breaks the rules: {error}", f"{pointer}/moves/{number - 1}") from None
    return states


def _game_review(transcript: Transcript, states: list[State], budget: Budget) -> Document:
    solver = solver_for(transcript.setup.game, states[0].position)
    if solver is None:
        note = NO_SOLVER
    elif len(transcript.moves) + solver.horizon > MOVE_LIMIT:
        note = TOO_LONG
    elif not is_ready(solver):
        note = NOT_SOLVED
    elif not budget.covers(solver, transcript):
        note = TOO_MANY
    else:
        unfinished = {} if states[-1].to_move is None else {"note": UNFINISHED}
        return {"exact": True, **unfinished, **account(solver, states, transcript.moves)}
    return {"exact": False, "note": note, "seat_reviews": [], "move_reviews": []}
