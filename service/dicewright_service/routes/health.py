"""Probes."""

import dicewright
from dicewright._documents import Document

from ..schemas.service import Health
from ..wire.route import Routes

routes = Routes("service", "Probes for whatever runs the service.")


@routes.get("/healthz", "health", answer=Health, example=dict)
def health() -> Document:
    """Say that the process is alive.

    It does not look at the session store.
    """
    return {"status": "ok", "version": dicewright.__version__}
