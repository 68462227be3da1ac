"""Plays one seat by the service's advice, and then checks the dice. Stop it at any time, and run it again to go on.

python examples/play_a_seat.py                  # a duel against the computer
python examples/play_a_seat.py SESSION INVITE   # a seat at somebody's table
"""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from dicewright_client import Client, DicewrightError, Player, SeatResigned, SessionOver, StaleMove, TicketFile


def take_seat(client: Client, file: Path, session: str | None, invite: str) -> Player:
    save = TicketFile(file)
    if ticket := save.load():
        player = client.resume(ticket, save=save)
        if session not in (None, player.id):
            sys.exit(f"{file} is for another table; name a new file with --ticket")
        return player
    if session is None:
        table = client.create_session("duel-quick", computers=[{"seat": 1}])
        session, invite = table["id"], table["invite"]
    return client.join(session, invite, name="Robot", save=save)


def play(client: Client, player: Player) -> None:
    for view in player.watch():
        for update in view["updates"]:
            for event in update["events"]:
                print(event["text"], flush=True)
        if player.my_turn:
            # At a table with a clock, or against a player who resigns, the game may move on while we think.
            with suppress(StaleMove, SeatResigned, SessionOver):
                player.act(client.advice(view["state"])["best"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("session", nargs="?")
    parser.add_argument("invite", nargs="?", default="")
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    parser.add_argument("--ticket", type=Path, default=Path("ticket.json"), help="where to keep the seat")
    given = parser.parse_args()
    try:
        with Client(given.url) as client:
            player = take_seat(client, given.ticket, given.session, given.invite)
            print(f"Playing seat {player.seat} of {player.id}.", flush=True)
            play(client, player)
            found = player.verify()
    except (DicewrightError, OSError, ValueError) as error:
        sys.exit(str(error))
    print(f"{found['verdict']}: {found['headline']}")
    sys.exit(found["verdict"] != "verified")


if __name__ == "__main__":
    main()
