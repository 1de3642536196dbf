"""Printable sheets and booklets: the paper, the order and the sections, and what is said of each puzzle."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import count, groupby, islice
from statistics import fmean
from typing import Literal, NamedTuple

from scanner.errors import OutputError, UsageError
from scanner.messages import tr, words
from scanner.output import fonts
from scanner.output.figure import require_scannable
from scanner.puzzle.rating import DIFFICULTIES, difficulty_name, hardest_technique
from scanner.record import Record

Answers = Literal["back", "none", "only"]
Order = Literal["effort", "size"]

PAPERS = {"a4": "210x297mm", "a5": "148x210mm", "letter": "8.5x11in"}
_POINTS = {"mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72}
_LENGTH, _UNIT = r"([0-9]{1,4}(?:[.,][0-9]{1,4})?)", "(mm|cm|in)"
_SHORTEST_MM, _LONGEST_MM = 80, 600
_ROOMY_CELL, _ANSWER_CELL = 19, 11  # points; 6.7 mm is enough for a pen
_SHORTEST_SECTION = 4  # among puzzles that nobody asked to have sorted


class Extras(NamedTuple):
    """A box of the laws, a line for name and date, and the puzzles' own numbers in place of 1, 2, 3.

    `labels` say what goes with each number. Puzzles that are `in_order` get sections however short these are.
    """

    reference: bool = False
    name_line: bool = False
    own_numbers: bool = False
    labels: Collection[str] = ("size", "difficulty", "technique", "copy", "caption")
    in_order: bool = False
    inner_margin: str | None = None
    first_page: int = 1


PLAIN = Extras()


def make_sheet(
    puzzles: Sequence[Record],
    *,
    per_page: int | None = None,
    paper: str = "a4",
    title: str | None = None,
    answers: Answers = "back",
    extras: Extras = PLAIN,
) -> bytes:
    """A PDF of numbered puzzles, with their answers at the back, left out, or alone.

    Without `per_page`, a page takes as many as leave room to write in the cells.
    """
    from scanner.output.pdf_canvas import LOCK, PdfCanvas
    from scanner.output.reference_box import ReferenceBox
    from scanner.output.sheet_pages import Pages, Panel

    size, inner_margin = measures(paper, extras.inner_margin)
    game = "Tango" if all(puzzle.clues.signs for puzzle in puzzles) else "Binairo"
    title = game if title is None else _one_line(title)
    numbered = list(zip(numbers_of(puzzles, keep_own=extras.own_numbers), puzzles, strict=True))
    questions = [
        Panel(puzzle.marks, puzzle.style or "digits", puzzle.hand, *_captions(number, puzzle, extras.labels))
        for number, puzzle in numbered
        if answers != "only"
    ]
    solutions = [
        Panel(puzzle.solution, puzzle.style or "digits", frozenset(), tr("Answer {number}", number=number))
        for number, puzzle in numbered
        if puzzle.solution and answers != "none"
    ]
    for panel in questions:
        require_scannable(panel.grid)
    if not questions and not solutions:
        raise OutputError("nothing-to-print", "There is nothing to print: no puzzle has a single answer.")
    with LOCK:
        canvas = PdfCanvas(size, title)
        pages = Pages(canvas, inner_margin, extras.first_page if questions else 1)
        if questions:
            pages.box = ReferenceBox(canvas, puzzles, pages.width) if extras.reference else None
            pages.name_line, waiting = extras.name_line, iter(questions)
            for name, length in _sections(puzzles, extras):
                panels = list(islice(waiting, length))
                pages.add(panels, per_page or pages.most_that_fit(panels, _ROOMY_CELL), title, name)
        if solutions:
            pages.box, pages.name_line = None, False
            most = pages.most_that_fit(solutions, _ANSWER_CELL, at_least=4)
            pages.add(solutions, most, tr("{title}: answers", title=title) if title else tr("Answers"))
        return canvas.finish()


def measures(paper: str, inner_margin: str | None) -> tuple[tuple[float, float], float | None]:
    """In points: the width and height of "a5" or "6x9in", and an inner margin such as "18mm"."""
    size = _in_points(f"{_LENGTH}[x×]{_LENGTH}{_UNIT}", PAPERS.get(paper, paper))
    if not size or not all(_SHORTEST_MM <= round(side / _POINTS["mm"]) <= _LONGEST_MM for side in size):
        raise UsageError(
            "sheet-paper",
            "There is no paper {paper!r}; give a4, a5, letter, or a width and height such as 130x200mm or 6x9in, "
            "each from {shortest} to {longest} mm.",
            paper=paper,
            shortest=_SHORTEST_MM,
            longest=_LONGEST_MM,
        )
    margin = _in_points(_LENGTH + _UNIT, inner_margin or "")
    if inner_margin is not None and not (margin and margin[0] <= size[0] / 3):
        raise UsageError(
            "sheet-margin",
            "The inner margin is {margin!r}; give a length such as 18mm or 0.75in, a third of the page at most.",
            margin=inner_margin,
        )
    return (size[0], size[1]), margin[0] if margin else None


def _in_points(pattern: str, text: str) -> list[float]:
    if not (found := re.fullmatch(pattern, text.replace(" ", ""))):
        return []
    *numbers, unit = found.groups()
    return [round(float(number.replace(",", ".")) * _POINTS[unit], 2) for number in numbers]


def order_of(puzzles: Sequence[Record], by: Order, labels: Collection[str]) -> list[int]:
    """Their places, the easiest or the smallest first and the unrated last. Within a size, a grade stays together."""
    efforts = [puzzle.effort or math.inf for puzzle in puzzles]
    if by == "effort":
        return sorted(range(len(puzzles)), key=efforts.__getitem__)
    groups = defaultdict(list)
    for place in order_of(puzzles, "effort", labels):
        groups[_size(puzzles[place]), _grade(puzzles[place], labels)].append(place)

    def rank(places: list[int]) -> tuple[float, ...]:
        clues = puzzles[places[0]].clues
        tier = fmean((*DIFFICULTIES, None).index(puzzles[place].difficulty) for place in places)
        return clues.height * clues.width, clues.height, tier, fmean(efforts[place] for place in places)

    return [place for places in sorted(groups.values(), key=rank) for place in places]


def _sections(puzzles: Sequence[Record], extras: Extras) -> list[tuple[str, int]]:
    """The name and length of each: by size and grade, or else by either, where that keeps like puzzles together."""
    sizes, grades = [_size(puzzle) for puzzle in puzzles], [_grade(puzzle, extras.labels) for puzzle in puzzles]
    for names in (list(map(_line, sizes, grades)), sizes, list(map(_line, grades))):
        runs = [(name, len(list(run))) for name, run in groupby(names)]
        are_long = extras.in_order or all(length >= _SHORTEST_SECTION for _, length in runs)
        if are_long and len(runs) == len(set(names)) > 1:
            return runs
    return [("", len(puzzles))]


def _size(puzzle: Record) -> str:
    return f"{puzzle.clues.height}×{puzzle.clues.width}"


def _grade(puzzle: Record, labels: Collection[str]) -> str:
    """The publisher's, where that is printed."""
    return ("grade" in labels and puzzle.grade) or words(difficulty_name(puzzle.difficulty or ""))


def _captions(number: int, puzzle: Record, labels: Collection[str]) -> tuple[str, str]:
    """The bold line and the small print. Which laws hold is always said, since the solver needs to know."""
    technique = hardest_technique(puzzle.difficulty, puzzle.clues)  # publishers mean different things by "hard"
    bold = {
        "size": _size(puzzle),
        "grade": puzzle.grade,
        "difficulty": words(difficulty_name(puzzle.difficulty or "")),
        "effort": tr("effort {effort}", effort=puzzle.effort) if puzzle.effort else None,
    }
    small = {
        "technique": technique and tr("Needs {technique}", technique=technique),
        "laws": tr("Lines may repeat")
        if puzzle.duplicates_allowed
        else tr("No two lines alike")
        if puzzle.clues.signs
        else None,
        "copy": puzzle.copy_of and tr("Copy of {original}", original=puzzle.copy_of),
        "caption": puzzle.caption,
    }
    label, note = ([text for name, text in texts.items() if name in (*labels, "laws")] for texts in (bold, small))
    return _line(number_label(number), *label), _line(*note)


def _line(*parts: str | None) -> str:
    return fonts.printable_part(_one_line(" · ".join(filter(None, parts)))) or ""


def _one_line(text: str) -> str:
    """Without control characters, but with the joiners that some scripts spell with."""
    parts = unicodedata.normalize("NFC", text).split()
    return "".join(c for c in " ".join(parts) if unicodedata.category(c) not in ("Cc", "Cf") or c in "\u200c\u200d")


def number_label(number: int) -> str:
    return tr("No. {number}", number=number)


def numbers_of(puzzles: Sequence[Record], *, keep_own: bool) -> list[int]:
    """From 1, or each puzzle's own; one that has none then gets a number that no other has."""
    own = [puzzle.number if keep_own else None for puzzle in puzzles]
    taken = set(own)
    free = (number for number in count(1) if number not in taken)
    return [next(free) if number is None else number for number in own]
