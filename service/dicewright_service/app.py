"""The app factory."""

from flask import Flask

from dicewright._games import registry

from . import routes
from .routes import docs
from .sessions.house import House
from .settings import Settings
from .wire import cors
from .wire.errors import answer_error
from .wire.views import view_of


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings()
    registry()  # a game that cannot be loaded should stop start-up, not a request
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False  # its redirect would be HTML
    app.extensions["house"] = House(settings)
    for group in routes.ALL:
        for route in group:
            rule = route.path.replace("{", "<").replace("}", ">")
            app.add_url_rule(rule, route.operation, view_of(route), methods=[route.method])
    app.register_blueprint(docs.blueprint)
    app.register_error_handler(Exception, answer_error)
    app.after_request(cors.allow(settings.cors_origins))
    return app
