import io
import re
import threading
from contextlib import contextmanager

import pytest

from scanner.limits import MAX_PICTURE_BYTES
from tests.webui.serving import CLUES, ROOT
from webui import create_app, gate


@pytest.mark.parametrize("path", ["/", "/play", "/nothing", "/api/generate", "/static/icon.svg"])
def test_every_answer_carries_the_strict_policy_and_no_cookie(client, path):
    with client.get(path) as response:
        policy = response.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy and "*" not in policy
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        assert "Set-Cookie" not in response.headers


def test_no_script_writes_markup():
    scripts = {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "webui/static").rglob("*.js")}
    assert scripts
    assert [name for name, text in scripts.items() if re.search(r"(inner|outer|Adjacent)HTML", text)] == []


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("192.168.1.20:8000", 200),
        ("[::1]:8000", 200),
        ("Puzzles.Example.org", 200),
        ("second.example:8443", 200),
        ("pasted.example", 200),
        ("stranger.example", 400),
        ("puzzles.example.org.stranger.example", 400),
    ],
)
def test_only_addresses_and_listed_names_are_served(monkeypatch, host, status):
    monkeypatch.setenv("BINAIRO_HOSTS", "second.example, https://pasted.example/")
    response = create_app(hosts=["puzzles.example.org"]).test_client().get("/", headers={"Host": host})
    assert response.status_code == status
    assert ("--allow-host" in response.text) == (status == 400)


def test_another_site_may_link_to_the_page_but_not_call_the_api(client):
    elsewhere = {"Sec-Fetch-Site": "cross-site"}
    assert client.get("/play", headers={**elsewhere, "Sec-Fetch-Dest": "document"}).status_code == 200
    assert client.post("/api/solve", json={"rows": CLUES}, headers=elsewhere).json["error"]["code"] == "forbidden"


@pytest.mark.parametrize("excess", [1, 2_000_000])
def test_flask_holds_the_upload_limit_without_waitress(client, excess):
    data = b"\xff\xd8\xff".ljust(MAX_PICTURE_BYTES + excess)
    response = client.post("/api/scan", data={"file": (io.BytesIO(data), "large.jpg")})
    assert response.status_code == 413
    assert "50 MB" in response.json["error"]["message"]


def test_a_fault_shows_no_detail(app):
    app.add_url_rule("/api/fault", "fault", lambda: {}["secret"])
    response = app.test_client().get("/api/fault")
    assert (response.status_code, response.json["error"]["code"]) == (500, "server")
    assert "secret" not in response.text


@contextmanager
def occupied(app):
    """Keep one heavy worker busy."""
    begun, released = threading.Event(), threading.Event()
    holder = threading.Thread(target=app.extensions["gates"].heavy.run, args=[lambda: begun.set() or released.wait()])
    holder.start()
    begun.wait()
    try:
        yield
    finally:
        released.set()
        holder.join()


def test_overload_is_turned_away_while_typed_grids_go_on():
    app = create_app(workers=1, queue=0)
    client, form = app.test_client(), {"text": "\n".join(CLUES)}
    with occupied(app):
        busy = client.post("/api/scan", data=form)
        assert client.post("/api/solve", json={"rows": CLUES}).status_code == 200
    assert (busy.status_code, busy.json["error"]["code"], busy.headers["Retry-After"]) == (503, "busy", "5")
    assert client.post("/api/scan", data=form).status_code == 200


def test_a_queued_request_waits_its_turn_but_not_for_ever(monkeypatch):
    app = create_app(workers=1, queue=1)
    statuses = []

    def ask():
        statuses.append(app.test_client().get("/api/generate?size=6").status_code)

    with occupied(app):
        with monkeypatch.context() as patch:
            patch.setattr(gate, "LONGEST_WAIT_SECONDS", 0.01)
            ask()
        waiting = threading.Thread(target=ask)
        waiting.start()
        waiting.join(0.3)
        assert statuses == [503]
    waiting.join()
    assert statuses == [503, 200]
