"""Who may call the server, and the headers that confine what it sends."""

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from flask import Response, request
from werkzeug.exceptions import BadRequest, Forbidden

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def host_name(host: str) -> str:
    """The bare lower-case name in a Host header or a pasted address; empty where there is none."""
    try:
        return (urlsplit(host.strip() if "//" in host else "//" + host.strip()).hostname or "").rstrip(".")
    except ValueError:
        return ""


def refuse_strangers(hosts: Collection[str]) -> None:
    """Keep other sites from using the server through a visitor's browser.

    Such a site can point a name of its own at this machine but cannot take its address, so addresses are always
    accepted. Flask's TRUSTED_HOSTS cannot say that.
    """
    name = host_name(request.host)
    if name != "localhost" and name not in hosts and not _is_address(name):
        raise BadRequest(f"This server does not answer to the name {name!r}. Start it with --allow-host and that name.")
    if request.headers.get("Sec-Fetch-Site") == "cross-site" and request.headers.get("Sec-Fetch-Dest") != "document":
        raise Forbidden("Pages of other sites may not call this server. Open the scanner's own page.")


def confine(response: Response) -> Response:
    response.headers.update(HEADERS)
    # The two pages hold nothing of the user's, and no-store would make Back forget a scan.
    response.headers.setdefault("Cache-Control", "no-store" if request.method == "POST" else "no-cache")
    return response


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
