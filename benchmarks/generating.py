"""How fast puzzles are made, and whether an independent SAT check finds just one solution to each.

python -m benchmarks.generating
"""

import sys
import time
from itertools import cycle, islice, product
from statistics import median

from benchmarks.independent import up_to_two_solutions
from scanner.puzzle import lines
from scanner.puzzle.generator import generate, generate_many
from scanner.puzzle.rating import DIFFICULTIES, rate
from scanner.puzzle.request import Size

_TARGET_SECONDS = {**{(14, level): 1 for level in DIFFICULTIES}, (16, "expert"): 3}
_SEEDS = 15
_SIZES: tuple[Size, ...] = ((4, 6), 6, 7, 8, (10, 8), 10, 11, 12, (6, 14), 14, (16, 12), 16, 18, (12, 20), 20)
_CHECKED = 200
_EFFORTS = ((100, 120), (180, 220), (250, 255), (300, 350), (450, 500))


def seconds_to_make(side: int, level: str, seed: int) -> float:
    lines.complete.cache_clear()
    start = time.process_time()
    generate(side, level, seed=seed)
    return time.process_time() - start


def main() -> None:
    for (side, level), target in _TARGET_SECONDS.items():
        times = [seconds_to_make(side, level, seed) for seed in range(_SEEDS)]
        print(f"{side}x{side} {level:6}  median {median(times):.2f} s (target {target} s), worst {max(times):.2f} s")

    for low, high in _EFFORTS:
        start = time.process_time()
        efforts = [rate(made.clues).effort or 0 for made in generate_many(100, 12, effort=(low, high), seed=1)]
        inside = sum(low <= effort <= high for effort in efforts)
        seconds = time.process_time() - start
        print(f"12x12 of effort {low}-{high}: {inside} of 100 inside, in {seconds:.0f} s (target 60 s)")

    confirmed = 0
    for seed, (size, level) in enumerate(islice(cycle(product(_SIZES, DIFFICULTIES)), _CHECKED)):
        puzzle = generate(size, level, seed=seed)
        confirmed += up_to_two_solutions(puzzle.clues.rows) == [puzzle.solution.rows]
    print(f"one solution, ours, by an independent SAT check: {confirmed} of {_CHECKED}")
    sys.exit(confirmed != _CHECKED)


if __name__ == "__main__":
    main()
