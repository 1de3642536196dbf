"""The sentences for a solve, a check and a hint, each with the cells that it is about. The verdict comes first."""

from collections.abc import Iterator

from scanner.pipeline.assessment import verdict_on
from scanner.puzzle.grid import BLANK, Cell, Grid, cell_name, cell_names, wall_name
from scanner.puzzle.hints import Advice
from scanner.puzzle.laws import repeats_a_line, violations
from scanner.puzzle.rating import hardest_technique
from scanner.puzzle.rules import Rules
from scanner.puzzle.signs import SIGN_CHARACTERS
from scanner.puzzle.symbols import symbols_of
from scanner.puzzle.verdict import CELLS_WORTH_NAMING, TOO_MANY_LINES, Note, Verdict
from scanner.report import Puzzle

_COPIED = {
    "one-pen": "All its marks count as clues.",
    "two-pens": "The marks of one pen make a proper puzzle, and those of the other count as entries.",
    "pens-unclear": "Which of its two pens wrote the clues is unclear, so all marks count as clues, even wrong ones.",
}


def solve_notes(puzzle: Puzzle) -> tuple[Note, ...]:
    """What the clues come to, what to distrust, and which entries are wrong."""
    return (
        Note("verdict", " ".join((*_size_in_doubt(puzzle), _solve_verdict(puzzle)))),
        *_repeated_lines(puzzle),
        *_doubts(puzzle),
        *_how_it_was_read(puzzle),
        *_why_unsolved(puzzle),
        *_wrong_entries(puzzle),
        *_rating(puzzle),
    )


def check_notes(puzzle: Puzzle, verdict: Verdict) -> tuple[Note, ...]:
    """How much is wrong, then where, then how far along the player is. None gives the value of an empty cell."""
    return (
        Note("verdict", _summary(puzzle, verdict)),
        *_faults(puzzle, verdict),
        *_outvoted(puzzle),
        *([Note("progress", _progress(puzzle, verdict))] if verdict.progress else []),
    )


def _outvoted(puzzle: Puzzle) -> Iterator[Note]:
    if cells := puzzle.outvoted:
        text = f"The other copies of this puzzle overruled this picture at {_as_read(puzzle, cells, 'taken')}."
        yield Note("doubt", text, cells)


def _progress(puzzle: Puzzle, verdict: Verdict) -> str:
    if puzzle.entries or puzzle.copied or puzzle.grid.is_full or not (puzzle.mesh or puzzle.clues_known):
        return verdict.progress
    return f"{'It is untouched.' if puzzle.clues_known else 'No handwriting was found.'} {verdict.progress}"


def _summary(puzzle: Puzzle, verdict: Verdict) -> str:
    """Whether anything is wrong and how much, naming no cell."""
    sentences = [*_size_in_doubt(puzzle), verdict.summary]
    if puzzle.duplicates_assumed and verdict.duplicates_allowed:
        sentences.append("That is if this puzzle allows repeated lines.")
    if puzzle.distinct_assumed:
        sentences.append("That is if this puzzle forbids repeated lines.")
    return " ".join(sentences)


def hint_notes(puzzle: Puzzle, advice: Advice) -> tuple[Note, ...]:
    """What to say ahead of `advice.hints`: any mistake, and anything that they take on trust."""
    verdict = advice.verdict
    if verdict.ok:
        warning = " ".join(filter(None, (*_size_in_doubt(puzzle), advice.warning)))
        return *([Note("verdict", warning)] if warning else []), *_faults(puzzle, verdict)
    erased = [Note("remark", "The hints take the wrong-looking cells as empty.")] if advice.hints else []
    return Note("verdict", _summary(puzzle, verdict)), *_faults(puzzle, verdict), *erased


def _size_in_doubt(puzzle: Puzzle) -> Iterator[str]:
    if puzzle.size_unsure:
        where = f"it may go on at the {' and the '.join(puzzle.open_sides)}"
        yield f"The size is not certain: {where if puzzle.open_sides else 'where the grid ends is hard to see'}."
        yield f"Does the puzzle have {puzzle.height} rows and {puzzle.width} columns?"


def _doubts(puzzle: Puzzle, told: tuple[Cell, ...] = ()) -> Iterator[Note]:
    """The hidden, the corrected and the doubtful cells, but for those already `told`."""
    if puzzle.hidden:
        remedy = "Take the picture again with nothing in the way, or fill in what is there."
        yield Note("hidden", f"{_named(puzzle.hidden, 'cells')} cannot be seen. {remedy}", puzzle.hidden)
    if corrected := tuple(cell for cell in puzzle.corrected if cell not in told):
        looked = "It looks" if len(corrected) == 1 else "They look"
        yield Note(
            "doubt",
            f"Please look at {_as_read(puzzle, corrected, 'taken')}. {looked} more like something else, "
            "which would not make a proper puzzle.",
            corrected,
        )
    if doubtful := tuple(cell for cell in puzzle.doubtful_marks if cell not in told + puzzle.corrected + puzzle.hidden):
        yield Note("doubt", f"Please look at {_as_read(puzzle, doubtful, 'read')}: hard to make out.", doubtful)
    for cells in puzzle.doubtful_walls:
        sign = SIGN_CHARACTERS.get(dict(puzzle.signs).get(cells, ""), "no sign")
        how = f"(read as {sign}): hard to make out"
        if cells in puzzle.corrected_walls:
            how = f"(taken as {sign}). It looks more like something else, which would not make this puzzle"
        yield Note("sign-doubt", f"Please look at the wall {wall_name(cells)} {how}.", cells)


def _how_it_was_read(puzzle: Puzzle) -> Iterator[Note]:
    if puzzle.mirrored:
        counted = "Columns are counted as it shows them: on the paper, from the right."
        yield Note("remark", f"The picture is a mirror image. {counted}")
    if puzzle.zero_shape:
        yield Note("remark", f"A handwritten {puzzle.zero_shape} is read as {symbols_of(puzzle.style).one('0')}.")
    if puzzle.copied:
        yield Note("remark", f"Nothing is printed, so this is taken for a copied puzzle. {_COPIED[puzzle.copied]}")
    if not puzzle.mesh and abs(puzzle.height - puzzle.width) == 1:
        line = "row" if puzzle.height % 2 else "column"
        slip = "missing" if min(puzzle.height, puzzle.width) % 2 else "too many"
        shape = f"{puzzle.height} rows of {puzzle.width} cells"
        yield Note("remark", f"The grid has {shape}, and most puzzles are even squares: is one {line} {slip}?")


def _as_read(puzzle: Puzzle, cells: tuple[Cell, ...], verb: str) -> str:
    grid, symbols, entries = puzzle.grid, symbols_of(puzzle.style), puzzle.entries

    def reading(cell: Cell) -> str:
        if grid[cell] == BLANK:
            return "blank"
        maker = "" if not entries else ", handwritten" if cell in entries else ", printed"
        return symbols.one(grid[cell]) + maker

    return ", ".join(f"{cell_name(cell)} ({verb} as {reading(cell)})" for cell in cells)


def _faults(puzzle: Puzzle, verdict: Verdict) -> Iterator[Note]:
    yield from verdict.findings
    if (verdict.duplicates_allowed and puzzle.duplicates_assumed) or puzzle.distinct_assumed:
        yield from _repeated_lines(puzzle)
    yield from _doubts(puzzle, verdict.unsure)
    yield from _how_it_was_read(puzzle)
    if puzzle.clues_known and puzzle.status == "ambiguous":
        missed = ", or one was missed" if puzzle.mesh else ""
        yield Note("remark", f"The clues allow several solutions{missed}, so a wrong entry may go unnoticed.")


def _solve_verdict(puzzle: Puzzle) -> str:
    match puzzle.status:
        case "unknown" if puzzle.solution:
            return "Only then does this answer hold."
        case "solved" if puzzle.hidden:
            return "Solved as read, but not for certain: part of the grid cannot be seen."
        case "solved" if puzzle.unsure or puzzle.copied == "pens-unclear":
            return "Solved as read, but not for certain: one misread clue can give a wrong answer."
        case "solved" if puzzle.clues.is_full:
            return "The grid is already full, and keeps the laws."
        case "solved" if puzzle.duplicates_assumed:
            return "Solved, but only by repeating a line."
        case "solved" if puzzle.distinct_assumed:
            return "Solved, but only by taking it that no two lines are the same."
        case "solved":
            return "Solved: this is the only solution."
        case "ambiguous" if puzzle.hidden:
            return "No single solution: part of the grid cannot be seen, and may hold a clue."
        case "ambiguous":
            return "No single solution: the clues allow more than one."
        case "contradictory":
            return "No solution: the clues contradict each other."
    return "Not solved: the search grew too long to tell whether there is a solution."


def _repeated_lines(puzzle: Puzzle) -> Iterator[Note]:
    if puzzle.duplicates_assumed:
        cause = "a clue was misread" if puzzle.mesh else "a clue was mistyped"
        yield Note("remark", f"The solution repeats a line: either this puzzle allows repeated lines or {cause}.")
    elif puzzle.distinct_assumed:
        cause = f"a clue or a sign was {'missed' if puzzle.mesh else 'left out'}"
        yield Note("remark", f"Every other solution repeats a line: either this puzzle forbids that or {cause}.")
    elif puzzle.solution and not puzzle.signs and repeats_a_line(Grid(puzzle.solution)):
        yield Note("remark", "The solution repeats a line, which this puzzle is taken to allow.")


def _why_unsolved(puzzle: Puzzle) -> Iterator[Note]:
    if puzzle.open:
        yield Note("open", f"{_named(puzzle.open, 'cells')} can go either way.", puzzle.open)
    if puzzle.status == "contradictory":
        broken = violations(puzzle.clues, Rules.settled(puzzle.duplicates_allowed), puzzle.style)
        yield from (Note(violation.law, violation.message, violation.cells) for violation in broken)
        if not puzzle.conflict and not broken:
            yield Note("remark", TOO_MANY_LINES)
        elif not broken and puzzle.signs:
            text = f"The clues and signs at {_named(puzzle.conflict, 'cells')} cannot all be right."
            yield Note("conflict", text, puzzle.conflict)
        elif not broken:
            yield Note("conflict", f"{_named(puzzle.conflict, 'clues')} cannot all be right.", puzzle.conflict)
    if puzzle.mesh and not puzzle.solution:
        cause = "missed" if puzzle.status == "ambiguous" else "misread"
        what = "A clue or a sign" if puzzle.signs else "A clue"
        yield Note("remark", f"{what} may have been {cause}: compare the grid as read with the picture.")


def _named(cells: tuple[Cell, ...], plural: str) -> str:
    return cell_names(cells) if len(cells) <= CELLS_WORTH_NAMING else f"{len(cells)} {plural}"


def _wrong_entries(puzzle: Puzzle) -> Iterator[Note]:
    if not puzzle.mistakes:
        return
    if wrong := verdict_on(puzzle).mistakes:
        yield Note("mistake", f"Wrong {'entry' if len(wrong) == 1 else 'entries'}: {cell_names(wrong)}.", wrong)
    if unclear := tuple(cell for cell in puzzle.mistakes if cell not in wrong):
        yield Note("remark", f"As read, the answer differs from the page at {cell_names(unclear)}.", unclear)


def _rating(puzzle: Puzzle) -> Iterator[Note]:
    if puzzle.difficulty:
        technique = hardest_technique(puzzle.difficulty, puzzle.grid)
        yield Note("remark", f"Difficulty: {puzzle.difficulty} ({technique}).")
