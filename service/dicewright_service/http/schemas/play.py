"""The requests and answers of the routes that play."""

from .documents import Action, SetupFields, State, Step, Transcript
from .fields import Document, Documents, FrequentRequest, Nested, RequestSchema


class Setup(RequestSchema, SetupFields):
    """A game to start. With no seed, a fresh one is drawn."""


class StepRequest(FrequentRequest):
    """A state, and the action to take in it."""

    state = Document("", State, required=True)
    action = Document("", Action, required=True)


class StateRequest(RequestSchema):
    """A state, with or without its seed."""

    state = Document("", State, required=True)


class ReplayRequest(RequestSchema, SetupFields):
    """A setup, and the actions to play from its start."""

    actions = Documents("The actions, in order.", Nested("", Action), required=True)


class Replay(Step):
    """The last step of a replay, with the whole game."""

    transcript = Nested("", Transcript, required=True)
