"""Probes."""

import dicewright
from dicewright.host import Document

from ..context import session_service
from ..guards.access import Who
from ..route import Routes
from ..schemas.service import Health

routes = Routes("service", "Probes for whatever runs the service.")


@routes.get("/healthz", "health", by=(Who.ANYBODY,), answer=Health, example=dict)
def health() -> Document:
    """Say that the process is alive.

    It does not look at the session store.
    """
    return {"status": "ok", "version": dicewright.__version__}


@routes.get(
    "/readyz",
    "ready",
    by=(Who.ANYBODY,),
    answer=Health,
    errors=("store_unavailable",),
    example=lambda: {"answer": health()},
)
def ready() -> Document:
    """Say whether sessions can be played.

    It writes to the session store. The stateless routes work even when this fails.
    """
    session_service().check()
    return health()
