"""`binairo serve`: the web page."""

import argparse
import io
import signal

from scanner.cli import console, options

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"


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
        "--workers", type=options.parse_count, metavar="N", help="pictures read at once (default: one a core, up to 4)"
    )
    parser.add_argument("--queue", type=_whole, metavar="N", help="uploads that may wait; more get 503 (default: 12)")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from webui import create_app
    from webui.server import listen

    host = EVERY_ADDRESS if arguments.lan else arguments.host.strip("[]")
    app = create_app(hosts=[host, *arguments.allow_host], workers=arguments.workers, queue=arguments.queue)
    server = listen(app, host, arguments.port)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # a service manager's stop is as clean as Ctrl-C
    try:
        console.say(f"Binairo Scanner is at {_url(host, server.effective_port)} (Ctrl-C stops it).")
        if arguments.lan:
            _invite_phones(server.effective_port)
        console.flush()
        server.run()
    finally:
        server.close()
    return 0


def _url(host: str, port: int) -> str:
    host = {EVERY_ADDRESS: LOOPBACK, "": LOOPBACK, "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _invite_phones(port: int) -> None:
    from webui.lan import lan_addresses

    urls = [_url(address, port) for address in lan_addresses()]
    if not urls:
        console.say("This machine is on no network. Join the phone's Wi-Fi and start again.")
        return
    console.say(f"On a phone on the same network, open {urls[0]} or scan this:")
    console.say_coloured(qr_text(urls[0]))
    if urls[1:]:
        console.say(f"If that does not load, try {' or '.join(urls[1:])}")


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
        raise argparse.ArgumentTypeError(f"{text!r} is no port; give a number from 0 to 65535")
    return int(text)
