"""Between the event loop and Flask: take in a whole request within the limits, and watch whether its client stays.

The bridges from ASGI to WSGI do neither. They hold a body in memory, or a thread for as long as a phone takes to send.
"""

import asyncio
import json
from collections.abc import Iterable
from concurrent.futures import Future
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import parse_qsl

from a2wsgi import WSGIMiddleware
from flask import Flask
from werkzeug.exceptions import ClientDisconnected, HTTPException, RequestEntityTooLarge

from scanner.messages import ENGLISH, LANGUAGES, speaking, words_in
from webui.gate import DEPARTURE, busy
from webui.problems import MAX_BODY_BYTES, TOO_LARGE, error_body
from webui.safety import HEADERS

BODY_BYTES_IN_MEMORY = 256_000  # a larger body goes to a temporary file
MAX_HELD_BYTES = 2_000_000_000  # of all the bodies together


class Reception:
    """The ASGI app."""

    def __init__(self, app: Flask, threads: int) -> None:
        self._app = app
        self._held = 0
        # With no limit on the queue of an answer's parts, a slow reader holds no thread either.
        self._bridge = WSGIMiddleware(self._call_app, workers=threads, send_queue_size=0)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with SpooledTemporaryFile(BODY_BYTES_IN_MEMORY) as body:
            size = 0
            try:
                _check_size(int(dict(scope["headers"]).get(b"content-length", 0)))
                while True:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        raise ClientDisconnected
                    self._held += len(message["body"])
                    size += len(message["body"])
                    _check_size(size)
                    if size and self._held > MAX_HELD_BYTES:
                        raise busy()
                    body.write(message["body"])
                    if not message["more_body"]:
                        break
                await self._answer(scope, body, receive, send)
            except HTTPException as refusal:
                await _refuse(refusal, scope, send)
            except asyncio.CancelledError:  # the server is stopping; Uvicorn would log a trace and answer 500
                await _refuse(busy(), scope, send)
            finally:
                self._held -= size

    async def _answer(self, scope: Any, body: IO[bytes], receive: Any, send: Any) -> None:
        departure: Future[None] = Future()
        environ = {"wsgi.input": body, "CONTENT_LENGTH": str(body.tell()), "HTTP_TRANSFER_ENCODING": ""}
        body.seek(0)
        watch = asyncio.ensure_future(receive())  # After the body, the only message is that the client has gone.
        watch.add_done_callback(lambda _: departure.set_result(None))
        scope["environ"] = {**environ, DEPARTURE: departure}
        try:
            await self._bridge(scope, receive, send)
        finally:
            watch.cancel()

    def _call_app(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        return self._app({**environ, **environ["asgi.scope"]["environ"]}, start_response)


def _check_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        raise RequestEntityTooLarge(TOO_LARGE)


async def _refuse(refusal: HTTPException, scope: Any, send: Any) -> None:
    asked = dict(parse_qsl(scope["query_string"].decode("latin-1"))).get("lang", "")
    with speaking(asked if asked in LANGUAGES else ENGLISH):
        body = json.dumps(words_in(error_body(refusal.code or 400, str(refusal.description)))).encode()
    ours = {"Content-Type": "application/json", "Content-Length": str(len(body)), "Connection": "close"}
    headers = {**dict(refusal.get_headers()), **HEADERS, **ours}
    encoded = [(name.lower().encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": refusal.code, "headers": encoded})
    await send({"type": "http.response.body", "body": body})
