"""The number that a puzzle had where it was first printed."""

import re
from collections.abc import Sequence
from itertools import count

from scanner.record import Record

_NUMBER = r"([0-9]{1,6})(?!\w|[-/.:][0-9]|\s[×x]\s)"  # no size and no date
_PATTERNS = (  # the surest first
    rf"(?:\b(?:no|nr|n[°º]|number|nummer|numéro)\.?|[#№])\s*{_NUMBER}",
    rf"\b(?:puzzle|puzzel|rätsel|grille|binairo|binoxxo|binero|takuzu|tango)\s+{_NUMBER}",
    rf"(?:^|· ){_NUMBER}(?=$| ·|[.):])",
)


def own_number(puzzle: Record) -> int | None:
    """101 for the captions "No. 101 Level 2", "Puzzel 101" and "101"."""
    found = (re.search(pattern, puzzle.caption or "", re.IGNORECASE) for pattern in _PATTERNS)
    return next((int(match[1]) for match in found if match), None)


def numbers_of(puzzles: Sequence[Record], *, keep_own: bool) -> list[int]:
    """From 1, or each puzzle's own; one that has none then gets a number that no other has."""
    own = [own_number(puzzle) if keep_own else None for puzzle in puzzles]
    taken = set(own)
    free = (number for number in count(1) if number not in taken)
    return [next(free) if number is None else number for number in own]
