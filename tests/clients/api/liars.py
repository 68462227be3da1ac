"""Liar's Dice for the clients to play, and what each of them may be shown."""

SHAKE, CALL = {"type": "shake"}, {"type": "call"}
SHORT = {"players": 2, "options": {"dice": 2}}


def bid(count, face):
    return {"type": "bid", "numbers": {"face": face, "count": count}}  # not in the order of a move's line


def next_move(view):
    """Whatever the dice, a round has two bids and a call."""
    legal = view["legal_moves"]
    return CALL if sum(map(bool, view["state"]["position"]["bids"])) > 1 and CALL in legal else legal[0]


def seats_shown(views):
    """The seats whose secrets any of these views tells, while the game runs."""
    shown = set()
    for view in (view for view in views if view["status"] != "finished"):
        position = view["state"]["position"]
        shown |= {seat for seat, cup in enumerate(position["cups"]) if position["covered"] and any(cup)}
        shown |= seats_told([view, *view["updates"]])
        shown |= {view["to_move"]} if view["legal_moves"] else set()
    return shown


def seats_told(updates):
    told = {event["seat"] for update in updates for event in update["events"] if event["type"] == "cup"}
    return told | {seat for update in updates for roll in update["rolls"] if roll["face"] for seat in roll["seen_by"]}
