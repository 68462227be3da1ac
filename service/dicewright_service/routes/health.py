"""Probes."""

import dicewright
from dicewright._documents import Document

from ..schemas.service import Health
from ..sessions.house import this_house
from ..wire.route import Routes

routes = Routes("service", "Probes for whatever runs the service.")


@routes.get("/healthz", "health", answer=Health, example=dict)
def health() -> Document:
    """Say that the process is alive.

    It does not look at the session store.
    """
    return {"status": "ok", "version": dicewright.__version__}


@routes.get("/readyz", "ready", answer=Health, errors=("store_unavailable",), example=lambda: {"answer": health()})
def ready() -> Document:
    """Say whether sessions can be played.

    It writes to the session store. The stateless routes work even when this fails.
    """
    this_house().keeper.store.check()
    return health()
