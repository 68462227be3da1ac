"""A chat bot that hosts a table on the stateless routes. Standard input and output stand in for the chat.

The bot is the house, so it keeps the fair order: it shows the commitment to its seed, then takes a seed from each
player, then starts, and shows its own seed only at the end. Type lines such as these:

    ada: !new duel-quick
    ada: !join any long text that nobody could guess
    bob: !join and another
    ada: !play 1
"""

import argparse
import json
import sys
from dataclasses import dataclass, field

import dicewright
from dicewright_client import Client, DicewrightError
from dicewright_client.documents import Action, Step

HELP = "Say !new GAME [PLAYERS], !join YOUR SEED, !play NUMBER [FACES TO REROLL] or !stop."


@dataclass
class Table:
    """All that the bot keeps. A real one would have a table for each channel, in its database."""

    game: str
    players: int
    seed: str = field(default_factory=dicewright.fresh_seed)
    names: list[str] = field(default_factory=list)
    player_seeds: list[str] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    step: Step | None = None


def say(text: str) -> None:
    print("".join(letter if letter.isprintable() else "?" for letter in text), flush=True)


class Bot:
    def __init__(self, client: Client) -> None:
        self.client = client
        self.table: Table | None = None

    def hear(self, name: str, command: str, rest: str) -> None:
        table = self.table
        if command == "!new" and not table:
            self.open(*rest.split()[:2])
        elif command == "!join" and table and not table.step and name not in table.names:
            self.join(table, name, rest)
        elif command == "!play" and table and table.step and name == table.names[table.step["to_move"]]:
            self.play(table, table.step, [int(word) for word in rest.split()])
        elif command == "!stop" and table and (name in table.names or not table.names):
            self.reveal(table)
        else:
            say(f"Not now, {name}. {HELP}")

    def open(self, game: str = "sevens", players: str | None = None) -> None:
        # A trial start, on a seed of no importance, checks the game and fills in its defaults.
        trial = self.client.start(game, players=int(players) if players else None)
        self.table = Table(game, trial["state"]["players"])
        say(f"A table of {game} for {self.table.players}. Keep my commitment: {dicewright.commitment(self.table.seed)}")
        say("Now !join, each with a fresh seed of your own.")

    def join(self, table: Table, name: str, player_seed: str) -> None:
        dicewright.commitment(player_seed)  # refuses what cannot be a seed, before it spoils the start
        seeds = [*table.player_seeds, player_seed]
        if len(seeds) == table.players:
            table.step = self.client.start(table.game, players=table.players, seed=table.seed, player_seeds=seeds)
        say(f"{name} takes seat {len(table.names)}.")
        table.names.append(name)
        table.player_seeds = seeds
        if table.step:
            self.show(table, table.step)

    def play(self, table: Table, step: Step, numbers: list[int]) -> None:
        if not numbers or not 1 <= numbers[0] <= len(step["legal_moves"]):
            raise ValueError(f"pick a move from 1 to {len(step['legal_moves'])}")
        action = step["legal_moves"][numbers[0] - 1].copy()
        if numbers[1:]:
            action["faces"] = numbers[1:]
        table.step = self.client.step(step["state"], action)
        table.actions.append(action)
        self.show(table, table.step)

    def show(self, table: Table, step: Step) -> None:
        # The state holds the seed, so it never goes to the chat.
        for event in step["events"]:
            say(event["text"])
        if "result" in step:
            self.reveal(table)
            return
        moves = (f"[{number}] {json.dumps(move)}" for number, move in enumerate(step["legal_moves"], 1))
        say(f"{table.names[step['to_move']]}, !play one of: {'  '.join(moves)}")

    def reveal(self, table: Table) -> None:
        """However a game ends, its seed is shown."""
        say(f"The seed was {table.seed}")
        self.table = None
        if table.step:
            setup = {name: getattr(table, name) for name in ("game", "players", "seed", "player_seeds")}
            transcript = self.client.replay(setup, table.actions)["transcript"]
            say(f"Check it with `dicewright verify`, my commitment and your seed: {json.dumps(transcript)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    with Client(parser.parse_args().url) as client:
        bot = Bot(client)
        say(HELP)
        for line in sys.stdin:
            name, _, message = (part.strip() for part in line.partition(":"))
            command, _, rest = message.partition(" ")
            try:
                if command.startswith("!"):
                    bot.hear(name, command, rest)
            except (DicewrightError, ValueError) as error:
                say(f"Sorry, {name}: {error}")
        if bot.table:
            bot.reveal(bot.table)


if __name__ == "__main__":
    main()
