"""The app factory."""

import re

from flask import Flask, Response
from flask_cors import CORS

from dicewright.host import registry

from ..apps.service import AppService
from ..runtime.metrics import Metrics
from ..runtime.settings import Settings
from ..sessions.service import SessionService
from ..stores import Stores
from . import docs, page, routes
from .access_log import AccessLog
from .dispatch import view_of
from .guards.gate import Guards
from .request import Services
from .sockets.door import Door, House
from .wsgi import App


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings()
    registry()  # a game that cannot be loaded should stop start-up, not a request
    sessions = SessionService(Stores.open(settings), settings)
    metrics = Metrics(sessions.count_open, lambda: apps.count_waiting())
    apps: AppService = AppService(sessions, metrics.count_webhook)
    access_log = AccessLog(settings, metrics)
    app = App(__name__, Services(sessions, apps, lambda request: Door(house, request).serve()), access_log)
    if settings.sessions:
        sessions.start()
        apps.start()
    guards = Guards(settings, metrics, sessions.stores.quotas)
    house: House = House(app.api, guards, access_log, sessions.watchers, {})
    for group in routes.ALL:
        for route in group:
            view = guards.around(route, view_of(route, settings.stall_seconds))
            app.api.add(route.method, route.path, route.operation, view)
    if settings.metrics:
        app.api.add(
            "GET", "/metrics", "metrics", lambda *_: Response(metrics.report(), content_type=metrics.media_type)
        )
    app.register_blueprint(docs.blueprint)
    app.register_blueprint(page.blueprint)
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
    return app
