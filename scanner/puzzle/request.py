"""What is asked of the generator, refused at once where it cannot be met."""

from dataclasses import dataclass

from scanner.errors import UsageError
from scanner.messages import Message, noun, say_n
from scanner.puzzle.lines import has_room_for_law_3, pattern_count
from scanner.puzzle.moves import TECHNIQUES
from scanner.puzzle.practice import NEEDS_SIGNS, technique_named
from scanner.puzzle.rating import DIFFICULTIES, difficulty_name
from scanner.puzzle.rules import Rules

SMALLEST_SIDE, LARGEST_SIDE = 4, 20
Size = int | tuple[int, int]
_MOST_BLANK = 0.85  # carving stops near 0.8 at every size


@dataclass(frozen=True)
class Request:
    height: int
    width: int
    tier: int | None
    blanks: int | None
    signs: bool
    technique: str | None
    effort: tuple[int, int] | None
    rules: Rules

    @property
    def name(self) -> Message:
        size = f"{self.height}x{self.width}"
        if self.blanks == 0:
            return noun("asked-grid", "{size} grid", size=size)
        if self.tier:
            level = difficulty_name(DIFFICULTIES[self.tier - 1])
            puzzle = noun("asked-rated", "{difficulty} {size} puzzle", difficulty=level, size=size)
        else:
            puzzle = noun("asked-puzzle", "{size} puzzle", size=size)
        if self.blanks is None:
            return puzzle
        return say_n("asked-blanks", "{puzzle} with {n} blank", "{puzzle} with {n} blanks", self.blanks, puzzle=puzzle)

    @property
    def cells(self) -> int:
        return self.height * self.width

    def refuse_if_impossible(self) -> None:
        short, long = sorted((self.height, self.width))
        if self.signs and self.tier == 3:
            raise UsageError(
                "signs-never-hard",
                "A puzzle with signs cannot be hard: that level needs the law against equal lines. "
                "Ask for an easy, medium or expert one.",
            )
        if self.rules.allow_duplicates and self.tier == 3:
            raise UsageError(
                "duplicates-never-hard",
                "A puzzle that may repeat lines cannot be hard: that level needs the law against equal lines. "
                "Ask for an easy, medium or expert one.",
            )
        if self.signs and self.blanks == 0:
            raise UsageError(
                "signs-need-blanks", "A puzzle with signs needs blanks; ask for an easy, medium or expert one."
            )
        if not self.rules.allow_duplicates and not has_room_for_law_3(self.height, self.width):
            raise UsageError(
                "too-few-patterns",
                "Lines of {short} cells have only {patterns} patterns, so {long} of them cannot all differ; "
                "choose a shape nearer to a square.",
                short=short,
                patterns=pattern_count(short),
                long=long,
            )
        if self.blanks is not None and not (isinstance(self.blanks, int) and self.blanks >= 0):
            raise UsageError(
                "blanks-number",
                "The number of blanks is {blanks!r}; give a whole number, 0 or more.",
                blanks=self.blanks,
            )
        if self.blanks and self.blanks > (self.cells - 1 if self.signs else _MOST_BLANK * self.cells):
            raise UsageError(
                "too-many-blanks",
                "No {request} can be made; about {most} blanks are the most that leave one solution.",
                request=self.name,
                most=self.cells * 4 // 5,
            )
        if self.blanks == 0 and self.tier:
            raise UsageError(
                "full-with-difficulty", "A grid with no blanks has no difficulty; leave one of the two out."
            )


def request_for(
    size: Size | None,
    difficulty: str | None,
    *,
    blanks: int | None = None,
    full: bool = False,
    signs: bool = False,
    technique: str | None = None,
    effort: tuple[int, int] | None = None,
    allow_duplicates: bool = False,
) -> Request:
    if effort is not None:
        if full or blanks is not None or technique is not None:
            raise UsageError(
                "effort-with-options",
                "An effort cannot be combined with a number of blanks, a technique or a full grid; ask for only one.",
            )
        match effort:
            case [int(low), int(high)] if 0 <= low <= high:
                effort = low, high
            case _:
                raise UsageError(
                    "effort-range",
                    "The effort is {effort}; give two whole numbers, the lower first.",
                    effort=repr(effort),
                )
    if technique is not None:
        technique = technique_named(technique)
        level = DIFFICULTIES[TECHNIQUES[technique].tier - 1]
        if full or blanks is not None or difficulty not in (None, level):
            raise UsageError(
                "technique-with-options",
                "The technique sets the difficulty and the blanks; leave those out, or the technique.",
            )
        difficulty, signs = level, signs or technique in NEEDS_SIGNS
    height, width = _shape((6 if signs else 10) if size is None else size)
    if full and (difficulty or blanks):
        raise UsageError(
            "full-with-options",
            "A full grid has no blanks and no difficulty; leave those out, or do not ask for a full grid.",
        )
    rules = Rules.settled(bool(signs or allow_duplicates))
    request = Request(height, width, _tier(difficulty), 0 if full else blanks, signs, technique, effort, rules)
    request.refuse_if_impossible()
    return request


def _shape(size: Size) -> tuple[int, int]:
    sides = tuple(size) if isinstance(size, tuple | list) else (size, size)
    if len(sides) != 2 or not all(isinstance(side, int) and SMALLEST_SIDE <= side <= LARGEST_SIDE for side in sides):
        shown = "x".join(map(repr, sides))
        raise UsageError(
            "generate-size",
            "The size is {shown}; each side must be a number from {smallest_side} to {largest_side}.",
            shown=shown,
            smallest_side=SMALLEST_SIDE,
            largest_side=LARGEST_SIDE,
        )
    return sides[0], sides[1]


def _tier(difficulty: str | None) -> int | None:
    if difficulty is not None and difficulty not in DIFFICULTIES:
        raise UsageError(
            "difficulty-unknown",
            "There is no difficulty {difficulty!r}; choose from {choices:comma}.",
            difficulty=difficulty,
            choices=tuple(DIFFICULTIES),
        )
    return DIFFICULTIES.index(difficulty) + 1 if difficulty else None
