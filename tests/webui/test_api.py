import base64
import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

import scanner
from scanner.formats.puzzle_files import read_puzzles
from scanner.formats.writing import FORMATS
from tests.webui.serving import CLUES, SAMPLES, SOLUTION, truth
from webui import allowance

WRONG = {"rows": ["11.0..", *CLUES[1:]], "hand": [".h....", *["......"] * 5]}


def post_file(client, data, path="/api/scan", name="upload", **fields):
    return client.post(path, data={"file": (io.BytesIO(data), name), **fields})


def sample(name):
    return (SAMPLES / name).read_bytes()


def encoded(images, format, **options):
    buffer = io.BytesIO()
    images[0].save(buffer, format, save_all=len(images) > 1, append_images=images[1:], **options)
    return buffer.getvalue()


def test_a_scan_gives_the_report_of_the_library(client):
    response = post_file(client, sample("digits.jpg"), name="digits.jpg")
    assert response.json == scanner.scan(sample("digits.jpg"), name="digits.jpg").to_dict()
    assert response.json["puzzles"][0]["solution"] == truth("digits.jpg")[0]["solution"]


@pytest.mark.parametrize("mode", ["check", "hint"])
def test_check_and_hint_leave_the_solution_out(client, mode):
    typed = client.post(f"/api/{mode}", json=WRONG)
    uploaded = client.post("/api/scan", data={"text": "\n".join(CLUES), "mode": mode})
    assert typed.json["puzzles"][0]["mistakes"] == [[0, 1]]
    assert not any(row in response.text for row in SOLUTION for response in (typed, uploaded))


def test_no_note_names_a_command_line_flag(client):
    only_by_repeating = ["0..1", "10..", "01.1", ".01."]
    (puzzle,) = client.post("/api/check", json={"rows": only_by_repeating}).json["puzzles"]
    assert "repeating a line" in puzzle["notes"][0]["text"]
    assert "--" not in str(puzzle["notes"])
    assert client.post("/api/check", json={"rows": only_by_repeating, "allow_duplicates": True}).json["puzzles"][0][
        "ok"
    ]


@pytest.mark.parametrize(
    ("data", "fields", "status", "code", "words"),
    [
        (b"", {}, 415, "unreadable", "empty"),
        (bytes(range(256)), {}, 415, "unreadable", "not a picture"),
        (encoded([Image.new("L", (300, 300), 200)], "PNG"), {}, 422, "no-puzzle", "grid"),
        (encoded([Image.new("L", (20, 20))] * 31, "TIFF"), {}, 413, "too-large", "30"),
        ("\n".join([*CLUES, "\n"]).encode() * 201, {}, 413, "too-large", "200 puzzles"),
        (b"0" * 2_000_001, {}, 413, "too-large", "2 MB"),
        (b"0.\n..", {"size": "big"}, 400, "usage", "'size'"),
        (b"0.\n..", {"earlier": (io.BytesIO(b"{}"), "earlier.json")}, 400, "usage", "JSON"),
        (b"0.\n..", {"corners": "1,2,3"}, 400, "usage", "8 numbers"),
        (b"0.\n..", {"corners": "0,0,9,9,9,0,0,9"}, 400, "usage", "clockwise"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_upload_gets_a_fitting_error(client, data, fields, status, code, words):
    response = post_file(client, data, **fields)
    assert (response.status_code, response.json["error"]["code"], response.json["puzzles"]) == (status, code, [])
    assert words in response.json["error"]["message"]


def test_an_upload_that_takes_too_long_is_stopped(client, monkeypatch):
    monkeypatch.setattr(allowance, "MOST_SECONDS", -1)
    for name in ("digits.jpg", "puzzle.txt"):
        assert "seconds of work" in post_file(client, sample(name)).json["error"]["message"]


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("rows=01", 400, "not valid JSON"),
        ("[" * 100_000, 400, "not valid JSON"),
        ("[]", 400, "JSON object"),
        ("{}", 400, "'rows'"),
        ('{"rows": ["01", "0"]}', 400, "Row 2"),
        ('{"rows": ["01", "10"], "hand": ["h"]}', 400, "'hand'"),
        ('{"rows": ["01", "10"], "doubtful": [[2, 0]]}', 400, "'doubtful'"),
        (json.dumps({"rows": ["0"], "mesh": [[[0, 0]] * 2] * 2}), 400, "'mesh'"),
        (json.dumps({"rows": ["0"], "mesh": [[[0, 0]] * 3] * 2, "picture_size": [9, 9]}), 400, "'mesh'"),
        (json.dumps({"rows": ["0"], "mesh": [[[0, float("nan")]] * 2] * 2, "picture_size": [9, 9]}), 400, "'mesh'"),
        (json.dumps({"rows": ["0"], "picture_size": [9, 1e9]}), 400, "'picture_size"),
        ('{"rows": ["01", "10"], "style": "runes"}', 400, "digits, xo"),
        (json.dumps({"rows": ["." * 41] * 41}), 413, "40 cells"),
        (" " * 1_000_001, 413, "1000 kB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_grid_gets_a_fitting_error(client, body, status, words):
    response = client.post("/api/solve", data=body)
    assert response.status_code == status
    assert words in response.json["error"]["message"]


def test_unknown_routes_and_methods_answer_in_json(client):
    assert client.get("/api/nothing").json["error"]["code"] == "not-found"
    response = client.get("/api/scan")
    assert (response.status_code, response.json["error"]["code"]) == (405, "usage")
    assert "POST" in response.headers["Allow"]
    assert "field 'file'" in client.post("/api/scan").json["error"]["message"]


_VALID = {
    **WRONG,
    "clues": CLUES,
    "state": {"rows": CLUES},
    "players": [{"name": "A", "verified": True}, {}],
    "grids": [{"clues": CLUES}],
    "events": [{"kind": "start", "at": 1, "turn": 0, "cell": [0, 1], "value": "0"}],
    **dict.fromkeys(("day", "month", "today"), "2027-01-04"),
    "link": "http://127.0.0.1/",
}
_NAMES = st.sampled_from(
    [
        *_VALID,
        "style",
        "doubtful",
        "doubts",
        "cells",
        "mesh",
        "caption",
        "format",
        "puzzles",
        "move",
        "moves",
        "kind",
        "cell",
        "solved",
    ]
)
_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=6)
    | st.sampled_from(["place", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_NAMES, inner, max_size=3),
    max_leaves=5,
)
_ROUTES = ["solve", "check", "hint", "export"]
_ROUTES += [f"play/{name}" for name in ("solo", "daily", "day", "calendar", "sheets", "match", "qr")]
_ROUTES += ["play/record/arena", "play/record/battle"]


@settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.dictionaries(_NAMES, _VALUES, max_size=2))
def test_odd_json_is_answered_or_refused_and_never_a_fault(client, changes):
    for route in _ROUTES:
        assert client.post(f"/api/{route}", data=json.dumps({**_VALID, **changes})).status_code in (200, 400, 413, 422)


@pytest.mark.parametrize("format", FORMATS)
def test_every_export_reads_back_as_the_clues(client, format):
    response = client.post("/api/export", json={**WRONG, "format": format, "caption": 'x"; <b>\r\nSet-Cookie: a'})
    assert response.headers["Content-Disposition"] == f"attachment; filename=binairo-6x6{FORMATS[format].extension}"
    assert list(scanner.scan(response.data).puzzles[0].rows) == CLUES


def test_an_export_keeps_entries_when_asked(client):
    response = client.post("/api/export", json={"puzzles": [WRONG, WRONG], "format": "json", "with_entries": True})
    assert [record.hand for record in read_puzzles(response.data)] == [{(0, 1)}] * 2


def test_a_format_that_cannot_hold_the_puzzle_says_so(client):
    response = client.post("/api/export", json={"rows": CLUES[:4], "format": "binoxxo"})
    assert (response.status_code, response.json["error"]["code"]) == (422, "output")


def test_an_overlay_draws_the_puzzle_that_it_is_given(client):
    photo = sample("digits.jpg")
    (puzzle,) = post_file(client, photo).json["puzzles"]
    pictures = [
        Image.open(io.BytesIO(post_file(client, photo, "/api/overlay", **fields).data))
        for fields in (
            {},
            {"puzzle": json.dumps(puzzle)},
            {"puzzle": json.dumps({**puzzle, "rows": puzzle["solution"]})},
        )
    ]
    changed = [ImageChops.difference(picture, Image.open(io.BytesIO(photo))).convert("L") for picture in pictures]
    scanned, given_back, already_full = (sum(difference.histogram()[50:]) for difference in changed)
    assert scanned > 5000
    assert given_back == pytest.approx(scanned, rel=0.05)
    assert already_full < scanned / 10


def test_returned_pictures_carry_no_metadata(client):
    exif = Image.Exif()
    exif[0x010F] = "secret camera"
    exif.get_ifd(0x8825)[2] = (48.0, 51.0, 30.0)
    photo = encoded([Image.open(SAMPLES / "digits.jpg")], "JPEG", exif=exif, comment="secret", xmp=b"<secret/>")
    urls = [
        post_file(client, photo, pictures="1").json["pictures"][0]["url"],
        post_file(client, photo, "/").text.split('src="data:')[1].split('"')[0],
    ]
    for data in [post_file(client, photo, "/api/overlay").data, *(base64.b64decode(url.split(",")[1]) for url in urls)]:
        assert not Image.open(io.BytesIO(data)).getexif()
        assert b"secret" not in data


def test_a_sheet_holds_fresh_puzzles_of_the_kind_asked_for(client):
    response = client.get("/api/sheet?size=8&difficulty=easy&count=2&style=xo&answers=none&seed=1")
    puzzles = scanner.scan(response.data).puzzles
    assert [(puzzle.height, puzzle.style, puzzle.difficulty) for puzzle in puzzles] == [(8, "xo", "easy")] * 2
    assert list(puzzles[0].rows) == client.get("/api/generate?size=8&difficulty=easy&seed=1").json["rows"]
    assert client.get("/api/sheet?count=13").status_code == 400


def test_the_plain_form_keeps_a_file_name_as_text(client):
    page = post_file(client, sample("puzzle.txt"), "/", name="<img src=x>.txt").text
    assert "&lt;img src=x&gt;.txt" in page


def test_the_plain_form_shows_an_error_as_a_page(client):
    response = post_file(client, b"", "/")
    assert (response.status_code, response.mimetype) == (415, "text/html")
    assert "The file is empty" in response.text


@pytest.mark.parametrize(
    "puzzle",
    [
        {"rows": ["11..", "..0.", "....", ".1.."], "doubtful": [[0, 0]]},
        {"rows": ["1.", "1."]},
        {"rows": ["0101", "010.", "1...", "...."], "picture_size": [90, 90]},
    ],
)
def test_a_download_in_doubt_says_so_in_its_name(client, puzzle):
    assert client.post("/api/export", json=puzzle).headers["Content-Disposition"].endswith("-needs-review.txt")


@pytest.mark.parametrize(
    ("doubt", "certain"),
    [
        ({}, [True, True, True]),
        ({"doubtful": [[0, 2]]}, [True, False, True]),
        ({"doubts": [{"kind": "hidden", "cells": [[3, 1]]}]}, [False, False, False]),
        ({"doubts": [{"kind": "hidden", "cells": [[3, 1]]}], "doubtful": []}, [True, True, True]),
        ({"copied": "pens-unclear"}, [False, False, False]),
    ],
)
def test_the_routes_agree_on_what_is_certain(client, doubt, certain):
    rows = ["001...", "..11.1", "......", ".0....", "...1.1", "...1.."]
    puzzle = {"rows": rows, "hand": ["..h..."] + ["......"] * 5, **doubt}
    told = [client.post(f"/api/{mode}", json=puzzle).json["puzzles"][0] for mode in ("solve", "check", "hint")]
    assert [each["certain"] for each in told] == [each["tone"] != "doubt" for each in told] == certain
    for with_entries in (False, True):
        name = client.post("/api/export", json=puzzle | {"with_entries": with_entries}).headers["Content-Disposition"]
        assert ("needs-review" not in name) == certain[with_entries]


def test_signs_travel_through_every_route(client):
    made = client.get("/api/generate?signs=1&seed=1").json
    solved = client.post("/api/solve", json=made).json["puzzles"][0]
    assert (solved["status"], solved["signs"], len(solved["rows"])) == ("solved", made["signs"], 6)
    assert client.post("/api/hint", json=made).json["puzzles"][0]["hints"]
    first, *others = made["signs"]
    flipped = [{**first, "kind": "same" if first["kind"] == "differ" else "differ"}, *others]
    checked = client.post("/api/check", json={"rows": solved["solution"], "signs": flipped}).json["puzzles"][0]
    assert [(each["law"], each["cells"]) for each in checked["violations"]] == [("sign", first["cells"])]
    assert json.loads(client.post("/api/export", json={**made, "format": "json"}).data)["schema"] == 2
    assert client.post("/api/export", json={**made, "format": "csv"}).status_code == 422
    assert client.post("/api/solve", json={**made, "signs": [{"cells": 1}]}).status_code == 400
    assert client.get("/api/sheet?signs=1&count=1").mimetype == "application/pdf"
