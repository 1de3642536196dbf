import io
import re
import threading
from contextlib import contextmanager

import pytest

from scanner.limits import MAX_PICTURE_BYTES
from tests.webui.serving import CLUES, ROOT, SAMPLES
from webui import create_app, gate
from webui.safety import host_name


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
        ("my_scanner:8000", 200),
        ("xn--rtsel-gra.example", 200),
        ("other_scanner", 400),
        ("stranger.example", 400),
        ("puzzles.example.org.stranger.example", 400),
    ],
)
def test_only_addresses_and_listed_names_are_served(monkeypatch, host, status):
    monkeypatch.setenv("BINAIRO_HOSTS", "second.example, https://pasted.example/ my_scanner Rätsel.example")
    response = create_app(hosts=["puzzles.example.org"]).test_client().get("/", headers={"Host": host})
    assert response.status_code == status
    assert ("--allow-host" in response.text) == (status == 400)


def test_a_name_in_unicode_is_spelt_as_browsers_spell_it():
    assert host_name("https://Fuß.example:8443/") == "xn--fu-hia.example"


def test_another_site_may_link_to_the_page_but_not_call_the_api(client):
    elsewhere = {"Sec-Fetch-Site": "cross-site"}
    assert client.get("/play", headers={**elsewhere, "Sec-Fetch-Dest": "document"}).status_code == 200
    assert client.post("/api/solve", json={"rows": CLUES}, headers=elsewhere).json["error"]["code"] == "forbidden"


@pytest.mark.parametrize(
    ("host", "origin", "site", "status"),
    [
        ("192.168.1.20:8000", "http://192.168.1.20:8000", None, 200),
        ("[::1]:8000", "http://[::1]:8000", None, 200),
        ("localhost:443", "https://localhost", None, 200),
        ("localhost", "https://localhost:8443", None, 200),  # behind a proxy that drops the port
        ("127.0.0.1:8000", "https://puzzles.example.org", "same-origin", 200),  # or the name too
        ("192.168.1.20:8000", "http://stranger.example", None, 403),
        ("192.168.1.20:8000", "http://192.168.1.20:9000", None, 403),
        ("192.168.1.20:8000", "http://192.168.1.20", None, 403),
        ("192.168.1.20:8000", "null", None, 403),
        ("192.168.1.20:8000", "http://[", None, 403),
    ],
)
def test_the_origin_must_be_the_host(client, host, origin, site, status):
    headers = {"Host": host, "Origin": origin} | ({"Sec-Fetch-Site": site} if site else {})
    assert client.post("/api/solve", json={"rows": CLUES}, headers=headers).status_code == status


def test_each_visitor_has_a_rate_of_calls_and_pages_are_free():
    client = create_app(rate=2).test_client()

    def call(address):
        return client.post("/api/solve", json={"rows": CLUES}, environ_base={"REMOTE_ADDR": address})

    assert [call(f"2001:db8::{last}").status_code for last in (1, 2, 3)] == [200, 200, 429]
    assert [call("127.0.0.1").status_code for _ in range(2)] == [200, 200]
    refused = call("::ffff:127.0.0.1")
    assert refused.json["error"]["code"] == "busy" and 1 <= int(refused.headers["Retry-After"]) <= 60
    assert call("2001:db8:0:1::1").status_code == client.get("/").status_code == 200


@pytest.mark.parametrize("excess", [1, 2_000_000])
def test_flask_holds_the_upload_limit_under_another_server(client, excess):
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
    client, text = app.test_client(), "\n".join(CLUES)

    def send(data):
        return client.post("/api/scan", data={"file": (io.BytesIO(data), "upload")})

    with occupied(app):
        busy = send((SAMPLES / "screenshot.png").read_bytes())
        assert client.post("/api/scan", data={"text": text}).status_code == 200
        assert client.post("/", data={"text": text}).status_code == 200
        assert send(text.encode()).status_code == 200  # as the page sends pasted text
        assert client.post("/api/scan", data={"text": f"{text}\n\n" * 1000}).status_code == 503
        assert client.post("/api/scan", data={"text": "%PDF-1.4"}).status_code == 503
        assert client.post("/api/solve", json={"rows": CLUES}).status_code == 200
    assert (busy.status_code, busy.json["error"]["code"], busy.headers["Retry-After"]) == (503, "busy", "5")
    assert send((SAMPLES / "screenshot.png").read_bytes()).status_code == 200


def test_health_needs_no_worker_and_is_not_counted():
    app = create_app(workers=1, queue=0, rate=1)
    with occupied(app):
        assert app.test_client().get("/api/generate").status_code == 503
        assert [app.test_client().get("/health").json for _ in range(2)] == [{"status": "ok"}] * 2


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
