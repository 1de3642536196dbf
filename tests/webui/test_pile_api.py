"""The original puzzle as `clues`, and the routes behind the list of many pictures."""

import io

import pytest

from scanner import generate
from tests.assessing import assessed, seen_grid
from tests.classroom import PUZZLES, attempt, blanks_of

PUZZLE, STRANGER = PUZZLES[0], PUZZLES[3]
WORK, WRONG = attempt(PUZZLE, 12, wrong=[2]), [list(blanks_of(PUZZLE)[2])]


def as_file(grid):
    return io.BytesIO(str(grid).encode()), "grid.txt"


@pytest.mark.parametrize(
    "clues",
    [PUZZLE.rows, "\n".join(PUZZLE.rows), {"rows": PUZZLE.rows}, [{"rows": STRANGER.rows}, {"rows": PUZZLE.rows}]],
)
def test_a_check_takes_the_original(client, clues):
    (puzzle,) = client.post("/api/check", json={"rows": WORK.rows, "clues": clues}).json["puzzles"]
    assert (puzzle["mistakes"], puzzle["hand"]) == (WRONG, WORK.hand)


@pytest.mark.parametrize("send", [as_file, str])
def test_a_scan_takes_the_original_as_a_file_or_typed(client, send):
    form = {"text": "\n".join(WORK.rows), "clues": send(PUZZLE.clues), "mode": "check"}
    assert client.post("/api/scan", data=form).json["puzzles"][0]["mistakes"] == WRONG


def test_what_cannot_be_used_is_refused_and_not_dropped(client):
    def refusal(route, **request):
        response = client.post(route, **request)
        return response.status_code, response.json["error"]["message"]

    text = "\n".join(WORK.rows)
    for status, words, (got, message) in [
        (422, "another puzzle", refusal("/api/check", json={"rows": WORK.rows, "clues": STRANGER.rows})),
        (400, "'clues'", refusal("/api/check", json={"rows": WORK.rows, "clues": 7})),
        (422, "another puzzle", refusal("/api/scan", data={"text": text, "clues": str(STRANGER.clues)})),
        (400, "'clues'", refusal("/api/scan", data={"text": text, "clues": "no grid"})),
        (400, "one file", refusal("/api/scan", data={"file": [as_file(PUZZLE.clues), as_file(STRANGER.clues)]})),
        (413, "1,000 grids", refusal("/api/pile/marks", json={"scans": [{"puzzles": [{}] * 200}] * 6})),
        (422, "no puzzle", refusal("/api/pile/file", json={"scans": [], "kind": "puzzles"})),
    ]:
        assert (got, words in message) == (status, True), message


def test_a_grid_that_the_original_does_not_fit_costs_no_other(client):
    mistyped = attempt(PUZZLE, 0).rows
    mistyped[0] = mistyped[0].replace("1", "0", 1)
    scans = [{"puzzles": [{"rows": rows}]} for rows in (WORK.rows, mistyped, STRANGER.rows)]
    sheets = client.post("/api/pile/marks", json={"scans": scans, "clues": PUZZLE.rows}).json["sheets"]
    assert sheets[0]["results"][0]["summary"] == "1 wrong, 14 empty"
    assert {sheet["place"] for sheet in sheets if not sheet["certain"]} == {1, 2}


def test_a_confirmed_wall_is_not_overruled(client):
    clues = generate(seed=1, signs=True).clues
    whole, lacking = (
        assessed(grid, (), mesh=seen_grid(grid).mesh, picture_size=(600, 600)).to_dict() | {"clues_known": True}
        for grid in (clues, clues.with_signs(clues.signs[1:]))
    )
    lacking["doubtful_walls"] = [clues.signs[0].cells]

    def checked_against(**fields):
        scans = [{"puzzles": [puzzle]} for puzzle in (lacking | fields, whole, whole)]
        reading = client.post("/api/pile/marks", json={"scans": scans}).json["sheets"][0]["results"][0]["reading"]
        return reading["signs"], len(reading["doubtful_walls"])

    assert checked_against() == (whole["signs"], 1)
    assert checked_against(doubtful_walls=[], confirmed_walls=[clues.signs[0].cells]) == (lacking["signs"], 0)
