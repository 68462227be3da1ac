"""Every module of API routes, in the order that the spec lists them."""

from . import apps, boards, fairness, games, health, notation, odds, play, players, queues, sessions, socket, watching

ALL = (
    games.routes,
    play.routes,
    notation.routes,
    fairness.routes,
    odds.routes,
    sessions.routes,
    watching.routes,
    socket.routes,
    apps.routes,
    boards.routes,
    players.routes,
    queues.routes,
    health.routes,
)
