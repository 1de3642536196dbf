"""Between the event loop and Flask: take in a whole request within the limits, and watch whether its client stays.

The bridges from ASGI to WSGI do neither. They hold a body in memory, or a thread for as long as a phone takes to send.
"""

import asyncio
from collections.abc import Iterable
from concurrent.futures import Future
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast

from a2wsgi import WSGIMiddleware
from a2wsgi.wsgi import build_environ
from flask import Flask, request
from werkzeug.exceptions import ClientDisconnected, HTTPException, RequestEntityTooLarge
from werkzeug.test import run_wsgi_app

from webui.gate import DEPARTURE, busy
from webui.problems import MAX_BODY_BYTES, TOO_LARGE

BODY_BYTES_IN_MEMORY = 256_000  # a larger body goes to a temporary file
MAX_HELD_BYTES = 2_000_000_000  # of all the bodies together
_REFUSAL = "binairo.refusal"  # in the WSGI environment


class Reception:
    """The ASGI app."""

    def __init__(self, app: Flask, threads: int) -> None:
        self._app = app
        self._held = 0
        app.before_request(_raise_refusal)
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
                await self._refuse(refusal, scope, send)
            except asyncio.CancelledError:  # the server is stopping; Uvicorn would log a trace and answer 500
                await self._refuse(busy(), scope, send)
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

    async def _refuse(self, refusal: HTTPException, scope: Any, send: Any) -> None:
        """Flask words it, as it does any other error. That is quick, and must not wait for a thread."""
        environ: Any = {**build_environ(scope, cast(Any, None)), _REFUSAL: refusal}
        body, status, headers = run_wsgi_app(self._app, environ, buffered=True)
        encoded = [(name.lower().encode(), value.encode()) for name, value in [*headers, ("Connection", "close")]]
        await send({"type": "http.response.start", "status": int(status[:3]), "headers": encoded})
        await send({"type": "http.response.body", "body": b"".join(body)})


def _raise_refusal() -> None:
    if _REFUSAL in request.environ:
        raise request.environ[_REFUSAL]


def _check_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        raise RequestEntityTooLarge(TOO_LARGE)
