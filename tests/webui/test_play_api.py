import pytest

import scanner
from scanner.puzzle.grid import Grid
from scanner.puzzle.symmetry import Symmetry
from tests.webui.serving import CLUES, SOLUTION

ALMOST = ["1.1010", *SOLUTION[1:]]


def test_the_last_move_brings_the_score(client):
    move = {"kind": "place", "cell": [0, 1], "value": "0"}
    game = {"clues": CLUES, "state": {"rows": ALMOST, "shields_spent": 1}, "move": move, "seconds": 100}
    # 250 for a 6×6; 116 seconds under the target of 216 are three full half minutes; two shields are left.
    assert client.post("/api/play/solo", json=game).json["score"]["total"] == 250 + 30 + 200


def test_an_unfinished_game_holds_no_solution(client):
    response = client.post("/api/play/solo", json={"clues": CLUES, "state": {"rows": CLUES}})
    assert response.json["score"] is None
    assert not any(row in response.text for row in SOLUTION)


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ({"kind": "undo", "rows": CLUES}, "no undo in competition"),
        ({"kind": "place", "cell": [0, 2], "value": "0"}, "stays as placed"),
        ({"kind": "place", "cell": [0, 0], "value": "0"}, "clues never move"),
    ],
)
def test_competition_refuses_what_the_rules_refuse(client, move, words):
    game = {"clues": CLUES, "state": {"rows": ALMOST}, "move": move, "competition": True}
    assert words in client.post("/api/play/solo", json=game).json["error"]["message"]


def test_a_sideways_sheet_is_found_among_other_grids(client):
    sideways = Symmetry.of(rotate=270).apply(Grid(SOLUTION)).rows
    other = scanner.generate(6, seed=1).solution.rows
    grids = [{"clues": other}, {"clues": ["01", "10"]}, {"clues": sideways}]
    assert client.post("/api/play/match", json={"clues": CLUES, "grids": grids}).json == {
        "index": 2,
        "quarter_turns": 1,
    }
    assert client.post("/api/play/match", json={"clues": CLUES, "grids": grids[:2]}).status_code == 422


def test_the_calendar_gives_the_schedule_and_the_streak(client):
    request = {"month": "2028-02-15", "today": "2028-03-01", "solved": ["2028-02-26", "2028-02-28", "2028-02-29"]}
    month = client.post("/api/play/calendar", json=request).json
    assert (month["streak"], len(month["days"])) == (2, 29)
    assert month["days"][6] == {"day": "2028-02-07", "size": 6, "difficulty": "easy"}


@pytest.mark.parametrize(
    ("route", "fields", "words"),
    [
        ("solo", {}, "Send a JSON object"),
        ("solo", {"state": {"rows": 5}}, "'rows' must be a list of rows"),
        ("solo", {"state": {"rows": ["01", "0"]}}, "Row 2 has 1 cells"),
        ("solo", {"state": {"rows": CLUES, "shields_spent": 4}}, "'shields_spent' must be a whole number from 0 to 3"),
        ("solo", {"state": {"rows": CLUES}, "style": "runes"}, "'style' must be one of digits"),
        ("solo", {"state": {"rows": CLUES}, "move": {"kind": "place", "cell": [0]}}, "'move.cell.1' must be"),
        ("solo", {"state": {"rows": CLUES}, "move": {"kind": "undo", "rows": ["01", "10"]}}, "The grid is 2x2"),
        ("daily", {"day": "2027-02-30"}, "'day' must be a date"),
        ("record/arena", {"players": [{}] * 5}, "'players' must be a list of at most 4"),
    ],
)
def test_a_bad_field_is_named(client, route, fields, words):
    response = client.post(f"/api/play/{route}", json={"clues": CLUES, **fields})
    assert response.status_code == 400
    assert words in response.json["error"]["message"]


def test_an_odd_name_or_event_does_not_spoil_an_arena(client):
    events = [{"kind": "start", "at": 0}, {"kind": "done", "at": 1, "player": 2}, {"kind": "sheet", "at": 2}]
    record = {"clues": CLUES, "players": [{"name": "Ada \ud83d"}, {}], "events": events}
    ruling = client.post("/api/play/record/arena", json=record).json
    assert [bool(reason) for reason in ruling["overruled"]] == [False, True, True]
