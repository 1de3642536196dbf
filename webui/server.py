"""The app in waitress, with the limits that waitress must hold before Flask sees a request."""

import errno
import json
import logging
import os
import socket
from typing import Any

from flask import Flask
from waitress import create_server
from waitress.channel import HTTPChannel
from waitress.task import ErrorTask

from scanner.errors import OutputError
from webui.problems import MAX_BODY_BYTES, TOO_LARGE, error_body
from webui.safety import HEADERS

SPARE_THREADS = 4  # free to serve files and say "busy" while the gates are full
MAX_CONNECTIONS = 100
IDLE_SECONDS = 60


class _JsonErrorTask(ErrorTask):
    def execute(self) -> None:
        error = self.request.error
        body = json.dumps(error_body(error.code, TOO_LARGE if error.code == 413 else str(error.body))).encode()
        self.status = f"{error.code} {error.reason}"
        self.response_headers.extend([("Content-Type", "application/json"), ("Connection", "close"), *HEADERS.items()])
        self.close_on_finish = True
        self.content_length = len(body)
        self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _JsonErrorTask


def listen(app: Flask, host: str, port: int) -> Any:
    """A bound waitress server: it has `effective_port`, and `run()` serves until it is interrupted."""
    gates = app.extensions["gates"]
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns of every burst of requests
    server = create_server(
        app,
        sockets=[_bind(host, port)],
        threads=gates.heavy.capacity + gates.light.capacity + SPARE_THREADS,
        max_request_body_size=MAX_BODY_BYTES,
        connection_limit=MAX_CONNECTIONS,
        channel_timeout=IDLE_SECONDS,
        ident="binairo",
    )
    server.channel_class = _Channel  # type: ignore[union-attr,unused-ignore]
    return server


def _bind(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        if number in (errno.EADDRINUSE, errno.EACCES):
            raise OutputError(
                f"Port {port} cannot be used ({os.strerror(number)}); choose another with --port."
            ) from error
        raise OutputError(f"{host} is no address of this machine; give one with --host, or use --lan.") from error
