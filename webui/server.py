"""The app in Uvicorn, whose event loop holds the connections, so that an idle or a slow one takes no thread."""

import asyncio
import errno
import ipaddress
import os
import socket
import sys
from collections.abc import Iterable

import ifaddr
import uvicorn
from flask import Flask
from uvicorn.protocols.http.h11_impl import H11Protocol

from scanner.errors import OutputError
from webui.certificates import Identity
from webui.reception import Reception

SPARE_THREADS = 4  # free to serve files and say "busy" while the gates are full
OPEN_FILES = 4096  # each connection takes one, and most systems start a process with 256 or 1,024
KEEP_ALIVE_SECONDS = 60
SILENT_SECONDS = 180  # more than any request waits and works
STOP_SECONDS = 3  # for the requests under way
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "hyper-v", "tun", "tap", "wg", "bridge")
_HOME_NETWORK = ipaddress.ip_network("192.168.0.0/16")


class _Connection(H11Protocol):
    """Dropped when it falls silent. Uvicorn times only the pause between two requests."""

    _silence: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._silence = self.loop.call_later(SILENT_SECONDS, transport.abort)

    def data_received(self, data: bytes) -> None:
        self._note_life()
        super().data_received(data)

    def resume_writing(self) -> None:
        self._note_life()
        super().resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._silence.cancel()
        super().connection_lost(exc)

    def _note_life(self) -> None:
        self._silence.cancel()
        self._silence = self.loop.call_later(SILENT_SECONDS, self.transport.abort)


def bind(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        if number in (errno.EADDRINUSE, errno.EACCES):
            raise OutputError(
                "port-taken",
                "Port {port} cannot be used ({cause}); choose another with --port.",
                port=port,
                cause=os.strerror(number),
            ) from error
        raise OutputError(
            "not-our-address", "{host} is no address of this machine; give one with --host, or use --lan.", host=host
        ) from error
    # Connections inherit it. Without it, each answer's body waits 40 ms for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_addresses() -> list[str]:
    """Where a phone on the same network reaches this machine. Finding them sends nothing."""
    adapters = ifaddr.get_adapters()
    return likeliest_first((adapter.nice_name, str(ip.ip)) for adapter in adapters for ip in adapter.ips if ip.is_IPv4)


def likeliest_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Order (adapter name, address) pairs: home networks first, containers and tunnels last."""
    ranked = []
    for name, text in interfaces:
        address = ipaddress.ip_address(text)
        if not (address.is_loopback or address.is_link_local):
            virtual = any(word in name.lower() for word in _VIRTUAL)
            ranked.append(((virtual, not address.is_private, address not in _HOME_NETWORK), text))
    return [text for _, text in sorted(ranked)]


def server_of(app: Flask, identity: Identity | None = None) -> uvicorn.Server:
    """Its `run([listener])` serves until SIGINT or SIGTERM, and then raises that signal again."""
    _allow_open_files()
    gates = app.extensions["gates"]
    config = uvicorn.Config(
        Reception(app, threads=gates.heavy.capacity + gates.light.capacity + SPARE_THREADS),
        http=_Connection,
        loop="asyncio",
        ws="none",
        lifespan="off",
        workers=1,
        log_level="error",
        access_log=False,
        server_header=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=STOP_SECONDS,
        ssl_certfile=identity.certificate if identity else None,
        ssl_keyfile=identity.key if identity else None,
    )
    return uvicorn.Server(config)


def _allow_open_files() -> None:
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < allowed < OPEN_FILES:
            wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
