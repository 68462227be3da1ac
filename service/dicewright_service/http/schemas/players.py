"""What players ask for and get."""

from marshmallow import fields, validate

from .apps import SessionQuery
from .fields import Nested, RequestSchema, Schema, Text
from .labels import Label
from .ratings import PlayerRating
from .sessions import MOST_NAME, NAME_LENGTH, Name

NAME = "What to call the player. It is shown to everybody, and is only ever text."
USER = "The player's id in the app, as tables and boards show it."


class CreatePlayerRequest(RequestSchema):
    """A new guest, or a user of an app who is to have a token."""

    name = Name(NAME, validate=NAME_LENGTH)
    app = Label("The app that the guest is to be a player of. The default is the key's app, or else `~house`.")
    user = Label("With an app's key: the app's own id for the user, in place of a guest's random one.")


class RenamePlayerRequest(RequestSchema):
    """A player's new name."""

    name = Name(
        f"{NAME} Empty text takes the name away.",
        validate=validate.Length(max=MOST_NAME, error=f"must be {MOST_NAME} characters at most"),
        required=True,
    )


class PlayerSessionQuery(RequestSchema):
    status, limit, cursor = (SessionQuery._declared_fields[name] for name in ("status", "limit", "cursor"))


class NewPlayer(Schema):
    """A player, with their secret."""

    user = Text(USER, required=True)
    name = Text("The player's name, if they have one.")
    token = Text("Acts for the player, as `Authorization: Bearer TOKEN`. It is never shown again.", required=True)


class PlayerProfile(Schema):
    """A player, with their ratings."""

    user = Text(USER, required=True)
    name = Text("The player's name, if they have one.")
    ratings = fields.Dict(
        values=Nested("", PlayerRating),
        required=True,
        metadata={"description": "By queue, for each in which the player has had a game that counts."},
    )
