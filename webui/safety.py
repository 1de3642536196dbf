"""Who may call the server and how often, and the headers that confine what it sends."""

import ipaddress
import math
import os
import re
import time
from collections.abc import Collection, Iterable
from urllib.parse import urlsplit

import idna
from flask import Flask, Response, request
from flask_cors import CORS
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import BadRequest, Forbidden, TooManyRequests

from scanner.errors import UsageError
from scanner.messages import say
from webui import ignored

# A classroom shares one address, and each live view in it sends about five frames a second: this is sixty of those.
DEFAULT_PER_MINUTE = 18_000
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; connect-src 'self'; "
        "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # under no-referrer, our own form would be posted with the origin "null"
    "Cross-Origin-Resource-Policy": "same-origin",
}
_FOR_PROGRAMS = re.compile("/api/|/health$")
_EXPOSED = ["Allow", "Content-Disposition", "Retry-After", ignored.HEADER]
_USUAL_PORTS = {"http": 80, "https": 443}


def host_name(host: str) -> str:
    """The bare name in a Host header or a pasted address, as a browser sends it; empty where there is none."""
    return _name_and_port(host)[0]


def _name_and_port(host: str) -> tuple[str, int | None]:
    try:
        parts = urlsplit(host.strip() if "//" in host else "//" + host.strip())
        # Label by label, since IDNA forbids the underscore that browsers and container names allow.
        labels = (parts.hostname or "").rstrip(".").split(".")
        encoded = (label if label.isascii() else idna.encode(label, uts46=True).decode() for label in labels)
        return ".".join(encoded), parts.port
    except ValueError:
        return "", None


def allowed_names(hosts: Iterable[str]) -> set[str]:
    return set(map(host_name, _with_environment(hosts, "BINAIRO_HOSTS"))) - {""}


def _with_environment(given: Iterable[str], variable: str) -> list[str]:
    return re.findall(r"[^,\s]+", " ".join([*given, os.environ.get(variable, "")]))


def admit_sites(app: Flask, urls: Iterable[str]) -> set[str]:
    """Let the pages of these sites call the API and read its answers. Gives their origins."""
    origins = set(map(_origin_of, _with_environment(urls, "BINAIRO_ORIGINS")))
    exactly = [re.compile(re.escape(origin) + r"\Z") for origin in origins]  # a string might be taken for a pattern
    CORS(app, resources=_FOR_PROGRAMS, origins=exactly, expose_headers=_EXPOSED, allow_private_network=True)
    # A browser hides why a preflight failed. So each passes, and the call itself is told what is wrong with it.
    app.before_request(lambda: "" if request.method == "OPTIONS" and request.origin in origins else None)
    return origins


def _origin_of(url: str) -> str:
    """As a browser sends it."""
    scheme, (name, port) = url.lower().partition("://")[0], _name_and_port(url)
    if "://" not in url or not (_is_address(name) or re.fullmatch(r"[\w.-]+", name)):
        raise UsageError(
            "bad-origin",
            "{url!r} is not a site's address. Give it in full and without wildcards, such as https://example.org.",
            url=url,
        )
    host = f"[{name}]" if ":" in name else name
    return f"{scheme}://{host}" if port in (None, _USUAL_PORTS.get(scheme)) else f"{scheme}://{host}:{port}"


def refuse_strangers(hosts: Collection[str], origins: Collection[str]) -> None:
    """Keep other sites from using the server through a visitor's browser.

    Such a site can point a name of its own at this machine but cannot take its address, so addresses are always
    accepted. Flask's TRUSTED_HOSTS cannot say that.
    """
    host = request.headers.get("Host", request.host)  # Werkzeug blanks a name with an underscore
    name = host_name(host)
    if name != "localhost" and name not in hosts and not _is_address(name):
        raise BadRequest(
            say(
                "unknown-host",
                "This server does not answer to the name {name!r}. Start it with --allow-host and that name.",
                name=name,
            )
        )
    if _is_from_another_site(host) and not (request.origin in origins and _FOR_PROGRAMS.match(request.path)):
        raise Forbidden(
            say(
                "other-site",
                "Pages of other sites may not call this server. Open the scanner's own page, "
                "or start the server with --allow-origin and the site's address.",
            )
        )


def _is_from_another_site(host: str) -> bool:
    """Browsers send Sec-Fetch-Site only to HTTPS and loopback addresses. Origin comes with every POST and fetch."""
    site, origin = request.headers.get("Sec-Fetch-Site"), request.headers.get("Origin")
    if site == "cross-site" and request.headers.get("Sec-Fetch-Dest") != "document":
        return True
    if origin is None or site in ("same-origin", "none"):
        return False
    (name, port), (their_name, their_port) = _name_and_port(host), _name_and_port(origin)
    # A proxy may pass on the name without its port.
    return their_name != name or port not in (None, their_port or _USUAL_PORTS.get(origin.partition(":")[0]))


class RateLimit:
    def __init__(self, per_minute: int) -> None:
        self._limit = RateLimitItemPerMinute(per_minute)
        self._counts = FixedWindowRateLimiter(MemoryStorage())

    def count_request(self) -> None:
        """Pages and their files are free, so that whoever is over the limit can be told so."""
        if request.method != "POST" and not request.path.startswith("/api/"):
            return
        visitor = _visitor(request.remote_addr or "")
        if not self._counts.hit(self._limit, visitor):
            seconds = self._counts.get_window_stats(self._limit, visitor).reset_time - time.time()
            message = say("too-many-requests", "Too many requests came from your address. Try again in a minute.")
            raise TooManyRequests(message, retry_after=max(1, math.ceil(seconds)))


def _visitor(address: str) -> str:
    """An IPv6 subscriber has a whole /64 to choose addresses from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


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
