"""`dicewright play`."""

import json
import os
import random
import tempfile
from itertools import accumulate
from pathlib import Path

import click

import dicewright
from dicewright import Action, State, Step
from dicewright.host import SETUP_FIELDS, Document, hides
from dicewright_odds import LEVELS, can_advise, choose

from .audience import Audience
from .files import Unreadable
from .keyboard import NO_ADVICE, Keyboard
from .setups import game_options, start_game
from .terminal import printable, say
from .verify import read_game, refusal


class _Command(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Games, with their options' defaults"):
            formatter.write_dl(
                (game["id"], " ".join(f"{name}={json.dumps(value)}" for name, value in game["defaults"].items()))
                for game in dicewright.catalogue()
            )


@click.command("play", cls=_Command)
@click.argument("game", required=False)
@click.option("--players", type=int, help="How many seats; the game's default if left out.")
@click.option("--humans", type=click.IntRange(0), default=1, show_default=True, help="Seats played at this keyboard.")
@click.option("--level", type=click.Choice(LEVELS), default="normal", show_default=True, help="Of the other seats.")
@game_options
@click.option("--seed", help="Play on this seed instead of a fresh one.")
@click.option("--table-dice", is_flag=True, help="Throw real dice, and type what they show.")
@click.option("--hints", is_flag=True, help="Show the odds before each choice; `hint` asks for them once.")
@click.option("--save", type=click.Path(dir_okay=False, path_type=Path), help="Write the transcript here at the end.")
@click.option("--resume", metavar="FILE", help="Go on with a saved game, instead of starting GAME.")
def command(*, humans: int, level: str, hints: bool, save: Path | None, resume: str | None, **setup: object) -> None:
    """Play GAME in the terminal.

    Humans take the first seats, and the computer plays the rest. The transcript is saved however the game ends.
    In a game that hides things, humans pass the device between them, and each is shown only what their seat sees.
    """
    if save and not os.access(save if save.exists() else save.parent, os.W_OK):
        raise click.BadParameter(f"cannot write {printable(str(save))}", param_hint="--save")
    step, actions = (start_game(setup, humans), []) if resume is None else _resume(resume, setup)
    steps = list(accumulate(actions, Step.play, initial=step))
    step, game = steps[-1], step.state.game
    _check(step.state, humans, save)
    names = ["you" if humans == 1 else "human"] * humans + [f"computer, {level}"] * (game.players - humans)
    keyboard, rng = Keyboard(names, hints=hints), random.Random(step.state.seed)

    say(game.name, bold=True)
    if step.commitment:
        say(f"Commitment: {step.commitment}")
    if humans:
        say("Type a move, or help, hint, rules or quit.")
    if (hints or level == "best") and not can_advise(game):
        say(NO_ADVICE, colour="yellow")
    audience = Audience(steps, names, humans)
    try:
        while (seat := step.to_move) is not None:
            if seat < humans:
                audience.turn_to(seat)
            action = keyboard.ask(step.state) if seat < humans else choose(step.state, level, rng)
            if step.state.setup["table_dice"]:
                action = keyboard.throw(step.state, action)
            step = step.play(action)
            actions.append(action)
            audience.add(step)
    except (EOFError, KeyboardInterrupt):
        audience.look_away()
        say()
        say("The game was left unfinished.")
    finally:
        if save:
            _save(save, step.state, actions)
    if step.result:
        audience.reveal()
        scores = (f"seat {seat} ({names[seat]}) {score}" for seat, score in enumerate(step.result["scores"]))
        say(f"Scores: {'; '.join(scores)}")
        if step.state.seed:
            say(f"Seed: {step.state.seed}")


def _check(state: State, humans: int, save: Path | None) -> None:
    game = state.game
    if hides(game) and state.setup["table_dice"]:
        raise click.UsageError(f"{game.id} hides dice, which whoever typed in table dice would see")
    if hides(game) and humans and str(save) == "-":
        raise click.BadParameter("needs a file, since the transcript holds all that is hidden", param_hint="--save")
    if humans > game.players:
        raise click.BadParameter(f"the game has only {game.players} seats", param_hint="--humans")


def _resume(file: str, setup: Document) -> tuple[Step, list[Action]]:
    """The saved game's start, and its moves."""
    if any(setup.values()):
        raise click.UsageError("--resume takes the game, its players, options and dice from the file")
    saved = read_game(file)
    transcript = saved.get("transcript", saved)
    try:
        found = dicewright.verify(transcript)
    except dicewright.RulesError as error:
        raise refusal(file, error, transcript) from None
    if found.verdict == "failed":
        raise Unreadable(file, f"it fails verification. {found.summary}")
    if found.verdict.startswith("dice_"):
        raise Unreadable(file, f"its game, {transcript['game']}, is not installed")
    if found.verdict == "unrevealed" and not transcript.get("table_dice"):
        raise Unreadable(file, "it has no seed to play on with")
    saved = {name: transcript.get(name) for name in SETUP_FIELDS}
    step = dicewright.replay(saved, [move["action"] for move in transcript.get("moves") or ()])
    return dicewright.start(**step.state.setup), [move["action"] for move in step.transcript["moves"]]


def _save(path: Path, state: State, actions: list[Action]) -> None:
    transcript = dicewright.replay(state.setup, actions).transcript
    # One move to a line: easy to read, and far smaller than an indented file.
    moves = ",".join(f"\n    {json.dumps(move)}" for move in transcript["moves"])
    members = {name: json.dumps(value) for name, value in transcript.items()} | {"moves": f"[{moves}\n  ]"}
    text = "{\n" + ",\n".join(f'  "{name}": {value}' for name, value in members.items()) + "\n}\n"
    try:
        with click.open_file(str(path), "w", atomic=path.is_file()) as file:
            file.write(text)
    except OSError as error:
        fault = f"cannot write {path}: {error.strerror}; {_rescue(text, state)}"
        raise click.ClickException(printable(fault)) from None
    say(f"Saved the transcript to {path}")


def _rescue(text: str, state: State) -> str:
    """Put a transcript where it is not lost, and say where. One that still holds secrets is never printed."""
    if state.result or not hides(state.game):
        click.echo(text)
        return "it is printed above"
    try:
        with tempfile.NamedTemporaryFile("w", prefix="dicewright-", suffix=".json", delete=False) as file:
            file.write(text)
    except OSError:
        return "it holds all that is hidden, and so is not printed"
    return f"it is in {file.name} instead"
