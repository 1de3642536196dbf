"""Between the event loop and Flask: take in a whole request within the limits, and watch whether its client stays.

The bridges from ASGI to WSGI do neither. They hold a body in memory, or a thread for as long as a phone takes to send.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import Any, cast

from a2wsgi.wsgi import build_environ
from flask import Flask, request
from werkzeug.exceptions import ClientDisconnected, HTTPException, RequestEntityTooLarge
from werkzeug.test import run_wsgi_app

from webui.gate import DEPARTURE, busy
from webui.problems import MAX_BODY_BYTES, TOO_LARGE

BODY_BYTES_IN_MEMORY = 256_000  # a larger body goes to a temporary file
MAX_HELD_BYTES = 2_000_000_000  # of all the bodies together
_REFUSAL = "binairo.refusal"  # in the WSGI environment, for Flask to word as it does any other error


class Reception:
    """The ASGI app."""

    def __init__(self, app: Flask, threads: int) -> None:
        self._run = partial(run_wsgi_app, app, buffered=True)  # so that a slow reader holds no thread either
        self._threads = ThreadPoolExecutor(threads)
        self._held = 0
        app.before_request(_raise_refusal)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        environ: Any = build_environ(scope, cast(Any, None))
        try:
            parts, status, headers = await self._answer(environ, receive)
        except (HTTPException, asyncio.CancelledError) as error:  # the latter when the server is stopping
            refusal = error if isinstance(error, HTTPException) else busy()
            parts, status, headers = self._run(environ | {_REFUSAL: refusal})  # which is quick, and awaits no thread
            headers["Connection"] = "close"
        encoded = [(name.lower().encode(), value.encode("latin-1")) for name, value in headers]
        await send({"type": "http.response.start", "status": int(status[:3]), "headers": encoded})
        for part in parts:
            await send({"type": "http.response.body", "body": part, "more_body": True})
        await send({"type": "http.response.body"})

    async def _answer(self, environ: Any, receive: Any) -> Any:
        _check_size(int(environ.get("CONTENT_LENGTH", 0)))
        with SpooledTemporaryFile(BODY_BYTES_IN_MEMORY) as body:
            size, is_unfinished = 0, True
            try:
                while is_unfinished:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        raise ClientDisconnected
                    self._held += len(message["body"])
                    size += len(message["body"])
                    _check_size(size)
                    if size and self._held > MAX_HELD_BYTES:
                        raise busy()
                    body.write(message["body"])
                    is_unfinished = message["more_body"]
                body.seek(0)
                # After the body, the only message is that the client has gone. It also comes once we have answered.
                departure = asyncio.run_coroutine_threadsafe(receive(), asyncio.get_running_loop())
                environ |= {"wsgi.input": body, "CONTENT_LENGTH": str(size), "HTTP_TRANSFER_ENCODING": ""}
                return await asyncio.wrap_future(self._threads.submit(self._run, environ | {DEPARTURE: departure}))
            finally:
                self._held -= size


def _raise_refusal() -> None:
    if _REFUSAL in request.environ:
        raise request.environ[_REFUSAL]


def _check_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        raise RequestEntityTooLarge(TOO_LARGE)
