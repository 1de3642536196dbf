"""Tango, held against an encoding that shares nothing with our solver."""

import hashlib
from random import Random

import pytest

from benchmarks.independent import up_to_two_solutions
from scanner import Grid, ScannerError, check, generate, hint, is_valid, solve
from scanner.puzzle import solver
from scanner.puzzle.generator import generate_many
from scanner.puzzle.grid import OTHER
from scanner.puzzle.hints import walk
from scanner.puzzle.laws import violations
from scanner.puzzle.rating import DIFFICULTIES, rate
from scanner.puzzle.signs import pairs_of
from scanner.puzzle.symmetry import SYMMETRIES, canonical, symmetry_between

TANGO = generate(signs=True, seed=1)


def independent(grid, law_3=False):
    return up_to_two_solutions(grid.rows, grid.signs, law_3=law_3)


def damaged(brute, random):
    """Some cells and some signs of a full grid, of which a sign or two may be wrong."""
    height, width = random.choice([(4, 4), (4, 6), (5, 4), (6, 6), (6, 6)])
    text = random.choice(brute.grids(height, width, True))
    full = Grid(text[at : at + width] for at in range(0, len(text), width))
    pairs = random.sample(pairs_of(height, width), random.randint(1, 14))
    wrong = pairs[: random.choice([0, 0, 0, 1, 2])]
    signs = [((a, b), "same" if (full[a] == full[b]) != ((a, b) in wrong) else "differ") for a, b in pairs]
    share = random.uniform(0, 0.4)
    return full.without(cell for cell in full.cells() if random.random() > share).with_signs(signs)


@pytest.mark.parametrize("dead_ends", [200, -1], ids=["search", "sat"])
def test_the_solver_and_its_diagnosis_agree_with_the_independent_encoding(brute, monkeypatch, dead_ends):
    if dead_ends < 0:
        monkeypatch.setattr(solver, "search", lambda *_: (_ for _ in ()).throw(solver.BudgetSpent))
    random, statuses = Random(dead_ends), set()
    for _ in range(60):
        grid, strict = damaged(brute, random), random.random() < 0.3
        outcome, expected = solve(grid, strict=strict, allow_duplicates=not strict), independent(grid, strict)
        statuses.add(outcome.status)
        assert outcome.status == ("contradictory", "solved", "ambiguous")[len(expected)]
        if outcome.solution:
            assert outcome.solution == Grid(expected[0], grid.signs) and is_valid(outcome.solution)
        if outcome.conflict:
            core = grid.without(set(grid.cells()) - set(outcome.conflict))
            assert not independent(core.with_signs(s for s in grid.signs if {*s.cells} <= {*outcome.conflict}), strict)
        for cell in random.sample(list(grid.cells()), 3) if outcome.open else ():
            either = all(independent(grid.replace({cell: value}), strict) for value in "01")
            assert (cell in outcome.open) == (either and grid[cell] == ".")
    assert len(statuses) == 3


def test_every_hint_is_forced_and_the_rating_is_the_highest_tier_used(brute):
    random, techniques = Random(5), set()
    for _ in range(120):
        grid = damaged(brute, random)
        if solutions := independent(grid):
            moves = list(walk(grid))
            techniques.update(move.technique for move in moves)
            for move in random.sample(moves, min(2, len(moves))):
                assert not independent(grid.replace({move.cell: OTHER[move.value]}))
            reached = grid.replace({move.cell: move.value for move in moves})
            tier = max(move.tier for move in moves) if moves and reached.is_full else None
            assert rate(grid).difficulty == (tier and DIFFICULTIES[tier - 1])
            assert not reached.is_full or [reached.rows] == solutions
    assert techniques >= {"Sign", "Equal pair", "Opposite pair", "Line completion", "Triplet avoidance corner"}


@pytest.mark.parametrize(
    ("row", "sign", "technique", "cell", "value"),
    [
        ("0.....", (0, "same"), "Sign", (0, 1), "0"),
        (".1....", (0, "differ"), "Sign", (0, 0), "0"),
        ("0.....", (1, "same"), "Equal pair", (0, 1), "1"),
        ("0....0", (2, "differ"), "Opposite pair", (0, 1), "1"),
    ],
)
def test_the_plain_uses_of_a_sign_are_tier_1(row, sign, technique, cell, value):
    grid = Grid([row, *["......"] * 5], [(((0, sign[0]), (0, sign[0] + 1)), sign[1])])
    move = next(walk(grid))
    assert (move.technique, move.cell, move.value, move.tier) == (technique, cell, value, 1)


def test_law_3_is_off_unless_it_is_asked_for_or_alone_leaves_one_solution():
    sign = [(((0, 0), (0, 1)), "differ")]
    repeating = Grid("0101 1010 0101 101.", sign)
    assert (solve(repeating).status, solve(repeating, strict=True).status) == ("solved", "contradictory")
    assert check(repeating).ok and not violations(repeating)
    either = Grid("0110 1001 01.. 10..", sign)
    assert (solve(either).solution.rows[2], solve(either).duplicates_allowed) == ("0101", False)
    assert solve(either, allow_duplicates=True).status == "ambiguous"


def test_a_broken_sign_is_named_unless_it_was_hard_to_read():
    (first, second), kind = next(sign for sign in TANGO.clues.signs if all(TANGO.clues[c] == "." for c in sign.cells))
    played = TANGO.clues.replace({first: TANGO.solution[first], second: OTHER[TANGO.solution[second]]})
    verdict = check(played, TANGO.clues.rows)
    assert verdict.mistakes == (second,) and ("sign", (first, second)) in [(v.law, v.cells) for v in verdict.violations]
    misread = {**dict(TANGO.clues.signs), (first, second): "same" if kind == "differ" else "differ"}
    verdict = check(TANGO.solution.with_signs(misread.items()), TANGO.clues.rows, doubtful=[first, second])
    assert not (verdict.ok or verdict.mistakes or verdict.violations) and set(verdict.unsure) <= {first, second}


def test_symmetries_move_the_signs_and_repeats_depend_on_them():
    made = generate((6, 8), "medium", signs=True, seed=2)
    for symmetry in SYMMETRIES:
        copy = symmetry.apply(made.clues)
        assert solve(copy).solution == symmetry.apply(made.solution) and rate(copy).difficulty == "medium"
        assert canonical(copy) == canonical(made.clues) and symmetry_between(made.clues, copy) == symmetry
    assert canonical(made.clues.with_signs(made.clues.signs[1:])) != canonical(made.clues)


@pytest.mark.parametrize(
    ("count", "size", "level"),
    [(60, None, None), (50, 6, "easy"), (50, 6, "medium"), (30, 6, "expert"), (5, (7, 4), "easy"), (5, 10, "expert")],
)
def test_generated_tangos_have_one_solution_that_hints_reach(count, size, level):
    for made in generate_many(count, size, level, seed=0, signs=True):
        assert len(made.clues.signs) >= 4 and independent(made.clues) == [made.solution.rows]
        assert made.difficulty == (level or made.difficulty) == rate(made.clues).difficulty
    assert hint(made.clues, all=True).ending == "That completes the grid."


def test_a_seed_gives_the_same_tangos_for_ever():
    puzzles = [generate(6, level, seed=2024, signs=True).clues for level in ("easy", "medium", "expert")]
    assert hashlib.sha256("\n".join(map(str, puzzles)).encode()).hexdigest()[:16] == "f3dedec4d9432b1a"


@pytest.mark.parametrize("asked", [{"difficulty": "hard"}, {"full": True}])
def test_a_tango_that_cannot_be_is_refused(asked):
    with pytest.raises(ScannerError, match="with signs"):
        generate(signs=True, **asked)


@pytest.mark.parametrize(
    "signs",
    [
        [(((0, 0), (1, 1)), "same")],
        [(((3, 3), (3, 4)), "same")],
        [(((0, 0), (0, 1)), "same"), (((0, 1), (0, 0)), "differ")],
        [{"cells": [[0, 0], [0, 1]], "kind": ["same"]}],
        [None],
        5,
    ],
)
def test_a_sign_that_fits_no_wall_is_refused(signs):
    with pytest.raises(ScannerError, match="sign"):
        Grid(["...."] * 4, signs)
