import hashlib
import re

import pytest

from benchmarks.independent import up_to_two_solutions
from scanner.errors import UsageError
from scanner.puzzle.generator import generate, generate_many
from scanner.puzzle.grid import Grid
from scanner.puzzle.laws import is_valid, repeats_a_line
from scanner.puzzle.rating import DIFFICULTIES, rate
from scanner.puzzle.rules import REPEATS
from scanner.puzzle.solver import solve
from scanner.puzzle.symmetry import SYMMETRIES, canonical


@pytest.mark.parametrize("level", DIFFICULTIES)
@pytest.mark.parametrize("size", [(4, 6), (6, 6), (7, 7), (14, 6), (8, 10), (14, 14)])
def test_an_independent_solver_finds_just_our_solution(size, level):
    puzzle = generate(size, level, seed=0)
    assert (puzzle.clues.height, puzzle.clues.width) == size
    assert up_to_two_solutions(puzzle.clues.rows) == [puzzle.solution.rows]
    assert rate(puzzle.clues).difficulty == puzzle.difficulty == level


def test_the_independent_solver_tells_none_from_several():
    assert up_to_two_solutions(["010.", "101.", "010.", "...."]) == []
    assert len(up_to_two_solutions(["...."] * 4)) == 2


def test_a_seed_gives_the_same_puzzles_for_ever():
    """Daily puzzles and shared seeds rest on this. If it fails, restore the old behaviour, not the digest."""
    puzzles = [generate(size, level, seed=2024) for size in (6, (9, 12)) for level in DIFFICULTIES]
    puzzles += generate(8, seed="words", blanks=40), generate(8, seed=-1, full=True)
    assert (
        hashlib.sha256(" ".join(str(puzzle.clues) for puzzle in puzzles).encode()).hexdigest()[:16]
        == "87c3180398015876"
    )


def test_seeds_differ_and_so_do_calls_without_one():
    assert generate(seed=1) != generate(seed=2)
    assert generate(seed=1) == generate(seed="1")
    assert generate() != generate()


def test_a_full_grid():
    puzzle = generate((20, 12), full=True, seed=1)
    assert is_valid(puzzle.clues)
    assert (puzzle.solution, puzzle.difficulty) == (puzzle.clues, None)


@pytest.mark.parametrize(("level", "blanks"), [(None, 1), (None, 78), ("medium", 30), ("hard", 10), ("expert", 60)])
def test_the_number_of_blanks_is_exact(level, blanks):
    puzzle = generate(10, level, blanks=blanks, seed=1)
    assert str(puzzle.clues).count(".") == blanks
    assert level in (None, rate(puzzle.clues).difficulty)
    assert up_to_two_solutions(puzzle.clues.rows) == [puzzle.solution.rows]


def test_a_batch_starts_with_the_shorter_one_and_repeats_nothing():
    batch = list(generate_many(60, 4, seed=3))
    assert batch[0] == generate(4, seed=3)
    assert len({canonical(puzzle.clues) for puzzle in batch}) == 60


def test_a_batch_that_runs_out_says_so(brute):
    classes = {canonical(grid) for grid in brute.solutions(Grid(["...."] * 4))}
    with pytest.raises(UsageError, match=f"after the first {len(classes)};"):
        list(generate_many(73, 4, full=True, seed=1))


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"size": 3}, "from 4 to 20"),
        ({"size": (10, 22)}, "from 4 to 20"),
        ({"size": "10"}, "must be a number"),
        ({"size": (4, 8)}, "only 6 patterns"),
        ({"difficulty": "fiendish"}, "easy, medium, hard, expert"),
        ({"blanks": -1}, "0 or more"),
        ({"blanks": 99}, "about 80 blanks"),
        ({"blanks": 0, "difficulty": "hard"}, "no difficulty"),
        ({"full": True, "blanks": 5}, "full grid"),
        ({"size": 4, "difficulty": "medium"}, "larger size"),
        ({"size": 4, "difficulty": "hard", "blanks": 1}, "more blanks"),
        ({"effort": (9, 3)}, "the lower first"),
        ({"effort": 50}, "two whole numbers"),
        ({"effort": (1, 50), "blanks": 9}, "cannot be combined"),
        ({"size": 4, "difficulty": "hard", "effort": (79, 79)}, "effort 79-79"),
        ({"difficulty": "hard", "allow_duplicates": True}, "cannot be hard"),
    ],
)
def test_an_impossible_request_is_refused_with_a_remedy(request_, cause):
    with pytest.raises(UsageError, match=cause):
        generate(**request_, seed=1)


def test_a_malformed_batch_is_refused_before_it_is_read():
    with pytest.raises(UsageError, match="at least one"):
        generate_many(0)


@pytest.mark.parametrize(
    ("level", "effort", "signs"),
    [(None, (20, 25), False), (None, (150, 150), False), ("expert", (200, 230), False), (None, (90, 110), True)],
)
def test_the_effort_is_as_ordered(level, effort, signs):
    for made in generate_many(4, 8, level, effort=effort, signs=signs, seed=1):
        assert rate(made.clues) == (level or made.difficulty, made.effort)
        assert effort[0] <= made.effort <= effort[1] and solve(made.clues).solution == made.solution


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_an_effort_out_of_reach_is_refused_with_a_range_whose_ends_can_be_had(level):
    with pytest.raises(UsageError, match="within about") as refusal:
        generate(6, level, effort=(900, 999), seed=1)
    least, most = map(int, re.findall(r"\d+", str(refusal.value))[-2:])
    assert generate(6, level, effort=(0, least + 5), seed=1).effort <= least + 5
    assert generate(6, level, effort=(most - 5, 999), seed=1).effort >= most - 5


def test_a_seed_carries_on_past_the_puzzles_that_are_excluded_in_any_symmetry():
    batch = list(generate_many(18, 6, seed=1))
    used = [symmetry.apply(made.clues) for symmetry, made in zip(SYMMETRIES, batch, strict=False)]
    assert list(generate_many(2, 6, seed=1, exclude=used)) == batch[16:]


def test_excluding_all_there_is_says_so(brute):
    with pytest.raises(UsageError, match="was excluded"):
        generate(4, full=True, seed=1, exclude=brute.solutions(Grid(["...."] * 4)))


@pytest.mark.parametrize("level", ["easy", "medium", "expert"])
def test_a_puzzle_without_law_3_has_one_solution_without_it(level):
    batch = list(generate_many(6, 6, level, allow_duplicates=True, seed=1))
    for made in batch:
        assert solve(made.clues, allow_duplicates=True).solution == made.solution and made.duplicates_allowed
        assert rate(made.clues, REPEATS).difficulty == level
    assert any(repeats_a_line(made.solution) for made in batch)
