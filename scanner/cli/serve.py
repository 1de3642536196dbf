"""`binairo serve`: the web page."""

import argparse
import io
import signal
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from scanner.cli import console, options
from scanner.errors import UsageError
from scanner.messages import tr

if TYPE_CHECKING:
    from webui.certificates import Identity

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
AUTHORITY_FILE = "authority.crt"
_AS_CERTIFICATE = {"Content-Type": "application/x-x509-ca-cert"}
_LOOPBACK_OF = {EVERY_ADDRESS: LOOPBACK, "": LOOPBACK, "::": "::1"}


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "serve",
        help="open the scanner in a browser or on a phone",
        description="Serve the web page and its JSON API, to this machine alone unless told otherwise.",
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--host", default=LOOPBACK, metavar="H", help="address to listen on (default: %(default)s)")
    where.add_argument("--lan", action="store_true", help="serve the local network too, and show a QR code for a phone")
    parser.add_argument(
        "--port", type=_port, default=8000, metavar="P", help="0 takes a free one (default: %(default)s)"
    )
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="a host name to answer to, such as a proxy's; may be repeated, and adds to BINAIRO_HOSTS",
    )
    parser.add_argument(
        "--allow-origin",
        action="append",
        default=[],
        metavar="URL",
        help="another site whose pages may call the API; may be repeated, and adds to BINAIRO_ORIGINS",
    )
    parser.add_argument(
        "--workers", type=options.parse_count, metavar="N", help="pictures read at once (default: one a core, up to 4)"
    )
    parser.add_argument("--queue", type=_whole, metavar="N", help="uploads that may wait; more get 503 (default: 12)")
    parser.add_argument(
        "--rate", type=_whole, metavar="N", help="calls a minute from one address; 0 is no limit (default: 18000)"
    )
    parser.add_argument("--https", action="store_true", help="serve HTTPS, which a phone's live camera needs")
    parser.add_argument("--certificate", type=Path, metavar="FILE", help="yours, as PEM (default: a self-signed one)")
    parser.add_argument("--key", type=Path, metavar="FILE", help="the key of your certificate, as PEM")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from webui import create_app
    from webui.safety import allowed_names
    from webui.server import bind, lan_addresses, server_of

    host = EVERY_ADDRESS if arguments.lan else arguments.host.strip("[]")
    hosts = [host, *arguments.allow_host]
    app = create_app(
        hosts=hosts,
        origins=arguments.allow_origin,
        workers=arguments.workers,
        queue=arguments.queue,
        rate=arguments.rate,
    )
    with bind(host, arguments.port) as listener, suppress(KeyboardInterrupt):
        addresses = lan_addresses() if host in _LOOPBACK_OF else [listener.getsockname()[0]]
        identity = _identity(arguments, {*addresses, *allowed_names(hosts)} - _LOOPBACK_OF.keys())
        server = server_of(app, identity)
        url = partial(_url, "https" if identity else "http", listener.getsockname()[1])
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # a service manager's stop is as clean as Ctrl-C
        console.show(tr("Binairo Scanner is at {url} (Ctrl-C stops it).", url=url(host)))
        if arguments.lan:
            _invite_phones([url(address) for address in addresses])
        if identity and not arguments.certificate:
            app.add_url_rule(f"/{AUTHORITY_FILE}", "authority", lambda: (identity.authority(), _AS_CERTIFICATE))
            _explain_warning(identity, url(addresses[0] if arguments.lan and addresses else host) + AUTHORITY_FILE)
        if arguments.lan and not identity:
            console.show(tr("A phone gives its live camera only to a secure page: add --https for that."))
        console.flush()
        server.run([listener])
    return 0


def _identity(arguments: argparse.Namespace, names: Iterable[str]) -> "Identity | None":
    from webui.certificates import Identity, own_identity

    if not (arguments.certificate or arguments.key):
        return own_identity(names) if arguments.https else None
    if not (arguments.certificate and arguments.key):
        raise UsageError(
            "certificate-pair",
            "--certificate and --key go together. Give both, or only --https for a self-signed pair.",
        )
    identity = Identity(arguments.certificate, arguments.key)
    identity.check()
    return identity


def _explain_warning(identity: "Identity", authority_url: str) -> None:
    console.show(
        tr(
            "The certificate is self-signed, so each browser warns once that the connection is not private. "
            "Choose 'Advanced' or 'Show details', and go on to the site."
        )
    )
    console.show(
        tr(
            "It is kept in {certificate}, and its SHA-256 fingerprint is {fingerprint}.",
            certificate=identity.certificate,
            fingerprint=identity.fingerprint(),
        )
    )
    console.show(
        tr(
            "To install the page on a phone, first trust {url} there. It vouches for this server alone, "
            "and its fingerprint is {fingerprint}.",
            url=authority_url,
            fingerprint=identity.fingerprint(of_authority=True),
        )
    )


def _url(scheme: str, port: int, host: str) -> str:
    host = _LOOPBACK_OF.get(host, host)
    return f"{scheme}://[{host}]:{port}/" if ":" in host else f"{scheme}://{host}:{port}/"


def _invite_phones(urls: list[str]) -> None:
    if not urls:
        console.show(tr("This machine is on no network. Join the phone's Wi-Fi and start again."))
        return
    console.show(tr("On a phone on the same network, open {url} or scan this:", url=urls[0]))
    console.show_coloured(qr_text(urls[0]))
    if urls[1:]:
        console.show(tr("If that does not load, try {urls:or}", urls=urls[1:]))


def qr_text(url: str) -> str:
    """A QR code in characters that this terminal has."""
    import segno

    code = segno.make_qr(url)
    if not console.can_show("█▀▄"):
        return "\n".join("".join("  " if dark else "##" for dark in row) for row in code.matrix_iter(border=2))
    text = io.StringIO()
    code.terminal(out=text, compact=True, border=2)
    # The blocks are the code's light parts, so they must be white on black in any colour scheme.
    pattern = "\x1b[97;40m{}\x1b[0m" if console.has_colour() else "{}"
    return "\n".join(map(pattern.format, text.getvalue().splitlines()))


def _whole(text: str) -> int:
    return 0 if text.strip() == "0" else options.parse_count(text)


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError(tr("{text!r} is no port; give a number from 0 to 65535", text=text))
    return int(text)
