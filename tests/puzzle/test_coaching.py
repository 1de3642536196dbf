import re
from dataclasses import asdict
from random import Random

import pytest

from benchmarks.coaching import game
from scanner import Grid, ScannerError, check, generate, hint, solve
from scanner.puzzle.laws import LineId
from scanner.puzzle.rules import Rules

CLUES = Grid(".1.0 ..0. .0.. 11.0")


def test_wrong_entries_are_grouped_under_the_slip():
    verdict = check("1100 ..0. .0.. 11.0", CLUES)
    assert verdict.mistakes == ((0, 0), (0, 2))
    assert verdict.origins == ((0, 0), (0, 2))
    assert verdict.details[:2] == (
        "It probably began at row 1, column 1. This one follows from it: row 1, column 3.",
        "Row 1, column 1 cannot be a 1: it leads to a dead end in row 4.",
    )


def test_a_right_grid_and_one_without_known_clues_have_no_origins():
    assert check(CLUES, CLUES).origins == check("1110 ..0. .0.. 11.0").origins == ()


@pytest.mark.parametrize("signs", [False, True])
def test_the_slip_is_found_in_played_games_and_no_empty_cell_is_named(signs):
    random, found, worded = Random(2), 0, set()
    for seed in range(20):
        puzzle = generate(8, "medium", seed=seed % 4, signs=signs)
        grid, slip = game(puzzle.clues, puzzle.solution, Rules.settled(signs), random)
        verdict = check(grid, puzzle.clues)
        assert sorted(cell for each in verdict.slips for cell in (each.cell, *each.followers)) == [*verdict.mistakes]
        assert slip in verdict.origins
        found += verdict.origins[0] == slip
        worded |= {detail.id for detail in verdict.details}
        assert verdict.origins[0] == slip or "It began" not in str(verdict)
        named = re.findall(r"R(\d+)C(\d+)", str(verdict)) + re.findall(r"ow (\d+), column (\d+)", str(verdict))
        assert all(grid[int(row) - 1, int(column) - 1] != "." for row, column in named)
    assert found >= 14
    assert worded >= {"probably-began", "began" if signs else "slip-triplet"}


def test_a_step_holds_nothing_of_the_later_ones():
    (where,), (how,), (what,) = (hint(CLUES, step=step).hints for step in ("where", "how", "what"))
    assert where.line == how.line == what.line == LineId("row", 3)
    assert {key for key, value in asdict(where).items() if value} == {"line", "message"}
    assert str(hint(CLUES, step="where")) == "Look at row 4."
    assert (how.technique, how.cell, how.value, how.because) == (what.technique, None, None, ())
    assert re.findall(r"\d", str(hint(CLUES, step="how"))) == ["4"]


@pytest.mark.parametrize("asked", [{"step": "why"}, {"step": "where", "all": True}])
def test_a_step_that_cannot_be_given_is_refused(asked):
    with pytest.raises(ScannerError, match="step"):
        hint(CLUES, **asked)


def test_among_equally_easy_moves_the_one_by_the_last_comes_first_and_then_the_fullest_line():
    grid = "00.... ...... ...... ...... ...... 11.0.."
    assert hint(grid).hints[0].cell == (5, 2)
    assert hint(grid, last=(0, 1)).hints[0].cell == (0, 2)


@pytest.mark.parametrize("name", ["quota-completion", "Line completion", "duplication-trap", "sign"])
def test_a_puzzle_for_practice_needs_its_technique_at_once_and_often(name):
    puzzle = generate(8, technique=name, seed=1)
    uses = [move.technique.lower() == name.lower().replace("-", " ") for move in hint(puzzle.clues, all=True).hints]
    assert uses[0] and sum(uses) >= 3 and len(uses) > 24
    assert solve(puzzle.clues).solution == puzzle.solution


@pytest.mark.parametrize("asked", [{"technique": "guessing"}, {"technique": "sign", "difficulty": "expert"}])
def test_practice_that_cannot_be_made_is_refused(asked):
    with pytest.raises(ScannerError, match="technique"):
        generate(**asked)
