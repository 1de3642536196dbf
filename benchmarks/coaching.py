"""How well the coach does on published puzzles: finding the slip, reasons by counting, and the time for a hint.

    python -m benchmarks.coaching LABELS.jsonl [--games 500] [--every 1]

A simulated player makes some right moves, writes the wrong symbol once, and makes 20 more moves by the techniques,
each picked at random among the easiest. The slip is in the move that was due, or with `--anywhere` in any blank.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from scanner.puzzle import lines
from scanner.puzzle.board import Board
from scanner.puzzle.checking import check
from scanner.puzzle.grid import OTHER, Cell, Grid
from scanner.puzzle.hints import hint, walk
from scanner.puzzle.rules import Rules
from scanner.puzzle.symbols import symbols_of
from scanner.puzzle.techniques import lines_of, moves_in

_MOVES_AFTER = 20
Label = dict[str, Any]


def easiest_move(board: Board, rules: Rules, random: Random) -> tuple[Cell, str] | None:
    open_lines = [line for line in lines_of(board, rules) if line.blanks]
    random.shuffle(open_lines)
    return next(((move.cell, move.value) for move in moves_in(open_lines, symbols_of(None))), None)


def game(clues: Grid, solution: Grid, rules: Rules, random: Random, anywhere: bool = False) -> tuple[Grid, Cell]:
    """The grid as the player leaves it, and the slip."""
    board = Board(clues)

    def due() -> Cell:
        move = easiest_move(board, rules, random)
        return move[0] if move else random.choice(list(board.blanks()))

    for _ in range(random.randrange(max(1, len(list(board.blanks())) - _MOVES_AFTER))):
        cell = due()
        board.place(cell, solution[cell])
    slip = random.choice(list(board.blanks())) if anywhere else due()
    board.place(slip, OTHER[solution[slip]])
    for _ in range(_MOVES_AFTER):
        if move := easiest_move(board, rules, random):
            board.place(*move)
    return board.grid(), slip


def report_origins(labels: list[Label], games: int, anywhere: bool) -> None:
    hard, random, tally = [label for label in labels if "hard" in label["level"]], Random(1), Counter[str]()
    for label in random.choices(hard, k=games):
        clues, rules = Grid(label["rows"]), Rules.settled(label["duplicates_allowed"])
        grid, slip = game(clues, Grid(label["solution"]), rules, random, anywhere)
        verdict = check(grid, clues, strict=rules.strict, allow_duplicates=rules.allow_duplicates)
        is_first, is_flat = verdict.origins[0] == slip, any(told.id == "began" for told in verdict.details)
        spread = len(verdict.mistakes) > 1
        tally.update(first=int(is_first), three=int(slip in verdict.origins[:3]), spread=int(spread))
        tally.update(spread_first=int(spread and is_first), flat=int(is_flat), flat_first=int(is_flat and is_first))
    print(f"{games} games on {len(hard)} hard puzzles")
    print(f"  the slip is the first origin: {tally['first'] / games:.1%} (target 80%)")
    print(f"  among the first three: {tally['three'] / games:.1%} (target 95%)")
    print(f"  first, where it led to other wrong entries: {tally['spread_first']} of {tally['spread']}")
    print(f'  first, where it is told without "probably": {tally["flat_first"]} of {tally["flat"]}')


def report_hints(labels: list[Label]) -> None:
    counted, times = Counter[bool](), []
    for label in labels:
        clues = position = Grid(label["rows"])
        rules = Rules.settled(label["duplicates_allowed"])
        for number, move in enumerate(walk(clues, rules)):
            if move.tier == 2:
                counted[move.message.id == "hint-count"] += 1
            if (clues.height, clues.width) == (14, 14) and (move.tier == 4 or number % 40 == 0):
                lines.complete.cache_clear()
                start = time.process_time()
                hint(position, clues, strict=rules.strict, allow_duplicates=rules.allow_duplicates)
                times.append((1000 * (time.process_time() - start), move.tier))
            position = position.replace({move.cell: move.value})
    print(f"{len(labels)} puzzles, walked to the end")
    print(f"  line completions without a count: {counted[False]} of {counted.total()} (target under 2%)")
    for name, tiers in (("tiers 1 to 3", (1, 2, 3)), ("suppositions", (4,))):
        if taken := [ms for ms, tier in times if tier in tiers]:
            print(f"  {len(taken)} 14x14 hints, {name}: median {median(taken):.0f} ms, worst {max(taken):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("labels", type=Path, help='JSON Lines, each with "difficulty" and solved "puzzles"')
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--anywhere", action="store_true")
    parser.add_argument("--every", type=int, default=1, help="walk every Nth puzzle; 0 for none")
    arguments = parser.parse_args()
    records = map(json.loads, arguments.labels.read_text(encoding="utf-8").splitlines())
    labels = [
        {"level": record.get("difficulty") or "", **puzzle}
        for record in records
        for puzzle in record["puzzles"]
        if puzzle.get("solution")
    ]
    if arguments.games:
        report_origins(labels, arguments.games, arguments.anywhere)
    if arguments.every:
        report_hints(labels[:: arguments.every])


if __name__ == "__main__":
    main()
