"""Clients that idle, dawdle or hang up."""

import json
import socket
import sys
import threading
import time
from contextlib import ExitStack, contextmanager

import pytest

from tests.webui.serving import CLUES, SAMPLES, SOLUTION, Server, serve
from webui import create_app, reception
from webui import server as serving
from webui.allowance import Allowance
from webui.fields import Model
from webui.gate import heavy

PICTURE = "screenshot.png", (SAMPLES / "screenshot.png").read_bytes()


@contextmanager
def running(app):
    """The real server on a thread, so that a test can add a route or lower a limit."""
    server = serving.server_of(app)
    with serving.bind("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield Server(None, listener.getsockname()[1])
        finally:
            server.should_exit = True
            thread.join()


def soon(condition):
    for _ in range(3000):
        if condition():
            return True
        time.sleep(0.01)
    return False


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on open files to lower")
def test_a_thousand_idle_connections_and_stalled_uploads_stop_nobody():
    import resource

    usual = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as stack:
        stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, usual)
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, usual[1]))  # as macOS starts a process
        server = stack.enter_context(serve())
        resource.setrlimit(resource.RLIMIT_NOFILE, (2048, usual[1]))
        connections = [stack.enter_context(server.connect()) for _ in range(1100)]
        for connection in connections[:1000]:
            connection.request("HEAD", "/static/icon.svg")
            connection.getresponse().read()
        for connection in connections[1000:]:
            connection.request("POST", "/api/scan", b"--", {"Content-Length": "1000"})
        assert server.status("/") == server.scan(*PICTURE)[0] == 200


def test_a_client_that_hangs_up_frees_its_place_in_the_queue_and_its_worker():
    app, begun = create_app(workers=1, queue=1), threading.Event()

    @app.get("/api/long")
    @heavy
    def long(asked: Model):
        allowance = Allowance()
        begun.set()
        soon(allowance.check)
        pytest.fail("The work went on without its client.")

    places = app.extensions["gates"].heavy._places
    with running(app) as server:
        with server.connect() as first:
            first.request("GET", "/api/long")
            begun.wait()
            with server.uploading(*PICTURE):
                assert soon(lambda: places._value == 0)
                assert server.scan(*PICTURE)[0] == 503
            assert soon(lambda: places._value == 1)
        assert server.scan(*PICTURE)[0] == 200


@pytest.mark.parametrize(
    "sent", [b"", b"GET / HT", b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n1"]
)
def test_a_silent_connection_is_dropped(monkeypatch, sent):
    monkeypatch.setattr(serving, "SILENT_SECONDS", 0.2)
    with running(create_app()) as server, socket.create_connection(("127.0.0.1", server.port), 30) as connection:
        connection.sendall(sent)
        assert connection.recv(1) == b""


def test_a_body_in_chunks_is_read_and_held_to_the_limit(monkeypatch):
    monkeypatch.setattr(reception, "MAX_BODY_BYTES", 1000)
    body = json.dumps({"rows": CLUES}).encode()
    with running(create_app()) as server, server.connect() as connection:
        connection.request("POST", "/api/solve", iter([body[:9], body[9:]]))
        assert json.load(connection.getresponse())["puzzles"][0]["solution"] == SOLUTION
        connection.request("POST", "/api/solve", b"7d0\r\n" + body.ljust(2000), {"Transfer-Encoding": "chunked"})
        assert connection.getresponse().status == 413


def test_unfinished_uploads_cannot_fill_the_disk(monkeypatch):
    monkeypatch.setattr(reception, "MAX_HELD_BYTES", 1000)
    grid = "grid.txt", "\n".join(CLUES).encode()
    with running(create_app()) as server:
        with server.connect() as stalled:
            stalled.request("POST", "/api/scan", bytes(990), {"Content-Length": "5000"})
            assert server.status("/") == 200
            assert server.scan(*grid)[1]["error"]["code"] == "busy"
        assert soon(lambda: server.scan(*grid)[0] == 200)


def test_a_proxy_on_this_machine_tells_its_visitors_apart():
    with running(create_app(rate=1)) as server, server.connect() as connection:
        statuses = []
        for visitor in ("192.0.2.1", "192.0.2.2", "192.0.2.1"):
            connection.request("POST", "/api/solve", json.dumps({"rows": CLUES}), {"X-Forwarded-For": visitor})
            with connection.getresponse() as response:
                statuses.append(response.read() and response.status)
    assert statuses == [200, 200, 429]
