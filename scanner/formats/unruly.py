"""Run-length formats: game IDs and saved games of Simon Tatham's Unruly, and tasks of puzzle-binairo.com.

Both draw black and white, and black is our 0. An ID is `WIDTH[xHEIGHT][u]:letters`, where `u` turns law 3 on. Each
letter skips some blanks and then places a clue, white for lower case and black for upper; `z` only skips 25. The last
letter places its clue one past the final cell.
"""

import re
from dataclasses import replace
from math import isqrt

from scanner.errors import OutputError, UnreadableError
from scanner.formats.values import check_size
from scanner.limits import MAX_SIDE, MIN_SIDE
from scanner.messages import say
from scanner.puzzle.grid import BLANK, Cell, Grid
from scanner.puzzle.lines import has_room_for_law_3
from scanner.record import Record

_GAME_ID = re.compile(
    r"(?<![0-9])([0-9]{1,4})x([0-9]{1,4})((?:u|d[a-z]){0,2})(?:(?::|%3A)([A-Za-z]++)(?![ 0-9]\w)|#\w)"
)
_SQUARE_ID = re.compile(r"(?<![\w:.])([0-9]{1,2})()((?:u|d[a-z]){0,2})(?::|%3A)([A-Za-z]++)(?![ 0-9]\w)")
_TASK = re.compile(r"(?:[01]|z|[a-y](?![a-z]))++")
_MOVE = re.compile(r"P([01-]),([0-9]{1,2}),([0-9]{1,2})")
_LONGEST_SKIP = 25


def read_line(text: str, number: int) -> Record | None:
    """The puzzle on a line that holds a game ID or a task."""
    found = _GAME_ID.search(text)
    if found and not _is_title(text, found):
        return _read_id(found, say("line", "Line {line}", line=number))
    # Much else looks like `6:letters`, so that counts only if it fills its square.
    found = _SQUARE_ID.search(text)
    if found and int(found[1]) >= MIN_SIDE and len(_cells(found[4])) == int(found[1]) ** 2:
        return _read_id(found, say("line", "Line {line}", line=number))
    task = text.strip(" \t\"',;")
    if len(task) <= MAX_SIDE**2 and _TASK.fullmatch(task) and task.count("0") + task.count("1") >= 4:
        cells = "".join({"0": "1", "1": "0"}.get(char) or BLANK * (ord(char) - ord("a") + 1) for char in task)
        side = isqrt(len(cells))
        if side * side == len(cells) and side >= 4:
            return Record(_grid(cells, side), style="discs")
    return None


def _is_title(text: str, found: re.Match[str]) -> bool:
    """As in `Binairo 6x6:easy`. A real ID has clues of both colours, or else stands without words before it."""
    letters, before = found[4] or "", text[: found.start()]
    return before.endswith(" ") and not before.endswith(": ") and letters[1:] == letters[1:].lower()


def _grid(cells: str, width: int) -> Grid:
    return Grid(cells[start : start + width] for start in range(0, len(cells), width))


def _read_id(found: re.Match[str], where: str) -> Record:
    width, height, flags, letters = int(found[1]), int(found[2] or found[1]), found[3], found[4]
    if letters is None:
        raise UnreadableError(
            "unruly-seed",
            "{where} is a random seed, which only Unruly can expand. Copy Game > Specific instead.",
            where=where,
        )
    check_size(height, width, where)
    cells = _cells(letters)
    if not cells or len(cells) != width * height:
        raise UnreadableError(
            "unruly-length",
            "{where}: the game ID describes {count} cells, and {width}x{height} needs {needed}. "
            "Copy the whole ID again, keeping its upper and lower case.",
            where=where,
            count=len(cells),
            width=width,
            height=height,
            needed=width * height,
        )
    return Record(_grid(cells, width), style="discs", duplicates_allowed="u" not in flags)


def _cells(letters: str) -> str:
    return "".join(map(_expand, letters))[:-1]


def _expand(letter: str) -> str:
    skip = ord(letter.lower()) - ord("a")
    return BLANK * skip + ("" if skip == _LONGEST_SKIP else "1" if letter.islower() else "0")


def read_save(content: str) -> Record:
    """A saved game, with the player's moves as entries."""
    fields = [
        (parts[0].strip(), parts[2].strip()) for line in content.splitlines() if len(parts := line.split(":", 2)) == 3
    ]
    values = dict(fields)
    if values.get("GAME", "Unruly") != "Unruly":
        raise UnreadableError(
            "unruly-other-game", "This is a saved game of {game!r}, not of Unruly.", game=values["GAME"][:30]
        )
    found = _GAME_ID.fullmatch(f"{values.get('CPARAMS') or values.get('PARAMS')}:{values.get('DESC', '')}")
    if not found:
        raise UnreadableError(
            "unruly-incomplete", "The saved game lacks its PARAMS or DESC line. Save it again from Unruly."
        )
    record = _read_id(found, say("unruly-desc-line", "The DESC line"))
    steps = [(key, value) for key, value in fields if key in ("MOVE", "SOLVE", "RESTART")]
    if re.fullmatch(r"[1-9][0-9]{0,8}", position := values.get("STATEPOS", "")):
        steps = steps[: int(position) - 1]  # the rest were undone
    played: dict[Cell, str] = {}
    for key, value in steps:
        if key == "RESTART":
            played.clear()
        elif move := _MOVE.fullmatch(value):
            played[int(move[3]), int(move[2])] = {"1": "0", "0": "1", "-": BLANK}[move[1]]
    clues = record.clues
    entries = clues.replace(
        {cell: played.get(cell, BLANK) if clues[cell] == BLANK else BLANK for cell in clues.cells()}
    )
    return replace(record, entries=entries) if str(entries).strip(".\n") else record


def write_id(record: Record) -> str:
    grid = record.marks
    short, long = sorted((grid.height, grid.width))
    if short < 6 or short % 2 or long % 2:
        raise OutputError(
            "unruly-size",
            "Unruly takes only even sides from 6, not {size}. Choose another format.",
            size=grid.size_name,
        )
    if not (record.duplicates_allowed or has_room_for_law_3(short, long)):
        raise OutputError(
            "unruly-too-many-lines",
            "Unruly refuses {long} different lines of {short} cells: there are not so many.",
            long=long,
            short=short,
        )
    letters = []
    for blanks, clue in re.findall(r"(\.*)([01])", "".join(grid.rows) + "1"):
        skips, rest = divmod(len(blanks), _LONGEST_SKIP)
        letters.append("z" * skips + chr(ord("a" if clue == "1" else "A") + rest))
    return f"{grid.width}x{grid.height}{'' if record.duplicates_allowed else 'u'}:{''.join(letters)}"
