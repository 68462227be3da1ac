"""What a verdict leaves on trust, and the one sentence that sums it up."""

from collections.abc import Collection
from typing import NamedTuple

# Each code, gravest first, and what it takes on trust. A code that a verdict lacks names something that was checked.
ON_TRUST = {
    "everything": "everything",
    "key": "where the game was played",
    "kept": "that you saved this proof yourself",
    "ending": "how the game ended",
    "rules": "that the rules were followed",
    "dice": "where the dice came from",
    "commitment": "that the seed was fixed before play",
    "foresight": "that nobody looked ahead",
    "secrets": "that the operator, who sees every cup, kept the secrets",
    "last_seed": "that nobody picked the seeds",
    "moves": "who chose the moves",
    "joins": "that no join was turned away",
    "deadline": "that the seed came in time",
    "others": "the other players' moves",
}

NOT_HERE = "This game was not played on this server"
_IF_OWN = "if you saved the proof yourself"
_ENDINGS = {
    "timeout": "the house ended this game, on its own word that a player ran out of time",
    "resigned": "only the house's word says that a player resigned",
}
_ENDED = "the house ended this game early, and only its own word says why"


class Gist(NamedTuple):
    """What a headline is made from, for a game in which no check failed."""

    on_trust: Collection[str]
    signer: str  # as a sentence names it, if it is known and signed the result
    lockstep: bool
    unforeseen: bool  # for as long as the player's seat was in
    reason: str  # of the result
    has_rules: bool


def headline(gist: Gist) -> str:
    on_trust, dice = gist.on_trust, _of_the_dice(gist)
    is_hearsay = "kept" in on_trust and "commitment" not in on_trust
    parts = []
    if "dice" not in on_trust and (is_hearsay or "commitment" in on_trust):
        parts += [f"{gist.signer} signed this game" if gist.signer else "anybody could have made up this record"]
    if "ending" in on_trust:
        parts += [_ENDINGS.get(gist.reason, _ENDED)]
    # Players resign every day, and then what they want to know is still whether the dice were fair.
    if "ending" not in on_trust or gist.reason == "resigned":
        parts += [f"{_IF_OWN}, {dice}" if is_hearsay else dice]
    if "rules" in on_trust:
        parts += [
            "the moves cannot be checked until the end" if gist.has_rules else "this checker lacks the game's rules"
        ]
    text = "; ".join(parts + ["the operator sees every cup"] * ("secrets" in on_trust))
    return f"{text[0].upper()}{text[1:]}."


def if_own(sentence: str) -> str:
    return f"{_IF_OWN.capitalize()}, {sentence[0].lower()}{sentence[1:]}"


def _of_the_dice(gist: Gist) -> str:
    on_trust = gist.on_trust
    if "dice" in on_trust:
        if gist.lockstep:
            return "the dice follow from their shares, but there is no seed to check the house's shares against"
        return "there is no seed, so the dice cannot be checked"
    if "commitment" in on_trust:
        return "the dice add up, but only a player's own proof can show that nobody picked them"
    if gist.unforeseen:
        who = " while your seat was in" if "foresight" in on_trust else ", not even the house"
        return f"nobody could foresee the dice{who}"
    if gist.lockstep:
        return "the dice add up, but it is not proved that nobody could foresee them"
    return "the dice were fixed before play, but whoever knew the seed could foresee them and steer the game"
