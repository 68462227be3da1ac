"""Who is looking at the terminal, and what they may be told."""

from collections.abc import Iterable
from itertools import groupby

import dicewright
from dicewright import Event, Step
from dicewright.host import events_seen_by, hides

from .board import show_board
from .keyboard import wait_for_enter
from .terminal import clear, has_screen, say


class Audience:
    """The people at the keyboard, who have the first seats. In a game that hides, one of them looks at a time."""

    def __init__(self, steps: list[Step], names: list[str], humans: int) -> None:
        """`steps` has the start, and any moves that were made before the game was saved."""
        self.steps, self.names, self.humans = steps, names, humans
        self.hides = hides(steps[0].state.game)
        self.takes_turns = self.hides and humans > 1
        self.looking: int | None = 0 if humans == 1 else None
        self.latest_moves = {step.to_move: at for at, step in enumerate(steps[:-1], 1)}  # by seat, as a step's number
        self.unread = len(steps)  # the first step that the one who is looking has not answered with a move
        if self.hides and humans == 1:
            self._tell(self._since(self.latest_moves.get(0, 0)), 0)

    def add(self, step: Step) -> None:
        mover = self.steps[-1].to_move
        self.latest_moves[mover] = len(self.steps)
        if mover == self.looking:
            self.unread = len(self.steps)
        self.steps.append(step)
        self._tell(step.events, self.looking)

    def turn_to(self, seat: int) -> None:
        """See to it that only this seat looks, and tell it what it has missed. Raises `EOFError` if it leaves."""
        if not self.takes_turns or seat == self.looking:
            return
        if self.looking is not None:
            news = self._since(self.unread)
            if events_seen_by(news, self.looking) != events_seen_by(news, None):
                wait_for_enter(f"Seat {self.looking}: press Enter to hide that > ")
            self.look_away()
            if has_screen():  # which has just lost them
                self._tell(news, None)
        wait_for_enter(f"Pass the device to seat {seat}, who then presses Enter > ")
        clear()
        self.looking = seat
        self._tell(self._since(self.latest_moves.get(seat, 0)), seat)

    def look_away(self) -> None:
        if self.takes_turns and self.looking is not None:
            self.looking = None
            clear()

    def reveal(self) -> None:
        """All that was hidden from anybody, once the game is over."""
        if not self.hides:
            return
        say()
        say("What was hidden", bold=True)
        for number, step in enumerate(self.steps):
            for seats, rolls in groupby(step.rolls, lambda roll: roll.get("seen_by")):
                if seats is not None:
                    say(f"  move {number}, rolls seen by {_named(seats)}: {' '.join(str(it['face']) for it in rolls)}")
            for event in step.events:
                if "seen_by" in event:
                    say(f"  move {number}, told to {_named(event['seen_by'])}: {event['text']}")
        show_board(dicewright.describe(self.steps[-1].state), self.names, 0)

    def _since(self, number: int) -> list[Event]:
        return [event for step in self.steps[number:] for event in step.events]

    def _tell(self, events: list[Event], seat: int | None) -> None:
        for event in events_seen_by(events, seat):
            say(
                event["text"], colour=None if event["seat"] < self.humans else "cyan", bold=event["type"] == "game_over"
            )


def _named(seats: Iterable[int]) -> str:
    return " and ".join(f"seat {seat}" for seat in seats) or "nobody"
