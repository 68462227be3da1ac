"""The app factory."""

import re
from collections.abc import Callable
from typing import Any

from flask import Flask, Response
from flask_cors import CORS
from werkzeug.routing import BaseConverter

from dicewright.host import registry

from ..apps.service import AppService
from ..runtime.metrics import Metrics
from ..runtime.settings import Settings
from ..sessions.service import SessionService
from ..stores import Stores
from . import current, routes
from .dispatch import view_of
from .errors import answer_error
from .guards.gate import Guards
from .middleware import OPERATION, Middleware
from .routes import docs, page
from .shortcut import App


class _AnyText(BaseConverter):
    """The rest of a path, for a board or a user. The server has decoded its `%2F` before we see it."""

    regex = "(?s:.+)"
    part_isolating = False


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings()
    registry()  # a game that cannot be loaded should stop start-up, not a request
    app = App(__name__)
    app.url_map.merge_slashes = False  # its redirect would be HTML
    app.url_map.converters["text"] = _AnyText
    sessions = SessionService(Stores.open(settings), settings)
    metrics = Metrics(sessions.count_open, lambda: apps.count_waiting())
    apps: AppService = AppService(sessions, metrics.count_webhook)
    app.extensions |= {"sessions": sessions, "apps": apps}
    if settings.sessions:
        sessions.start()
        apps.start()
    guards = Guards(settings, metrics, sessions.stores.quotas)

    def add(method: str, path: str, operation: str, view: Callable[..., Response]) -> None:
        def named_view(**arguments: Any) -> Response:
            current.environ()[OPERATION] = operation
            return view(**arguments)

        rule = re.sub(r"{(board|user)}", r"{text:\1}", path)
        app.add_url_rule(rule.replace("{", "<").replace("}", ">"), operation, named_view, methods=[method])

    for group in routes.ALL:
        for route in group:
            add(route.method, route.path, route.operation, guards.around(route, view_of(route, settings.stall_seconds)))
    if settings.metrics:
        add("GET", "/metrics", "metrics", lambda: Response(metrics.report(), content_type=metrics.media_type))
    app.register_blueprint(docs.blueprint)
    app.register_blueprint(page.blueprint)
    app.register_error_handler(Exception, answer_error)
    # No route uses cookies, so by default any origin may call. Escaped, since `[::1]` would be taken for a pattern.
    CORS(
        app,
        origins=[re.compile(rf"{re.escape(origin)}\Z") for origin in settings.cors_origins] or "*",
        send_wildcard=True,
        always_send=False,  # only a browser cares, and it sends an Origin
        methods=sorted({route.method for group in routes.ALL for route in group}),
        expose_headers=["Date", "Retry-After", "X-Request-ID"],
        max_age=86400,
        intercept_exceptions=False,  # every error already becomes an ordinary answer
    )
    app.wsgi_app = Middleware(app.wsgi_app, settings, metrics)  # type: ignore[method-assign]
    return app
