"""The requests and answers of the routes that play."""

from dicewright.host import MOST_SEATS

from .documents import Action, SetupFields, State, Step, Transcript
from .fields import Document, Documents, FrequentRequest, Integer, Nested, RequestSchema


class Setup(RequestSchema, SetupFields):
    """A game to start. With no seed, a fresh one is drawn."""


class StepRequest(FrequentRequest):
    """A state, and the action to take in it."""

    state = Document("", State, required=True)
    action = Document("", Action, required=True)


class StateRequest(RequestSchema):
    """A state, with or without its seed."""

    state = Document("", State, required=True)


class ObserveRequest(FrequentRequest):
    """A step, and who is to be shown it."""

    step = Document("", Step, required=True)
    seat = Integer("The seat. Leave it out for a watcher.", 0, MOST_SEATS - 1)


class ReplayRequest(RequestSchema, SetupFields):
    """A setup, and the actions to play from its start."""

    actions = Documents("The actions, in order.", Nested("", Action), required=True)


class Replay(Step):
    """The last step of a replay, with the whole game."""

    transcript = Nested("", Transcript, required=True)
