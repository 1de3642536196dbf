"""The sentences for a solve, a check and a hint, each with the cells that it is about. The verdict comes first."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from scanner.geometry import SIDE_NAMES
from scanner.messages import Message, joined, listed, noun, say, say_n
from scanner.model import Puzzle
from scanner.puzzle.checking import check
from scanner.puzzle.doubts import Doubt, Kind, cells_of
from scanner.puzzle.grid import BLANK, Cell, Grid, cell_name, cell_words, cells_in_words
from scanner.puzzle.hints import Advice
from scanner.puzzle.laws import repeats_a_line, violations
from scanner.puzzle.rating import difficulty_name, hardest_technique
from scanner.puzzle.rules import Rules
from scanner.puzzle.signs import SIGN_CHARACTERS
from scanner.puzzle.verdict import CELLS_WORTH_NAMING, TOO_MANY_LINES, USE_ALLOW_DUPLICATES, Note, Verdict

_COPIED = {
    "one-pen": say("copied-one-pen", "All its marks count as clues."),
    "two-pens": say("copied-two-pens", "The marks of one pen count as clues, and those of the other as entries."),
    "pens-unclear": say(
        "copied-pens-unclear",
        "Which of its two pens wrote the clues is unclear, so all marks count as clues, even wrong ones.",
    ),
}
# By whether the rows are odd in number, and whether the shorter side is.
_SLIPS = {
    (1, 1): say("row-missing", "Is one row missing?"),
    (1, 0): say("row-extra", "Is one row too many?"),
    (0, 1): say("column-missing", "Is one column missing?"),
    (0, 0): say("column-extra", "Is one column too many?"),
}
# By whether the puzzle was read from a picture.
_MAY_GO_UNNOTICED = {
    True: say(
        "unnoticed-read", "The clues allow several solutions, or one was missed, so a wrong entry may go unnoticed."
    ),
    False: say("unnoticed", "The clues allow several solutions, so a wrong entry may go unnoticed."),
}
_REPEATS = {
    True: say(
        "repeats-read", "The solution repeats a line: either this puzzle allows repeated lines or a clue was misread."
    ),
    False: say(
        "repeats-typed", "The solution repeats a line: either this puzzle allows repeated lines or a clue was mistyped."
    ),
}
_OTHERS_REPEAT = {
    True: say(
        "others-repeat-read",
        "Every other solution repeats a line: either this puzzle forbids that or a clue or a sign was missed.",
    ),
    False: say(
        "others-repeat-typed",
        "Every other solution repeats a line: either this puzzle forbids that or a clue or a sign was left out.",
    ),
}
# By whether the puzzle has signs, and whether it is ambiguous.
_COMPARE = {
    (False, True): say("clue-missed", "A clue may have been missed: compare the grid as read with the picture."),
    (False, False): say("clue-misread", "A clue may have been misread: compare the grid as read with the picture."),
    (True, True): say(
        "sign-missed", "A clue or a sign may have been missed: compare the grid as read with the picture."
    ),
    (True, False): say(
        "sign-misread", "A clue or a sign may have been misread: compare the grid as read with the picture."
    ),
}


def verdict_on(puzzle: Puzzle) -> Verdict:
    """How the player's grid stands, with no accusation that rests on a cell that may be misread."""
    return check(
        puzzle.grid,
        puzzle.clues if puzzle.clues_known else None,
        strict=not puzzle.duplicates_allowed,
        allow_duplicates=puzzle.duplicates_allowed and not puzzle.duplicates_assumed,
        style=puzzle.symbols,
        doubts=puzzle.doubts,
    )


def solve_notes(puzzle: Puzzle) -> tuple[Note, ...]:
    """What the clues come to, what to distrust, and which entries are wrong."""
    return (
        Note("verdict", joined(*_size_in_doubt(puzzle), _solve_verdict(puzzle))),
        *_remarks(_repeated_lines(puzzle)),
        *_questions(puzzle, puzzle.deciding),
        *_remarks(_how_it_was_read(puzzle)),
        *_why_unsolved(puzzle),
        *_wrong_entries(puzzle),
        *_remarks(_rating(puzzle)),
        *_aside(puzzle, puzzle.deciding),
    )


def check_notes(puzzle: Puzzle, verdict: Verdict) -> tuple[Note, ...]:
    """How much is wrong, then where, then how far along the player is. None gives the value of an empty cell."""
    return (
        Note("verdict", _summary(puzzle, verdict)),
        *_faults(puzzle, verdict, puzzle.doubts),
        *([Note("progress", _progress(puzzle, verdict.progress))] if verdict.progress else []),
    )


def _progress(puzzle: Puzzle, progress: Message) -> Message:
    if puzzle.entries or puzzle.copied or puzzle.grid.is_full or not (puzzle.mesh or puzzle.clues_known):
        return progress
    if puzzle.clues_known:
        return joined(say("untouched", "It is untouched."), progress)
    return joined(say("no-handwriting", "No handwriting was found."), progress)


def _summary(puzzle: Puzzle, verdict: Verdict) -> Message:
    """Whether anything is wrong and how much, naming no cell."""
    sentences = [*_size_in_doubt(puzzle), verdict.summary]
    if puzzle.duplicates_assumed and verdict.duplicates_allowed:
        sentences.append(say("if-repeats-allowed", "This holds only if the puzzle allows repeated lines."))
    if puzzle.distinct_assumed:
        sentences.append(say("if-repeats-forbidden", "This holds only if the puzzle forbids repeated lines."))
    return joined(*sentences)


def hint_notes(puzzle: Puzzle, advice: Advice) -> Iterator[Note]:
    """What to say ahead of `advice.hints`: any mistake, and anything that they take on trust."""
    verdict, warnings = advice.verdict, [*_size_in_doubt(puzzle), advice.warning]
    if advice.hints and not advice.certain:
        warnings.append(say("hint-unsure", "This hint is not certain: it rests on a reading that may be wrong."))
    if any(warnings):
        yield Note("verdict", joined(*warnings) if verdict.ok else _summary(puzzle, verdict))
    yield from _faults(puzzle, verdict, advice.deciding)
    if advice.hints and not verdict.ok:
        yield Note("remark", say("hints-skip-wrong", "The hints take the wrong-looking cells as empty."))


def _size_in_doubt(puzzle: Puzzle) -> Iterator[Message]:
    if puzzle.size_unsure:
        if sides := [SIDE_NAMES[side] for side in puzzle.open_sides]:
            yield say("size-open", "The size is not certain: it may go on at {sides}.", sides=sides)
        else:
            yield say("size-unsure", "The size is not certain: where the grid ends is hard to see.")
        yield say(
            "size-question",
            "Does the puzzle have {height} rows and {width} columns?",
            height=puzzle.height,
            width=puzzle.width,
        )


def _questions(puzzle: Puzzle, doubts: Sequence[Doubt], told: Collection[Cell] = ()) -> Iterator[Note]:
    """A note for each wall and each kind of cell, in the order of the doubts, but for the cells already `told`."""
    doubts = [doubt for doubt in doubts if doubt.cells and (doubt.kind == "hidden" or doubt.place not in told)]
    for kind, wall in dict.fromkeys((doubt.kind, doubt.cells * doubt.is_wall) for doubt in doubts):
        if wall:
            yield Note("sign-doubt", _about_wall(puzzle, kind, wall), wall)
        else:
            cells = cells_of(doubts, kind)
            yield Note("hidden" if kind == "hidden" else "doubt", _about_cells(puzzle, kind, cells), cells)


def _about_cells(puzzle: Puzzle, kind: Kind, cells: tuple[Cell, ...]) -> Message:
    name, how = (cell_words, "") if len(cells) <= 2 else (cell_name, "comma")
    marks = [dict(cell=name(cell), mark=_mark(puzzle, cell)) for cell in cells]
    taken = listed((say("taken-as", "{cell} (taken as {mark})", **mark) for mark in marks), how)
    read = listed((say("read-as", "{cell} (read as {mark})", **mark) for mark in marks), how)
    match kind:
        case "hidden":
            unseen = say_n(
                "hidden", "{cells!c} cannot be seen.", "{cells!c} cannot be seen.", len(cells), cells=_named(cells)
            )
            return joined(
                unseen, say("retake", "Take the picture again with nothing in the way, or fill in what is there.")
            )
        case "unclear":
            return say("doubtful", "Please look at {cells:comma}: hard to make out.", cells=read)
        case "outvoted":
            return say(
                "outvoted", "The other copies of this puzzle overruled this picture at {cells:comma}.", cells=taken
            )
        case "unlike":
            return say(
                "unlike", "Please look at {cells:comma}: the other copies of this puzzle differ there.", cells=read
            )
    return say_n(
        "corrected",
        "Please look at {cells:comma}. It looks more like something else, but that would not fit the puzzle.",
        "Please look at {cells:comma}. They look more like something else, but that would not fit the puzzle.",
        len(cells),
        cells=taken,
    )


def _about_wall(puzzle: Puzzle, kind: Kind, cells: tuple[Cell, ...]) -> Message:
    sign = next(
        (SIGN_CHARACTERS[sign.kind] for sign in puzzle.signs if sign.cells == cells), noun("no-sign", "no sign")
    )
    facts = dict(cells=cells_in_words(cells), sign=sign)
    if kind == "corrected":
        return say(
            "corrected-wall",
            "Please look at the border between {cells} (taken as {sign}). "
            "It looks more like something else, but that would not fit the puzzle.",
            **facts,
        )
    return say(
        "doubtful-wall", "Please look at the border between {cells} (read as {sign}): hard to make out.", **facts
    )


def _aside(puzzle: Puzzle, asked_about: Sequence[Doubt]) -> Iterator[Note]:
    if cells := tuple(sorted({cell for doubt in puzzle.doubts if doubt not in asked_about for cell in doubt.cells})):
        yield Note(
            "aside", say("aside", "Not seen clearly, but it makes no difference: {cells}.", cells=_named(cells)), cells
        )


def _remarks(texts: Iterable[Message]) -> Iterator[Note]:
    return (Note("remark", text) for text in texts)


def _how_it_was_read(puzzle: Puzzle) -> Iterator[Message]:
    if puzzle.mirrored:
        yield say(
            "mirrored",
            "The picture is a mirror image. Columns are counted as it shows them: on the paper, from the right.",
        )
    if puzzle.zero_shape == "dash":
        yield say("dash-is-zero", "A handwritten dash is read as {symbol}.", symbol=puzzle.symbols["0"])
    elif puzzle.zero_shape:
        yield say("dot-is-zero", "A handwritten dot is read as {symbol}.", symbol=puzzle.symbols["0"])
    if puzzle.copied:
        yield joined(say("copied", "Nothing is printed, so this is taken for a copied puzzle."), _COPIED[puzzle.copied])
    if not puzzle.mesh and abs(puzzle.height - puzzle.width) == 1:
        shape = say(
            "odd-shape",
            "The grid has {height} rows of {width} cells, and most puzzles are even squares.",
            height=puzzle.height,
            width=puzzle.width,
        )
        yield joined(shape, _SLIPS[puzzle.height % 2, min(puzzle.height, puzzle.width) % 2])


def _mark(puzzle: Puzzle, cell: Cell) -> Message:
    if puzzle.grid[cell] == BLANK:
        return noun("mark-blank", "blank")
    symbol = puzzle.symbols[puzzle.grid[cell]]
    if cell in puzzle.entries:
        return noun("mark-written", "{symbol}, handwritten", symbol=symbol)
    return noun("mark-printed", "{symbol}, printed", symbol=symbol) if puzzle.entries else symbol


def _faults(puzzle: Puzzle, verdict: Verdict, doubts: Sequence[Doubt]) -> Iterator[Note]:
    yield from verdict.findings
    if (verdict.duplicates_allowed and puzzle.duplicates_assumed) or puzzle.distinct_assumed:
        yield from _remarks(_repeated_lines(puzzle))
    yield from _questions(puzzle, doubts, verdict.unsure)
    yield from _remarks(_how_it_was_read(puzzle))
    if (puzzle.clues_known or puzzle.mesh) and puzzle.status == "ambiguous":
        yield Note("remark", _MAY_GO_UNNOTICED[bool(puzzle.mesh)])
    yield from _aside(puzzle, doubts)


def _solve_verdict(puzzle: Puzzle) -> Message:
    kinds = {doubt.kind for doubt in puzzle.deciding}
    match puzzle.status:
        case "unknown" if puzzle.solution:
            return say("answer-if-size", "The answer holds only if that is its size.")
        case "solved" if "hidden" in kinds:
            return say("solved-hidden", "Solved as read, but not for certain: part of the grid cannot be seen.")
        case "solved" if kinds - {"repeats", "distinct"}:
            return say(
                "solved-unsure", "Solved as read, but not for certain: one misread clue can give a wrong answer."
            )
        case "solved" if puzzle.clues.is_full and not puzzle.doubts:
            return say("solved-full", "The grid is already full, and keeps the laws.")
        case "solved" if puzzle.duplicates_assumed:
            return say("solved-repeating", "Solved, but only with two equal rows or columns.")
        case "solved" if puzzle.distinct_assumed:
            return say("solved-distinct", "Solved, but only by assuming that no two rows or columns are equal.")
        case "solved":
            return say("solved", "Solved: this is the only solution.")
        case "ambiguous" if "hidden" in kinds:
            return say("ambiguous-hidden", "No single solution: part of the grid cannot be seen, and may hold a clue.")
        case "ambiguous":
            return say("ambiguous", "No single solution: the clues allow more than one.")
        case "contradictory":
            return say("contradictory", "No solution: the clues contradict each other.")
    return say("unknown", "Not solved: the search grew too long to tell whether there is a solution.")


def _repeated_lines(puzzle: Puzzle) -> Iterator[Message]:
    if puzzle.duplicates_assumed:
        yield joined(_REPEATS[bool(puzzle.mesh)], USE_ALLOW_DUPLICATES if puzzle.mesh else None)
    elif puzzle.distinct_assumed:
        yield _OTHERS_REPEAT[bool(puzzle.mesh)]
    elif puzzle.solution and not puzzle.signs and repeats_a_line(Grid(puzzle.solution)):
        yield say("repeats-allowed", "The solution repeats a line, which this puzzle is taken to allow.")


def _why_unsolved(puzzle: Puzzle) -> Iterator[Note]:
    if puzzle.open:
        text = say_n(
            "open",
            "{cells!c} can go either way.",
            "{cells!c} can go either way.",
            len(puzzle.open),
            cells=_named(puzzle.open),
        )
        yield Note("open", text, puzzle.open)
    if puzzle.status == "contradictory":
        broken = violations(puzzle.clues, Rules.settled(puzzle.duplicates_allowed), puzzle.symbols)
        yield from (Note(violation.law, violation.message, violation.cells) for violation in broken)
        if not puzzle.conflict and not broken:
            yield Note("remark", TOO_MANY_LINES)
        elif not broken:
            yield Note("conflict", _clash(puzzle.conflict, bool(puzzle.signs)), puzzle.conflict)
    if puzzle.mesh and not puzzle.solution:
        yield Note("remark", _COMPARE[bool(puzzle.signs), puzzle.status == "ambiguous"])


def _clash(cells: tuple[Cell, ...], with_signs: bool) -> Message:
    if with_signs:
        return say("signs-clash", "The clues and signs at {cells} cannot all be right.", cells=_named(cells))
    if len(cells) > CELLS_WORTH_NAMING:
        return say("count-clash", "{count} clues cannot all be right.", count=len(cells))
    return say("clash", "{cells!c} cannot all be right.", cells=cells_in_words(cells))


def _named(cells: tuple[Cell, ...]) -> Message:
    if len(cells) > CELLS_WORTH_NAMING:
        return noun("many-cells", "{count} cells", count=len(cells))
    return cells_in_words(cells)


def _wrong_entries(puzzle: Puzzle) -> Iterator[Note]:
    if puzzle.entries and puzzle.rows == puzzle.solution and not puzzle.doubts:
        yield Note("remark", say("nothing-to-add", "Your own solution is complete and right, so nothing is added."))
    if not puzzle.mistakes:
        return
    if wrong := verdict_on(puzzle).mistakes:
        text = say_n(
            "wrong-entries", "Wrong entry: {cells}.", "Wrong entries: {cells}.", len(wrong), cells=cells_in_words(wrong)
        )
        yield Note("mistake", text, wrong)
    if unclear := tuple(cell for cell in puzzle.mistakes if cell not in (*wrong, *puzzle.doubtful_marks)):
        named = cells_in_words(unclear)
        text = say("differs-as-read", "As read, the answer differs from the page at {cells}.", cells=named)
        yield Note("remark", text, unclear)


def _rating(puzzle: Puzzle) -> Iterator[Message]:
    if not puzzle.difficulty:
        return
    level, technique = difficulty_name(puzzle.difficulty), hardest_technique(puzzle.difficulty, puzzle.grid)
    yield say("difficulty", "Difficulty: {level} ({technique}).", level=level, technique=technique)
    facts = dict(effort=puzzle.effort, share=puzzle.harder_than, height=puzzle.height, width=puzzle.width)
    if puzzle.harder_than is None:
        yield say("effort", "Effort: {effort}.", **facts)
    elif puzzle.harder_than:
        yield say(
            "effort-place", "Effort: {effort}, harder than {share}% of published {height}x{width} puzzles.", **facts
        )
    else:
        yield say("effort-least", "Effort: {effort}, among the easiest published {height}x{width} puzzles.", **facts)
