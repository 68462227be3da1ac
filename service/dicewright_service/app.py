"""The app factory."""

from collections.abc import Callable
from typing import Any

from flask import Flask, Response, request

from dicewright._games import registry

from . import routes
from .doorway import OPERATION, Doorway
from .guards.gate import Guards
from .metrics import Metrics
from .routes import docs, page
from .sessions.house import House
from .settings import Settings
from .wire.errors import answer_error
from .wire.views import view_of


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings()
    registry()  # a game that cannot be loaded should stop start-up, not a request
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False  # its redirect would be HTML
    house = app.extensions["house"] = House(settings)
    metrics = Metrics(house.keeper.store)
    guards = Guards(settings, metrics)

    def add(method: str, path: str, operation: str, view: Callable[..., Response]) -> None:
        def named_view(**arguments: Any) -> Response:
            request.environ[OPERATION] = operation
            return view(**arguments)

        app.add_url_rule(path.replace("{", "<").replace("}", ">"), operation, named_view, methods=[method])

    for group in routes.ALL:
        for route in group:
            add(route.method, route.path, route.operation, guards.around(route, view_of(route, settings.stall_seconds)))
    if settings.metrics:
        add("GET", "/metrics", "metrics", metrics.answer)
    app.register_blueprint(docs.blueprint)
    app.register_blueprint(page.blueprint)
    app.register_error_handler(Exception, answer_error)
    app.wsgi_app = Doorway(app.wsgi_app, settings, metrics)  # type: ignore[method-assign]
    return app
