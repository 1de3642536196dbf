"""How each grid of a pile stands, and each sheet and each puzzle. The table, the overview and the page show these."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import mode
from typing import Literal

from scanner.digitise.items import troubles_of, troubles_with
from scanner.marking.voting import Copy, copies_among, voted
from scanner.messages import say, tr
from scanner.model import Puzzle, Report, page_label
from scanner.output.answer import Answer, Mode
from scanner.pipeline.assessment import assess
from scanner.pipeline.scanning import is_printed_answer
from scanner.puzzle.doubts import cells_of, doubts_at
from scanner.puzzle.grid import BLANK, Cell, cell_names
from scanner.puzzle.rules import USUAL, Rules
from scanner.puzzle.symmetry import Symmetry
from scanner.puzzle.verdict import Verdict

# `unsure` looks wrong and may be misread. In `unwritten` no handwriting was found, which is also true of a screenshot.
State = Literal["finished", "wrong", "unsure", "started", "untouched", "unwritten"]


@dataclass(frozen=True, eq=False)
class Result:
    """One grid. `exercise` numbers the puzzle that it is a copy of, and `turn` lays it as most copies lie."""

    answer: Answer
    exercise: int
    turn: Symmetry

    @property
    def puzzle(self) -> Puzzle:
        return self.answer.puzzle

    @property
    def verdict(self) -> Verdict:
        assert self.answer.verdict, "a class is checked, never solved"
        return self.answer.verdict

    @property
    def names_cells(self) -> bool:
        return self.answer.mode != "count"

    @property
    def filled(self) -> int | None:
        """None where the pupil's marks cannot be told from the clues."""
        return len(self.puzzle.entries) if self.puzzle.clues_known else None

    @property
    def empty(self) -> int:
        grid = self.puzzle.grid
        return sum(grid[cell] == BLANK and cell not in self.puzzle.hidden for cell in grid.cells())

    @property
    def wrong(self) -> tuple[Cell, ...]:
        return self.verdict.mistakes or self.verdict.removals

    @property
    def unsure(self) -> tuple[Cell, ...]:
        return tuple(sorted({cell for doubt in self.puzzle.doubts for cell in doubt.cells}))

    @property
    def state(self) -> State:
        if self.verdict.finished:
            return "finished"
        if self.wrong:
            return "wrong"
        if not self.verdict.ok or self.puzzle.grid.is_full:
            return "unsure"
        return "unwritten" if self.filled is None else "started" if self.filled else "untouched"

    @cached_property
    def doubts(self) -> tuple[str, ...]:
        """Every reason not to take this result on trust."""
        doubts = () if self.is_certain else troubles_with(self.puzzle, "marks")
        return doubts if self.names_cells or not doubts else (say("trouble-reading", "the reading is not certain"),)

    @property
    def is_certain(self) -> bool:
        return self.answer.certain

    @property
    def summary(self) -> str:
        """A few words, which end in a question mark where there is any doubt."""
        wrong, empty = len(self.wrong), self.empty
        is_wrong = (
            tr("{wrong} wrong, {empty} empty", wrong=wrong, empty=empty) if empty else tr("{wrong} wrong", wrong=wrong)
        )
        text = {
            "finished": tr("finished"),
            "wrong": is_wrong,
            "unsure": tr("full, none wrong") if self.verdict.ok else tr("may be wrong"),
            "started": tr("{empty} empty", empty=empty),
            "untouched": tr("untouched"),
            "unwritten": tr("no handwriting"),
        }[self.state]
        return text if self.is_certain else tr("{result}?", result=text)


@dataclass(frozen=True, eq=False)
class Sheet:
    """One page of the input at `place` in the pile. `troubles` say what of it could not be marked.

    A picture that came before has no results again, and `same_as` names the sheet that has them.
    """

    place: int
    source: str
    name: str
    page: int | None
    results: tuple[Result, ...] = ()
    troubles: tuple[str, ...] = ()
    same_as: str | None = None

    @property
    def remarks(self) -> list[str]:
        doubts = (
            troubles_of(tr("Puzzle {number}", number=each.exercise), each.doubts)
            for each in self.results
            if each.doubts
        )
        return [*doubts, *self.troubles]

    @property
    def is_certain(self) -> bool:
        return not self.troubles and all(result.is_certain for result in self.results)


@dataclass(frozen=True)
class Exercise:
    """One puzzle and its copies, of which the first is the best read."""

    number: int
    results: tuple[Result, ...]

    @property
    def puzzle(self) -> Puzzle:
        return self.results[0].puzzle

    @property
    def is_shared(self) -> bool:
        return len(self.results) > 1

    @property
    def caption(self) -> str | None:
        return next((result.puzzle.caption for result in self.results if result.puzzle.caption), None)

    @property
    def mistakes(self) -> Counter[Cell]:
        """How many pupils have each cell wrong for certain, by its place in the first copy."""
        return Counter(
            result.turn.move(cell, result.puzzle.height, result.puzzle.width)
            for result in self.results
            for cell in (
                result.verdict.mistakes if result.names_cells and not cells_of(result.puzzle.doubts, "unlike") else ()
            )
        )

    @property
    def summary(self) -> str:
        states = Counter(result.state for result in self.results)
        counts = {
            "finished": tr("{count} finished", count=states["finished"]),
            "wrong": tr("{count} with mistakes", count=states["wrong"]),
            "started": tr("{count} unfinished", count=states["started"]),
            "untouched": tr("{count} untouched", count=states["untouched"]),
            "unwritten": tr("{count} without handwriting", count=states["unwritten"]),
            "unsure": tr("{count} not certain", count=states["unsure"]),
        }
        told = [text for state, text in counts.items() if state in states]
        return tr("Of {total}: {counts:comma}.", total=len(self.results), counts=told)

    @property
    def line(self) -> str:
        return " ".join(filter(None, (tr("Puzzle {number}", number=self.number) + ".", self.summary, self.hardest)))

    @property
    def hardest(self) -> str | None:
        """The cells that most pupils have wrong, where several share a mistake."""
        shared = [(cell, count) for cell, count in sorted(self.mistakes.items()) if count > 1]
        worst = sorted(shared, key=lambda pair: -pair[1])[:3]
        cells = [f"{cell_names([cell])} ({count})" for cell, count in worst]
        return tr("Most often wrong: {cells:comma}.", cells=cells) if worst else None


@dataclass(frozen=True)
class Marking:
    """`results` holds those of each report's puzzles, but for printed answers and pictures that came before."""

    results: list[tuple[Result, ...]]
    sheets: list[Sheet]
    exercises: list[Exercise]


def mark(
    reports: Sequence[Report],
    rules: Rules = USUAL,
    how: Mode = "check",
    names: Mapping[tuple[int, int | None], str] | None = None,
) -> Marking:
    """Check every grid of the reports. `names` are those that the user gave sheets, by their place and page."""
    grids = [list(_with_known_clues(report.puzzles, rules)) for report in reports]
    clues = {puzzle.clues for of_one in grids for puzzle in of_one}
    sheets: list[Sheet] = []
    firsts: dict[str, Sheet] = {}
    pile: list[Puzzle] = []
    spans = []
    for place, report in enumerate(reports):
        for sheet in _sheets(place, report, names or {}):
            on_page = [puzzle for puzzle in grids[place] if puzzle.page == sheet.page]
            on_it = [puzzle for puzzle in on_page if not is_printed_answer(puzzle, clues)]
            if on_page and not on_it:
                continue
            first = firsts.setdefault(seen, sheet) if on_it and (seen := on_it[0].fingerprint) else sheet
            if first is not sheet:
                again = say("same-picture", "It is the same picture as {name}, and counts once.", name=first.name)
                sheet, on_it = replace(sheet, troubles=(again,), same_as=first.name), []
            sheets.append(sheet)
            spans.append(range(len(pile), len(pile) + len(on_it)))
            pile += on_it
    placed, exercises = _checked(list(voted(pile, rules)), how)
    results: list[tuple[Result, ...]] = [()] * len(reports)
    for at, (sheet, span) in enumerate(zip(sheets, spans, strict=True)):
        on_sheet = tuple(placed[place] for place in span)
        results[sheet.place] += on_sheet
        sheets[at] = replace(sheet, results=tuple(sorted(on_sheet, key=lambda result: result.exercise)))
    usual = {each.number for each in exercises if len(each.results) > max(1, sum(map(bool, spans)) / 2)}
    return Marking(results, [_with_gaps_told(sheet, usual) for sheet in sheets], exercises)


def _checked(pile: Sequence[Puzzle], how: Mode) -> tuple[dict[int, Result], list[Exercise]]:
    """The result of each grid by its place in the pile, and the same by puzzle."""
    placed, exercises = {}, []
    for number, copies in enumerate(_in_printed_order(copies_among(pile), pile), 1):
        for place, turn, unlike in copies:
            puzzle = pile[place]
            if unlike:
                puzzle = assess(puzzle.amended(doubts=[*puzzle.doubts, *doubts_at(unlike=unlike)]), puzzle.rules)
            placed[place] = Result(Answer.of(puzzle, how), number, turn)
        exercises.append(Exercise(number, tuple(placed[copy.place] for copy in copies)))
    return placed, exercises


def _with_known_clues(puzzles: Sequence[Puzzle], rules: Rules) -> Iterator[Puzzle]:
    """Where handwriting shows in one grid of an input, a grid without any holds nothing but clues."""
    is_started = any(puzzle.entries for puzzle in puzzles)
    for puzzle in puzzles:
        is_untouched = is_started and puzzle.mesh and not (puzzle.clues_known or puzzle.copied or puzzle.grid.is_full)
        yield assess(puzzle.amended(clues_known=True), rules) if is_untouched else puzzle


def _in_printed_order(groups: list[list[Copy]], pile: Sequence[Puzzle]) -> list[list[Copy]]:
    """By the place that most sheets give each puzzle, since some lie upside down. Those seen only once follow."""

    def order(copies: list[Copy]) -> tuple[bool, int, int]:
        places = sorted(copy.place for copy in copies)
        return len(places) == 1, mode(pile[place].number for place in places) if len(places) > 1 else 0, places[0]

    return sorted(groups, key=order)


def _sheets(place: int, report: Report, names: Mapping[tuple[int, int | None], str]) -> Iterator[Sheet]:
    """One for each page, read or not, and as yet without results."""
    troubles: dict[int | None, list[str]] = {puzzle.page: [] for puzzle in report.puzzles}
    for grid in report.skipped:
        if grid.page in troubles and grid.may_be_binairo:
            size = dict(height=grid.height, width=grid.width)
            skipped = say(
                "grid-skipped", "A grid of {height}x{width} was skipped. {reason}", reason=grid.reason, **size
            )
            troubles[grid.page].append(skipped)
    for unread in report.unread:
        troubles.setdefault(unread.page, []).append(unread.reason)
    if report.error and not report.unread:
        troubles.setdefault(next(iter(troubles)) if len(troubles) == 1 else None, []).append(report.error.message)
    has_pages = any(page and page > 1 for page in troubles)
    for page in sorted(troubles, key=lambda page: page or 0):
        name = names.get((place, page))
        shown = name or (page_label(report.source, page) if has_pages and page else report.source)
        yield Sheet(place, name or report.source, shown, page, troubles=tuple(troubles[page]))


def _with_gaps_told(sheet: Sheet, usual: set[int]) -> Sheet:
    """A puzzle that most sheets have, and this one lacks beside others that they have, may be out of the picture."""
    present = {result.exercise for result in sheet.results}
    gaps = [
        say("puzzle-missing", "Puzzle {number} was not found on this sheet.", number=number)
        for number in sorted(usual - present)
        if usual & present
    ]
    return replace(sheet, troubles=(*sheet.troubles, *gaps))
