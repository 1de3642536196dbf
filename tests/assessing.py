from scanner.pipeline.assessment import assess
from scanner.puzzle.rules import USUAL
from scanner.transcript import Transcript


def assessed(grid, hand=(), rules=USUAL, **fields):
    return assess(Transcript.of(grid, hand, **fields), rules)
