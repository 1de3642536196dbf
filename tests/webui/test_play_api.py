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
    grids = [{"rows": other}, {"rows": ["01", "10"]}, {"rows": sideways}]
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


def test_a_released_page_that_is_still_open_has_its_battle_and_its_arena_judged(client):
    def post(route, **fields):
        return client.post(f"/api/play/{route}", json={"clues": CLUES, **fields}).json

    battle = post("battle", moves=[{"cell": [0, 1], "value": value} for value in "10"])
    assert (battle["scores"], battle["to_play"], battle["rows"][0]) == ([-150, 10], 0, "10.0..")
    assert post("verify", rows=ALMOST) == {"wrong": 0, "empty": 1, "accepted": False}
    players = [{"name": "Ada", "seconds": None}, {"name": "Bo", "seconds": 100, "verified": True, "shields_spent": 1}]
    first, second = post("rank", players=players)["standings"]
    assert (first["name"], first["score"]["total"], first["wins_match"], second["score"]) == ("Bo", 480, True, None)
