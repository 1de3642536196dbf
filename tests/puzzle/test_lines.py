from itertools import product
from random import Random

import pytest

from scanner.puzzle.lines import complete, complete_unlike, pattern_count, simple_moves


def masks(text):
    return tuple(sum(1 << at for at, mark in enumerate(text) if mark == value) for value in "01")


def agreed(text, lines):
    fitting = [line for line in lines if all(mark in (".", cell) for mark, cell in zip(text, line, strict=True))]
    if not fitting:
        return None
    return masks([cells[0] if len(set(cells)) == 1 else "." for cells in zip(*fitting, strict=True)])


@pytest.mark.parametrize("length", range(1, 9))
def test_line_completion_is_exact_on_every_short_line(brute, length):
    for text in product("01.", repeat=length):
        assert complete(length, *masks(text)) == agreed(text, brute.lines(length)), text


def test_line_completion_is_exact_with_signs(brute):
    random = Random(0)
    for _ in range(2000):
        text = random.choices("01.", (1, 1, 8), k=random.randint(2, 9))
        walls = random.choices("01.", (1, 1, 4), k=len(text) - 1)  # 0 is =, and 1 is ×
        lines = [
            line
            for line in brute.lines(len(text))
            if all(wall in (".", "01"[line[at] != line[at + 1]]) for at, wall in enumerate(walls))
        ]
        assert complete(len(text), *masks(text), masks(walls)) == agreed(text, lines), (text, walls)


def test_the_duplication_trap_is_exact(brute):
    random = Random(0)
    for _ in range(500):
        lines = brute.lines(random.randint(4, 10))
        finished = random.sample(lines, random.randint(1, 6))
        text = [mark if random.random() < 0.6 else "." for mark in finished[0]]
        found = complete_unlike(len(text), *masks(text), [masks(line)[1] for line in finished])
        assert found == agreed(text, [line for line in lines if line not in finished])


@pytest.mark.parametrize(
    ("before", "after"),
    [("00......", "001....."), (".1.1....", ".101...."), ("0.0.10", "010110"), ("0....0", "0....0")],
)
def test_simple_moves(before, after):
    assert simple_moves(len(before), *masks(before)) == masks(after)


@pytest.mark.parametrize("text", ["000...", "00.11.", "0.0.00"])
def test_simple_moves_notice_a_broken_law(text):
    assert simple_moves(len(text), *masks(text)) is None


def test_pattern_counts(brute):
    assert [pattern_count(length) for length in (2, 4, 6, 8, 10, 5, 7)] == [2, 6, 14, 34, 84, 14, 36]
    assert all(pattern_count(length) == len(brute.lines(length)) for length in range(1, 13))
