"""An answer as terminal text."""

from collections.abc import Sequence
from itertools import chain

from scanner.cli import console
from scanner.messages import say, tr, words
from scanner.model import Puzzle
from scanner.output.answer import Answer
from scanner.puzzle.doubts import MISREAD, Doubt, cells_of, walls_of
from scanner.puzzle.grid import BLANK, Cell, Grid, cell_name
from scanner.puzzle.signs import SIGN_CHARACTERS
from scanner.puzzle.symbols import symbols_of

# How a cell is set off, by its role: with characters, which survive a pipe, and with colour on a terminal.
_ROLES = {
    "clue": ("[{}]", "1", say("role-clue", "clue")),
    "plain": (" {} ", "", None),
    "answer": (" {} ", "32", None),
    "wrong": (" {}!", "1;31", say("role-wrong", "replaces an entry")),
    "unsure": (" {}?", "1;33", say("role-unsure", "may be misread")),
    "hidden": (" {}#", "1;35", say("role-hidden", "cannot be seen")),
}
_PLAIN_COUNTERS = {"discs": "BW", "squares": "DL", "sun-moon": "MS", "symbols": "01"}


def show_answer(answer: Answer) -> None:
    puzzle, size = answer.puzzle, answer.puzzle.grid.size_name
    if answer.mode == "solve":
        show_board(answer)
    lines: list[str] = [note.text for note in answer.notes]
    if puzzle.mesh:
        lines.insert(bool(lines) and answer.notes[0].kind == "verdict", tr("Read as a grid of {size}.", size=size))
    for line in lines:
        console.show(line)
    for step, move in enumerate(answer.hints, 1):
        console.show(f"{f'{step}. ' if answer.mode == 'hints' else ''}{words(move.titled)}")
    if answer.ending:
        console.show(answer.ending)
    # A right, full grid may be a booklet's answer page, which a check must not print.
    if answer.mode == "check" and puzzle.mesh and not (answer.ok and puzzle.grid.is_full):
        console.show(tr("As read:"))
        show_board(answer)
    if puzzle.size_unsure:
        console.show(tr("If that is the size, add --size {size}; if not, give --size its rows and columns.", size=size))
    if answer.mode != "count":
        _show_how_to_correct(puzzle, answer.deciding)


def show_board(answer: Answer) -> None:
    """The solution if there is one and it is wanted, else the marks as read, in the puzzle's own symbols."""
    puzzle = answer.puzzle
    shown = Grid(puzzle.solution) if answer.mode == "solve" and puzzle.solution else puzzle.grid
    roles = _roles(puzzle, shown, answer.deciding)
    characters = dict(zip("01.", _characters(puzzle) + BLANK, strict=True))
    coloured = console.has_colour()

    def written(cell: Cell) -> str:
        pattern, colour, _ = _ROLES[roles[cell]]
        text = pattern.format(characters[shown[cell]])
        return f"\x1b[{colour}m{text}\x1b[0m" if coloured and colour else text

    signs = {cells: SIGN_CHARACTERS[kind] for cells, kind in puzzle.signs}
    gap, columns = " " if signs else "", range(shown.width)
    console.show("    " + gap.join(f"{column + 1:2} " for column in columns).rstrip())
    for row in range(shown.height):
        cells = "".join(written((row, at)) + signs.get(((row, at), (row, at + 1)), gap) for at in columns)
        console.show_coloured(f"{row + 1:2}  {cells}".rstrip())
        if signs and row + 1 < shown.height:
            console.show(("     " + "   ".join(signs.get(((row, at), (row + 1, at)), gap) for at in columns)).rstrip())
    if key := _key(puzzle, set(roles.values())):
        console.show(f"    {key}")


def _show_how_to_correct(puzzle: Puzzle, doubts: Sequence[Doubt]) -> None:
    """Name --set where a picture's reading is in question."""
    if puzzle.mesh and (set(doubts) - {Doubt("size")} or not puzzle.solution):
        cell = next(chain(*(doubt.cells for doubt in doubts), puzzle.conflict, puzzle.open), (0, 0))
        console.show(
            tr(
                "To confirm or correct a cell, add --set {cell}=V, where V is {values:comma} or . for a blank.",
                cell=cell_name(cell),
                values=_values_to_set(puzzle),
            )
        )
        if walls := (*walls_of(doubts, *MISREAD), *(sign.cells for sign in puzzle.signs)):
            a, b = map(cell_name, walls[0])
            console.show(
                tr("To correct a sign, add --set {a}={b}, --set {a}x{b} or, for none, --set {a}.{b}", a=a, b=b)
            )


def _values_to_set(puzzle: Puzzle) -> list[str]:
    symbols = puzzle.symbols
    if puzzle.style not in _PLAIN_COUNTERS:
        return list(symbols.characters)
    zero, one = (tr("dark"), tr("light")) if puzzle.style in ("discs", "squares") else symbols.names
    return [f"0 ({zero})", f"1 ({one})"]


def _roles(puzzle: Puzzle, shown: Grid, doubts: Sequence[Doubt]) -> dict[Cell, str]:
    grid, entries, unsure = puzzle.grid, set(puzzle.entries), set(puzzle.doubtful_marks)
    sets_off_clues = bool(entries) or shown != grid

    def role(cell: Cell) -> str:
        if grid[cell] == BLANK or (cell in unsure and shown[cell] != grid[cell]):
            return "plain" if shown[cell] == BLANK else "answer"
        if shown[cell] != grid[cell]:
            return "wrong"
        return "clue" if sets_off_clues and cell not in entries else "plain"

    in_doubt = {cell: "unsure" for doubt in doubts for cell in doubt.cells}
    return {cell: role(cell) for cell in grid.cells()} | in_doubt | dict.fromkeys(cells_of(doubts, "hidden"), "hidden")


def _characters(puzzle: Puzzle) -> str:
    characters = puzzle.symbols.characters
    return characters if console.can_show(characters) else _PLAIN_COUNTERS[puzzle.style]


def _key(puzzle: Puzzle, roles: set[str]) -> str:
    parts = [
        f"{pattern.format(' ').strip()} {words(meaning)}"
        for role, (pattern, _, meaning) in _ROLES.items()
        if meaning and role in roles
    ]
    # On a dark terminal a filled disc looks white.
    if puzzle.style in _PLAIN_COUNTERS and puzzle.symbols != symbols_of("digits"):
        parts += map("{} {}".format, _characters(puzzle), puzzle.symbols.names)
    return "   ".join(parts)
