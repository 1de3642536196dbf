"""The web page and its JSON API: a thin Flask app over `scanner` that keeps nothing of the user's between requests."""

import mimetypes
from collections.abc import Iterable
from functools import partial

from flask import Flask
from werkzeug.exceptions import HTTPException

from scanner.errors import ScannerError
from scanner.limits import MAX_PICTURE_BYTES
from webui import languages, openapi, problems, safety
from webui.api import api
from webui.fields import MAX_FIELD_BYTES
from webui.gate import Gates
from webui.installing import installing
from webui.live import live
from webui.pages import pages
from webui.piles import piles
from webui.play import play

__all__ = ["create_app"]


def create_app(
    *,
    hosts: Iterable[str] = (),
    origins: Iterable[str] = (),
    workers: int | None = None,
    queue: int | None = None,
    rate: int | None = None,
) -> Flask:
    """The WSGI app.

    It answers to localhost, to any IP address, and to the names in `hosts` and in the BINAIRO_HOSTS environment
    variable. Of other sites, only those in `origins` and in BINAIRO_ORIGINS may call the API from their pages.
    It reads `workers` pictures at once, lets `queue` more wait, and gives the rest a 503. It takes `rate` calls a
    minute from one address, or any number if that is 0.
    """
    # Windows may call these text/plain, which browsers refuse to run or apply.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")

    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=problems.MAX_BODY_BYTES, MAX_FORM_MEMORY_SIZE=MAX_FIELD_BYTES)
    sites = safety.admit_sites(app, origins)
    languages.speak_through(app)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals["max_upload_bytes"] = MAX_PICTURE_BYTES
    app.extensions["gates"] = Gates(workers, queue)

    app.before_request(partial(safety.refuse_strangers, safety.allowed_names(hosts), sites))
    if rate != 0:
        app.before_request(safety.RateLimit(rate or safety.DEFAULT_PER_MINUTE).count_request)
    app.after_request(safety.confine)
    app.register_error_handler(ScannerError, problems.from_scanner_error)
    app.register_error_handler(HTTPException, problems.from_http_error)
    for blueprint in (pages, installing, api, live, piles, play):
        app.register_blueprint(blueprint)
    app.add_url_rule("/api/openapi.json", view_func=openapi.description)
    return app
