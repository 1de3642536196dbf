"""Fields that a route does not have are named in its reply."""

import io
import json

import pytest

from tests.webui.serving import CLUES, SAMPLES, SOLUTION
from webui.ignored import HEADER, MOST_NAMED

PUZZLE = {"rows": CLUES}
TEXT = "\n".join(CLUES)


@pytest.mark.parametrize(
    ("path", "sent", "extra", "words"),
    [
        ("/api/hint", {"json": PUZZLE}, {"all": True}, "no such field"),
        ("/api/solve", {"json": PUZZLE}, {"step": "where"}, "no such field"),
        ("/api/check", {"json": PUZZLE}, {"allowDuplicates": True}, "Did you mean 'allow_duplicates'?"),
        ("/api/check", {"json": PUZZLE}, {"duplicates_allowed": True}, "ignored"),  # a report's key, outside a report
        ("/api/check", {"json": PUZZLE}, {"Lang": "de"}, "Did you mean 'lang'?"),
        ("/api/scan", {"data": {"text": TEXT}}, {"picture": "true"}, "Did you mean 'pictures'?"),
        ("/api/generate", {"query_string": {"size": 6, "seed": 1}}, {"count": 3}, "no such field"),
        ("/api/generate", {"query_string": {"size": 6, "seed": 1}}, {"sign": ""}, "Did you mean 'signs'?"),
    ],
)
def test_the_reply_names_the_field_and_is_otherwise_the_same(client, path, sent, extra, words):
    ((place, fields),) = sent.items()
    method = "GET" if place == "query_string" else "POST"
    plain, reply = (client.open(path, method=method, **{place: fields | more}) for more in ({}, extra))
    (ignored,) = reply.json["ignored"]
    assert [ignored["field"]] == [reply.headers[HEADER]] == list(extra) and words in ignored["message"]
    assert (reply.status_code, reply.json) == (200, plain.json | {"ignored": [ignored]})
    assert "ignored" not in plain.json and HEADER not in plain.headers


def test_an_option_in_the_address_of_a_post_is_named_in_the_language_asked_for(client):
    (ignored,) = client.post("/api/hint?step=where&lang=nl", json=PUZZLE).json["ignored"]
    assert (ignored["field"], ignored["id"]) == ("step", "ignored-query") and "genegeerd" in ignored["message"]


def test_an_error_names_the_misspelling_that_caused_it(client):
    reply = client.post("/api/solve", json={"row": CLUES})
    assert reply.status_code == 400 and "Did you mean 'rows'?" in reply.json["ignored"][0]["message"]
    reply = client.post("/api/scan", data={"image": (io.BytesIO(TEXT.encode()), "grid.txt")})
    assert (reply.json["error"]["id"], reply.headers[HEADER]) == ("nothing-sent", "image")


def test_a_download_stays_as_it_is_and_its_header_names_fields_at_any_depth(client):
    plain = client.post("/api/export", json={"puzzles": [PUZZLE], "format": "json"})
    reply = client.post("/api/export", json={"puzzles": [PUZZLE | {"stile": "xo"}], "format": "json", "entries": True})
    assert (reply.data, reply.headers[HEADER]) == (plain.data, "entries, stile")
    assert client.post("/api/overlay", data={"puzzle": json.dumps(PUZZLE | {"hnad": []})}).headers[HEADER] == "hnad"


def test_what_a_reply_holds_can_be_sent_back_whole(client):
    photo = (SAMPLES / "half-solved.jpg").read_bytes()
    report = client.post("/api/scan", data={"file": (io.BytesIO(photo), "photo.jpg")}).json
    puzzles = [report["puzzles"][0], client.get("/api/generate?size=6&signs=true&seed=1").json]
    puzzles += [client.post(f"/api/{mode}", json=puzzles[0]).json["puzzles"][0] for mode in ("solve", "check", "hint")]
    replies = [client.post("/api/export", json=report)]
    replies.append(client.post("/api/overlay", data={"puzzle": json.dumps(puzzles[1])}))
    for puzzle in puzzles:
        replies += [client.post(f"/api/{route}", json=puzzle) for route in ("solve", "check", "hint", "export")]
    replies.append(client.post("/api/check", json=puzzles[0] | {"clues": puzzles[0]}))
    assert {(reply.status_code, reply.headers.get(HEADER)) for reply in replies} == {(200, None)}


def test_names_stay_text_and_few(client):
    names = ["a\r\nSet-Cookie: b, \ud800größe", "x" * 100_000, *map(str, range(1000))]
    reply = client.post("/api/solve", data=json.dumps(PUZZLE | dict.fromkeys(names, 1)))
    assert reply.json["puzzles"][0]["solution"] == SOLUTION and len(reply.json["ignored"]) == MOST_NAMED
    assert reply.headers[HEADER].startswith(f"a%20Set-Cookie%3A%20b%2C%20gr%C3%B6%C3%9Fe, {'x' * 40}, 0, 1")
