"""The requests and answers of the routes that check dice."""

from dicewright.host import MOST_DICE, MOST_SEATS, MOVE_LIMIT, ON_TRUST

from .documents import Action, Options, Position, Result, Roll, ShareFields, Transcript, integers, objects
from .fields import Boolean, Document, Documents, Integer, List, Nested, RequestSchema, Schema, Seed, Text
from .lockstep import Lock
from .sessions import Clock, Seat


class RollsRequest(RequestSchema):
    """The dice of one move."""

    seed = Seed("The game's seed.", required=True)
    player_seeds = Documents("The game's player seeds, in seat order.", Seed(), metadata={"maxItems": MOST_SEATS})
    move = Integer("The move's number. The first is 1.", 1, MOVE_LIMIT, required=True)
    sides = Documents(
        "The sides of each die, in order.", Integer("", 2, 256), required=True, metadata={"maxItems": MOST_DICE}
    )


class Working(Schema):
    """A move's dice, and how they follow from the seeds."""

    rolls = objects("The dice.", Roll, required=True)
    commitment = Text("The seed's commitment.", required=True)
    key = Text("The HMAC key that the seeds give, in hex.", required=True)
    blocks = List("The HMAC blocks of this move that were needed, in hex.", Text(), required=True)
    bytes = integers("The bytes taken from them, in order.", required=True)
    skipped = integers("The places in `bytes`, from 0, of those skipped to keep the faces even.", required=True)


class PublicKey(Schema):
    """An Ed25519 public key, as a JWK."""

    kty = Text("`OKP`.", required=True)
    crv = Text("`Ed25519`.", required=True)
    x = Text("The key, in base64url.", required=True)
    kid = Text("Its RFC 7638 thumbprint.")
    alg = Text("`EdDSA`.")
    use = Text("`sig`.")


class KeySet(Schema):
    """The keys that sign promises and receipts, as a JWKS."""

    keys = objects("The current key, then the retired ones.", PublicKey, required=True)


class SeenMove(Schema, ShareFields):
    """A move as it was shown during play. A session's update will do; one that is not a move is passed over."""

    move = Integer("The move's number. The first is 1.")
    seat = Integer("The seat that moved.")
    action = Nested("", Action)
    rolls = objects("The dice that it threw.", Roll)
    auto = Boolean("Whether it was made for the seat.")
    seen_as = Text("Whose view it was, while a game that hides went on: `seat N` or `watcher`.")


class SeenPosition(Schema):
    """A position as a view showed it during play."""

    moves_made = Integer("How many moves had been made.", required=True)
    position = Nested("", Position, required=True)
    seen_as = Text("Whose view it was, in a game that hides: `seat N` or `watcher`.")


class SentMove(Schema):
    """A move that the player sent, and that was not refused."""

    move = Integer("The number that it would have. The first is 1.", required=True)
    action = Nested("", Action, required=True)


class SeenTable(Schema):
    """A table as a view showed it before the player drew a seed. The join must have named those seats' seeds."""

    game = Text("The game's id.", required=True)
    players = Integer("How many seats there are.", required=True)
    options = Nested("", Options, required=True)
    clock = Nested("", Clock)
    lockstep = Boolean("True if it is a lockstep table.")
    seats = objects("Every seat.", Seat, required=True)


class VerifyRequest(RequestSchema):
    """A proof: a transcript, and whatever the player kept. The more of that, the more can be proved."""

    format = Integer("The proof's format. It is 1.", example=1)
    transcript = Document("", Transcript, required=True)
    commitment = Text("The commitment from before the game.")
    seat = Integer("The player's seat.", 0, MOST_SEATS - 1)
    player_seed = Seed("The player's own seed. It needs `seat`.")
    promise = Text("The promise that the player got on joining a session.")
    seen = Documents("The moves that the player saw.", Nested("", SeenMove))
    keys = Document("", KeySet)
    table = Document("", SeenTable)
    refused_joins = Integer("How often the join was refused with `seeds_changed` before it was taken.", 0, 1000)
    picked_seat = Boolean("True if the join asked for its seat.")
    left = Boolean("True if the seat was given up before the start.")
    player_seeds = Documents("Every seat's seed, as shown at the start.", Seed())
    sent = Documents("The moves that the player sent.", Nested("", SentMove))
    locks = Documents("At a lockstep table: the locks that the player answered.", Nested("", Lock))
    positions = Documents("The positions that the player saw.", Nested("", SeenPosition))
    resigned = Boolean("True if the player resigned.")
    result = Document("", Result)
    receipt = Text("The receipt that the player got at the end.")
    caught = Documents("The lies that the player's client caught during play, in its own words.", Text())


class Check(Schema):
    """One finding."""

    name = Text("What was checked, such as `commitment`, `dice`, `moves`, `result` or `receipt`.", required=True)
    status = Text("`passed`, `failed` or `skipped`.", required=True)
    detail = Text("The finding, in plain words.", required=True)
    move = Integer("The move at which it failed.")


class SignedBy(Schema):
    """The key that signed a game. It is left out unless the signatures hold."""

    kid = Text("The key's RFC 7638 thumbprint, as `/.well-known/jwks.json` lists it.")
    known = Text(
        "`this_server` for a key of the service that checks, `given` for one given beside the proof to an embedded"
        " checker, or `proof` if only the proof vouches for it, so that it may be anybody's.",
        required=True,
    )


class Verification(Schema):
    """What a proof shows."""

    verdict = Text(
        "`failed`, `unrevealed`, `consistent`, `committed` or `verified`, each proving more. For a game whose rules the"
        " service lacks, all but `failed` have `dice_` in front.",
        required=True,
    )
    headline = Text("One sentence that says what the verdict comes to. Show this.", required=True)
    on_trust = List(
        f"Open codes for what is still somebody's word, gravest first: {', '.join(f'`{code}`' for code in ON_TRUST)}.",
        Text(),
        required=True,
    )
    signed_by = Nested("", SignedBy)
    summary = Text("The first failure, or what is proved, in plain words.", required=True)
    checks = objects("Every check.", Check, required=True)
    first_bad_move = Integer("The first move that is wrong. The first move is 1.")
    overdue = Boolean("True if the transcript has no seed though it is due, or its receipt is dated too late.")
    proved = List("What is proved, in plain words.", Text(), required=True)
    not_proved = List("What is not.", Text(), required=True)
