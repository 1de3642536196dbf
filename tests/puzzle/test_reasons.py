"""Each hint's English is read back and held against the grid, with none of the explainer's logic."""

import re
from collections import Counter
from functools import cache
from itertools import product

import pytest

from scanner.puzzle.generator import generate
from scanner.puzzle.hints import walk

NUMBERS = ["no", "one", "two", "three", "four", "five", "six"]
FLIP = {"0": "1", "1": "0"}


def line_of(grid, side, index):
    return [cell for cell in grid.cells() if cell[side == "column"] == index]


@cache
def legal_lines(length):
    texts = map("".join, product("01", repeat=length))
    return [t for t in texts if "000" not in t and "111" not in t and abs(t.count("0") - t.count("1")) < 2]


def keeps_signs(grid, marks):
    joined = (sign for sign in grid.signs if marks.keys() >= {*sign.cells})
    return all((marks[a] == marks[b]) == (kind == "same") for (a, b), kind in joined)


def ways(grid, marks, side, index, law_3):
    """Every way to finish a line that holds these marks."""
    cells = line_of(grid, side, index)
    others = (line_of(grid, side, at) for at in range(grid.height if side == "row" else grid.width) if at != index)
    taken = {"".join(marks.get(cell, ".") for cell in other) for other in others} if law_3 else ()
    pattern = re.compile("".join(marks.get(cell, ".") for cell in cells))
    fitting = (text for text in legal_lines(len(cells)) if pattern.match(text) and text not in taken)
    return [text for text in fitting if keeps_signs(grid, dict(zip(cells, text, strict=True)))]


def is_stuck(grid, marks, cell, law_3):
    return not all(ways(grid, marks, side, at, law_3) for side, at in zip(("row", "column"), cell, strict=True))


def check_count(grid, move, cells):
    wrong = FLIP[move.value]
    room = NUMBERS.index(re.search(rf"has room for (\w+) more {wrong}", move.message)[1])
    assert room == (len(cells) + 1) // 2 - [grid[cell] for cell in cells].count(wrong)
    ends = [[int(n) - 1 for n in found] for found in re.findall(r"R(\d+)C(\d+)–R(\d+)C(\d+)", move.message)]
    stretches = [tuple(cells[cells.index((a, b)) : cells.index((c, d)) + 1]) for a, b, c, d in ends]
    assert sorted(stretches) == sorted(move.stretches)
    for stretch in stretches:
        assert wrong not in [grid[cell] for cell in stretch]
        assert len(stretch) == 3 or (stretch, "differ") in grid.signs
    taking = {move.cell}
    if "joined by =" in move.message:
        taking |= {cell for pair, kind in grid.signs if kind == "same" and move.cell in pair for cell in pair} & {
            *cells
        }
    blanks = [cell for group in (*stretches, taking) for cell in group if grid[cell] == "."]
    assert len(blanks) == len(set(blanks))
    assert len(stretches) + len(taking) == room + 1


def check_supposition(grid, move):
    marks, law_3 = grid.marks() | {move.cell: FLIP[move.value]}, not grid.signs
    for step in move.steps:
        assert step.cell not in marks
        assert is_stuck(grid, marks | {step.cell: FLIP[step.value]}, step.cell, step.technique == "Duplication trap")
        marks[step.cell] = step.value
    told = re.findall(r"R(\d+)C(\d+) is a (\d)", move.message)
    assert [((int(r) - 1, int(c) - 1), value) for r, c, value in told] == [(s.cell, s.value) for s in move.steps]
    at_fault = {cell: marks[cell] for cell in move.broken}
    if named := re.search(r"But now (row|column) (\d+)", move.message):
        assert not ways(grid, at_fault, named[1], int(named[2]) - 1, law_3)
    else:
        assert not keeps_signs(grid, at_fault)


def check_reason(grid, move):
    message, wrong, side, index = move.message, FLIP[move.value], move.line.side, move.line.index
    cells = line_of(grid, side, index)
    assert move.cell in cells and grid[move.cell] == "."
    assert f"row {move.cell[0] + 1}, column {move.cell[1] + 1}" in message.lower()
    assert message.endswith(f"is a {move.value}.")
    if move.steps:
        return check_supposition(grid, move)
    cited = {cell: grid[cell] for cell in move.because}
    assert "." not in cited.values()
    assert not ways(grid, cited | {move.cell: wrong}, side, index, move.technique == "Duplication trap")
    text = "".join("?" if cell == move.cell else grid[cell] for cell in cells)
    if f"between two {wrong}s in the same {side}" in message:
        assert f"{wrong}?{wrong}" in text
    elif f"next to two {wrong}s in the same {side}" in message:
        assert f"{wrong * 2}?" in text or f"?{wrong * 2}" in text
    elif move.technique == "Quota completion":
        assert f"{side} {index + 1} already has {NUMBERS[text.count(wrong)]} {wrong}" in message.lower()
    elif message.id == "hint-count":
        check_count(grid, move, cells)
    else:
        assert move.technique != "Doublet sandwich"


@pytest.mark.parametrize("signs", [False, True])
def test_every_stated_reason_is_true_and_forces_its_cell(signs):
    seen = Counter()
    for size, level, seed in product((6, (7, 8), 10)[: 3 - signs], ("medium", "hard", "expert")[:: 1 + signs], (1, 2)):
        grid = generate(size, level, seed=seed, signs=signs).clues
        for move in walk(grid):
            check_reason(grid, move)
            seen.update(sentence.id for sentence in move.message.sentences)
            grid = grid.replace({move.cell: move.value})
        assert grid.is_full
    assert seen.keys() >= {"count-stretches", "hint-chain", "count-too-few" if signs else "hint-duplication"}
    assert seen["hint-line"] + seen["hint-line-signs"] <= seen["hint-count"] * signs / 4
