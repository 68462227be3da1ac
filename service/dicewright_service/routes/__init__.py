"""Every module of API routes, in the order that the spec lists them."""

from . import fairness, games, health, play

ALL = (games.routes, play.routes, fairness.routes, health.routes)
