"""What lets a browser install the pages, open them without the server, and share a file to them."""

import hashlib
from pathlib import Path

from flask import Blueprint, Response, current_app, jsonify, render_template, url_for

from webui import pages

installing = Blueprint("installing", __name__)

STATIC = Path(__file__).with_name("static")
_ICONS = (("icon-192.png", 192, "any"), ("icon-512.png", 512, "any"), ("icon-maskable.png", 512, "maskable"))
_SHARED_TYPES = ("image/*", "application/pdf", "text/plain", "text/csv", "application/json")


@installing.get("/manifest.webmanifest")
def manifest() -> Response:
    start = url_for("pages.start")
    icons = [
        {"src": url_for("static", filename=name), "type": "image/png", "sizes": f"{side}x{side}", "purpose": purpose}
        for name, side, purpose in _ICONS
    ]
    response = jsonify(
        name="Binairo Scanner",
        short_name="Binairo",
        id=start,
        start_url=start,
        scope=start,
        display="standalone",
        background_color="#f7f3e8",
        theme_color="#f7f3e8",
        icons=icons,
        share_target={
            "action": url_for("pages.share"),
            "method": "POST",
            "enctype": "multipart/form-data",
            "params": {"text": "text", "files": [{"name": "file", "accept": _SHARED_TYPES}]},
        },
    )
    response.mimetype = "application/manifest+json"
    return response


@installing.get("/service-worker.js")
def service_worker() -> Response:
    """Its text changes with any file that it keeps, which is what makes a browser fetch them all anew."""
    files = {url_for("pages.start"): pages.start().encode(), url_for("pages.play"): pages.play().encode()}
    for path in sorted(STATIC.rglob("*.*")):
        files[url_for("static", filename=path.relative_to(STATIC).as_posix())] = path.read_bytes()
    release = hashlib.sha256(b"\0".join(files.values())).hexdigest()[:16]
    script = render_template("service-worker.js", release=release, files=list(files))
    return current_app.response_class(script, mimetype="text/javascript")
