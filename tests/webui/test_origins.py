"""`serve --allow-origin`: a front end on another site."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from scanner.cli import main
from tests.webui.serving import CLUES, SOLUTION, serve
from webui import create_app

CALLS = """async ([api, rows]) => {
  const headers = { "Content-Type": "application/json" }; // which makes the browser ask first
  const json = (body) => ({ method: "POST", headers, body: JSON.stringify(body) });
  const form = new FormData();
  form.append("file", new File([rows.join("\\n")], "grid.txt"));
  const solution = async (reply) => (await reply.json()).puzzles[0].solution;
  const calls = [
    ["api/solve", json({ rows }), solution],
    ["api/scan", { method: "POST", body: form }, solution],
    ["api/solve", json({ rows: 5 }), async (reply) => (await reply.json()).error.code],
    ["api/slove", json({ rows }), async (reply) => (await reply.json()).error.code],
    ["api/solve?lang=xx", json({ rows }), (reply) => reply.status],
    ["api/solve", {}, (reply) => reply.headers.get("Allow").includes("POST")],
    ["api/export", json({ rows }), (reply) => reply.headers.get("Content-Disposition")],
    ["health", {}, (reply) => reply.status],
    ["play", {}, (reply) => reply.status],
  ];
  return Promise.all(calls.map(([path, how, read]) => fetch(api + path, how).then(read, () => "blocked")));
}"""


@contextmanager
def front_end(folder):
    """The port of a site with one empty page."""
    (folder / "index.html").write_text("<!doctype html><title>Elsewhere</title>")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as site:
        threading.Thread(target=site.serve_forever).start()
        try:
            yield site.server_port
        finally:
            site.shutdown()


def test_a_browser_lets_only_the_named_site_call_the_api(browser, server, tmp_path):
    def calls(site, api):
        page.goto(site)
        return page.evaluate(CALLS, [api.url, CLUES])

    with front_end(tmp_path) as port, browser.new_page() as page:
        named, other = f"http://localhost:{port}/", f"http://127.0.0.1:{port}/"
        with serve("--allow-origin", named) as opened:
            download = "attachment; filename=binairo-6x6.txt"
            errors = ["usage", "not-found", 400, True]
            assert calls(named, opened) == [SOLUTION, SOLUTION, *errors, download, 200, "blocked"]
            assert calls(other, opened) == calls(named, server) == ["blocked"] * 9


@pytest.mark.parametrize(
    ("origin", "is_allowed"),
    [
        ("https://app.example", True),
        ("http://xn--rtsel-gra.example:3000", True),
        ("http://[::1]:5173", True),
        ("capacitor://localhost", True),
        ("http://app.example", False),
        ("https://app.example:8443", False),
        ("https://app.example.stranger.example", False),
        ("https://app-example", False),
        ("null", False),
    ],
)
def test_an_origin_must_be_a_named_one_exactly(monkeypatch, origin, is_allowed):
    monkeypatch.setenv("BINAIRO_ORIGINS", "http://Rätsel.example:3000, http://[::1]:5173 capacitor://localhost")
    client = create_app(origins=["HTTPS://App.example:443/puzzles/"]).test_client()
    reply = client.post("/api/solve", json={"rows": CLUES}, headers={"Origin": origin, "Sec-Fetch-Site": "cross-site"})
    assert (reply.status_code, reply.access_control_allow_origin) == ((200, origin) if is_allowed else (403, None))
    assert ("--allow-origin" in reply.text) != is_allowed


def test_a_named_site_is_told_of_the_limits_that_it_meets():
    site = {"Origin": "https://app.example"}
    with serve("--rate", "2", BINAIRO_ORIGINS=site["Origin"]) as server:

        def call(method, **headers):
            with server.connect() as connection:
                connection.request(method, "/api/solve", headers=site | headers)
                reply = connection.getresponse()
                assert reply.headers["Access-Control-Allow-Origin"] == site["Origin"]
                return reply.status

        assert call("POST", Host="stranger.example") == 400
        assert call("POST", **{"Content-Length": "52000000"}) == 413
        assert [call(method) for method in ("POST", "POST", "OPTIONS")] == [400, 429, 200]


@pytest.mark.parametrize("url", ["*", "null", "app.example", "https://*.example", "https://", "http://app.example:x"])
def test_what_is_not_one_site_is_refused_at_the_start(url, capsys):
    assert main(["serve", "--port", "0", "--allow-origin", url]) == 2
    assert "such as https://example.org" in capsys.readouterr().err
