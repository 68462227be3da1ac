"""The tests that every game goes through."""

# ruff: noqa: PT009, PT027 (it must run without pytest)

import json
import pickle
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise
from math import isfinite
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any, ClassVar
from unittest import TestCase

from .._descriptions import describe
from .._documents import MOST_SEATS, Document, Result
from .._engine import start, step, suggest
from .._errors import GameOver, IllegalAction
from .._game import Game, hides, imagines, seats_of
from .._games import BUILT_IN, defect_of
from .._games.duel import Advanced
from .._games.pool import Challenge
from .._games.sevens import Sevens
from .._proof.verdict import verify
from .._state import State
from .._transcripts import replay
from ._damage import damage, is_refused_or_sound, odd_actions
from ._playing import GameTests, part_field, played, random_action, some_states, through_json
from ._secrets import ImaginingTests, SecretsTests
from ._vectors import passes

MATCHES = 40
_ONLY_DICE = "take chance only from `dice`, never from `random`, and keep nothing between calls"


def suite(
    game: type[Game[Any]], *, vectors: str | PathLike[str] | None = None, reveals: Collection[str] = ()
) -> type[TestCase]:
    """The tests of a game, as a class to name in a test file. The game need not be installed.

    With the path of a file of `vectors`, it must also answer as it did when they were recorded. In a game that
    hides, `reveals` names the types of the events that are meant to show a secret.
    """
    if defect := defect_of(game):
        raise TypeError(f"{getattr(game, '__name__', game)} {defect}")
    if any(game.id == ours.id and game is not ours for ours in BUILT_IN):
        raise TypeError(f"{game.__name__} claims the id {game.id!r}, which a built-in game has")
    if isinstance(reveals, str):
        raise TypeError(f"reveals is a list of events' types, as in reveals=[{reveals!r}]")
    further = {
        _VectorTests: vectors is not None,
        SecretsTests: hides(game),
        ImaginingTests: hides(game) and imagines(game()),
    }
    bases = (_Suite, *(tests for tests, applies in further.items() if applies))
    return type(f"Test{game.__name__}", bases, {"game": game, "vectors": vectors, "reveals": reveals})


class _Suite(GameTests):
    def test_its_id_suits_an_address_and_its_seats_a_table(self) -> None:
        self.assertRegex(self.game.id, r"\A[a-z0-9_-]{1,40}\Z", "an id is 1 to 40 of a-z, 0-9, _ and -")
        seats = seats_of(self.game)
        self.assertTrue(seats.low >= 1 and seats.high <= MOST_SEATS, f"a game has 1 to {MOST_SEATS} players")

    def test_each_listed_move_is_accepted_and_no_other_is(self) -> None:
        kinds = {kind.type: {"type", *kind.fields} for kind in self.game.actions}
        for state in some_states(self.game, 60):
            listed: list[Any] = state.legal_moves
            self.assertEqual(
                len({json.dumps(move) for move in listed}), len(listed), f"a move is listed twice: {state}"
            )
            for move in listed:
                self.assertNotEqual(move.get("faces"), [], f"leave faces out of {move}: some stores drop an empty list")
                self.assertLessEqual(set(move), kinds.get(move["type"], set()), f"actions does not declare {move}")
            for action in listed + odd_actions(state):
                if _is_listed(action, state):
                    self.assertEqual(step(state, action).state.moves_made, state.moves_made + 1)
                else:
                    with self.assertRaises(IllegalAction if listed else GameOver, msg=f"{action} in {state}"):
                        step(state, action)

    def test_a_state_survives_json_and_pickling_and_stays_small(self) -> None:
        for state in some_states(self.game, 300):
            text = json.dumps(state.to_dict())
            self.assertLess(len(text), 2048, f"too long as JSON: {state}")
            copies = {state, State.from_dict(json.loads(text))}
            self.assertEqual(copies, {state}, "read must give back the position that was written")
            self.assertEqual(pickle.loads(pickle.dumps(state)), state)

    def test_a_game_on_documents_equals_the_game_on_states(self) -> None:
        for _, actions, steps in played(self.game)[:3]:
            document = steps[0].to_dict()
            for action, after in zip(actions, steps[1:], strict=True):
                document = through_json(step(document["state"], action).to_dict())
                for told in after.events:
                    self.assertEqual(told, through_json(told), "figures must be plain JSON: lists, and not tuples")
                self.assertEqual(document, after.to_dict(), f"a step must be the same each time: {_ONLY_DICE}")

    def test_replay_equals_play_and_verifies(self) -> None:
        for setup, actions, steps in played(self.game):
            replayed = replay(setup, actions).to_dict()
            transcript = through_json(replayed.pop("transcript"))
            self.assertEqual(replayed, steps[-1].to_dict(), f"the same seed must give the same game: {_ONLY_DICE}")
            moves = [
                {"seat": before.to_move, "action": action, "rolls": after.rolls}
                for before, action, after in zip(steps, actions, steps[1:], strict=False)
            ]
            self.assertEqual(transcript["moves"], moves)
            found = verify(transcript, commitment=steps[0].commitment, seat=0, player_seed="seat 0")
            self.assertEqual(found.verdict, "verified", found.summary)

    def test_the_same_faces_on_table_dice_give_the_same_game(self) -> None:
        for setup, actions, steps in played(self.game)[:3]:
            table = start(self.game.id, players=setup["players"], options=setup["options"], table_dice=True)
            for action, after in zip(actions, steps[1:], strict=True):
                table = table.play(action, thrown=[roll["face"] for roll in after.rolls])
                found, due = ((it.state.position, it.rolls, it.events) for it in (table, after))
                self.assertEqual(found, due, "the dice must be the game's only chance")

    def test_an_action_changes_nothing_that_it_was_given_refused_or_not(self) -> None:
        for _, actions, steps in played(self.game)[:2]:
            for action, before, after in zip(actions, steps, steps[1:], strict=False):
                document, given = before.state.to_dict(), through_json(action)
                for state in (document, before.state):
                    with self.assertRaises(IllegalAction):
                        step(state, {**action, "die": -999})
                    self.assertEqual(step(state, given).state, after.state)
                self.assertEqual((document, given), (before.state.to_dict(), action))

    def test_games_end_with_a_result_and_tell_what_happened(self) -> None:
        for setup, _, steps in played(self.game):
            seats, result = range(setup["players"]), steps[-1].to_dict()["result"]
            self.assertEqual(result["reason"], "finished", f"random play must end the game: {steps[-1].state}")
            self.assertEqual([type(score) for score in result["scores"]], [int] * len(seats), "scores")
            self.assertEqual(result["winners"], [seat for seat in seats if seat in result["winners"]], "winners")
            self.assertEqual((steps[-1].legal_moves, steps[-1].events[-1]["type"]), ([], "game_over"))
            for before, after in pairwise(steps):
                self.assertIn(before.to_move, seats)
                self.assertTrue(after.events, f"each move must have an event: {after.state}")
                for event in after.events:
                    self.assertTrue(event["seat"] in seats and event["text"].endswith("."), f"use event() for {event}")
                for told in (*after.rolls, *after.events):
                    self.assertLessEqual(set(told.get("seen_by", ())), set(seats), f"there is no such seat: {told}")

    def test_a_field_has_the_same_type_as_in_every_other_game(self) -> None:
        found: dict[tuple[str, str], type] = {}
        for game in (Challenge, Sevens, Advanced, self.game):
            for holder, name, kind in _types_in(game):
                self.assertEqual(kind, found.setdefault((holder, name), kind), f"the type of {name} in the {holder}")

    def test_every_position_is_described(self) -> None:
        rng = Random(self.game.id)
        for state in some_states(self.game, 200) + [each.steps[-1].state for each in played(self.game)]:
            seen = state.seen_by(rng.choice([None, *range(state.game.players)]) if hides(self.game) else None)
            description = describe(seen)
            self.assertEqual(description, through_json(description), "a description must be plain JSON")
            labels = [move["label"] for move in description["labels"]]
            self.assertEqual(len(set(labels)), len(labels), f"two moves have the same label: {labels}")
            if labels:
                labels.append(state.game.label_of(seen.position, random_action(state, rng)))
            for text in (*labels, *description["notes"], *(row["name"] for row in description["rows"])):
                self.assertTrue(isinstance(text, str) and text and text.isprintable(), f"{text!r} is no line of text")
            for row in description["rows"]:
                self.assertEqual(len(row["cells"]), state.game.players, f"a row needs a cell for each seat: {row}")
            for die in description["dice"]:
                is_a_die = "sides" not in die or "hidden" in die or 1 <= die["face"] <= die["sides"]
                self.assertTrue(is_a_die and die.get("seat", 0) in range(state.game.players), f"no such die: {die}")

    def test_the_built_in_player_finishes_without_the_seed_and_beats_random_play(self) -> None:
        seats = seats_of(self.game)
        players, rng, lead = min(max(2, seats.low), seats.high), Random(self.game.id), 0
        for number in range(MATCHES):
            own = number % players
            result = self._match(players, number, own, rng)
            self.assertEqual(result["reason"], "finished", "suggest must bring the game to its end")
            if players > 1:
                lead += players * (own in result["winners"]) - len(result["winners"])
            else:
                lead += self._merit(result) - self._merit(self._match(players, number, None, rng))
        # Alone, a game may be won whatever one does. And a game with no choices cannot be played well.
        if any(len(state.legal_moves) > 1 for state in some_states(self.game, 300)):
            self.assertGreaterEqual(lead, int(players > 1), "suggest plays no better than chance")

    def test_low_wins_is_not_the_wrong_way_round(self) -> None:
        low_wins = self.game().low_wins
        sign = 0 if low_wins is None else -1 if low_wins else 1
        results = [each.steps[-1].to_dict()["result"] for each in played(self.game)]
        above = [len(it["scores"]) * it["scores"][seat] - sum(it["scores"]) for it in results for seat in it["winners"]]
        self.assertGreaterEqual(sign * sum(above), 0, "the winners have the worse scores")

    def test_a_forecast_has_a_value_for_each_seat(self) -> None:
        for each in played(self.game):
            running = [step.state for step in each.steps[:-1]]
            starts = [after for before, after in pairwise(running) if before.to_move != after.to_move]
            for state in running[:1] + starts[-2:]:
                if (forecast := state.game.forecast(state.position)) is None:
                    continue
                (values, margin), players = forecast, state.game.players
                self.assertEqual(len(values), players, f"a forecast needs a value for each seat: {forecast}")
                self.assertTrue(margin >= 0 and all(map(isfinite, values)), f"these are no figures: {forecast}")
                if players > 1:
                    self.assertTrue(min(values) > -1e-6 and sum(values) < 1 + 1e-6, f"these are no chances: {forecast}")

    def test_a_damaged_state_is_refused_with_a_pointer_or_else_plays_on(self) -> None:
        rng, refused = Random(self.game.id), set()
        for state in some_states(self.game, 100):
            for attempt in range(12):
                document = state.to_dict()
                for _ in range(rng.choice((1, 1, 2))):
                    damage(document["position"] if attempt > 2 else document, rng.choice)
                refused.add(is_refused_or_sound(document, rng))
        self.assertEqual(refused, {True, False})

    def _match(self, players: int, number: int, sensible: int | None, rng: Random) -> Result:
        now = start(self.game.id, players=players, seed=f"match {number}")
        while (result := now.result) is None:
            now = now.play(
                suggest(now.state.seen_by(sensible)) if now.to_move == sensible else rng.choice(now.legal_moves)
            )
        return result

    def _merit(self, result: Result) -> int:
        """What a game of one was worth."""
        low_wins = self.game().low_wins
        return len(result["winners"]) if low_wins is None else (-1 if low_wins else 1) * result["scores"][0]


class _VectorTests(GameTests):
    vectors: ClassVar[str]

    def test_it_answers_as_its_vectors_say(self) -> None:
        vectors = json.loads(Path(self.vectors).read_bytes())
        self.assertTrue(vectors, "there are no vectors")
        changed = [vector["name"] for vector in vectors if not passes(vector)]
        self.assertEqual(changed, [], f"if the change is meant, record them again: dicewright vectors {self.game.id}")


def _is_listed(action: Document, state: State) -> bool:
    """Worked out apart from the engine. A blank field is one that was left out."""
    listed: list[Any] = state.legal_moves
    filled = {name: value for name, value in action.items() if value}
    if action in listed or filled in listed:
        return True
    name = part_field(state.game, action)
    if name is None or name not in filled:
        return False
    wholes = (move[name] for move in listed if name in move and {**filled, name: move[name]} == move)
    return any(Counter(filled[name]) <= Counter(whole) for whole in wholes)


def _types_in(game: type[Game[Any]]) -> Iterator[tuple[str, str, type]]:
    for _, _, steps in played(game):
        for after in steps[:40] + steps[-1:]:
            state = after.state.to_dict()
            holders = [("position", state["position"]), ("options", state["options"])]
            for holder, fields in (*holders, *(("event", event) for event in after.events)):
                yield from ((holder, name, type(value)) for name, value in fields.items())
