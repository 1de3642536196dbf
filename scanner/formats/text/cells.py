"""The ways of writing one cell, and what each means among the others in its grid."""

import re
from collections import Counter
from collections.abc import Sequence

from scanner.errors import UnreadableError
from scanner.puzzle.grid import BLANK
from scanner.styles import Style

EMPTY = ""  # a field or a position with nothing in it: a blank cell, or only margin

# Every spelling of a cell, by the token that stands for it. Text is folded to lower case first.
_SPELLINGS = {
    "0": "0",
    "1": "1",
    "2": "2",
    "o": "oоο⭕",  # with the Cyrillic and Greek letters that look the same
    "x": "xхχ×✕✖✗✘❌",
    "●": "●⚫⬤■⬛b",
    "○": "○⚪◯〇w",
    "□": "□⬜",
    "☾": "☾☽🌙",
    "☀": "☀☼",
    "-": "-−–—‐",
    BLANK: "._*?·•∙⋅",
}
_TOKENS = {char: token for token, chars in _SPELLINGS.items() for char in chars}
_TOKENS |= {"-1": "-1", "−1": "-1", "false": "0", "true": "1", EMPTY: EMPTY}
_TOKENS |= dict.fromkeys(("none", "null", "nil", "nan", "na", "n/a", "#n/a"), BLANK)
_DECIMAL = re.compile(r"(-1|[012])[.,]0*")

CHARACTERS = "".join(_SPELLINGS.values())
WORDS = "|".join(word for word in _TOKENS if len(word) > 1)
BLANKS = frozenset((BLANK, "-"))

# The tokens for 0 and for 1. People type a zero for the letter O, and the other way round.
_ALPHABETS: tuple[tuple[str, str, Style], ...] = (
    ("0", "1", "digits"),
    ("o", "x", "xo"),
    ("●", "○", "discs"),
    ("●", "□", "discs"),
    ("☾", "☀", "sun-moon"),
    ("2", "1", "discs"),  # janko.at
    ("0", "x", "xo"),
    ("o", "1", "digits"),
)
_STAND_INS = ("-1", "2", "x", "□", "●")  # symbols in some files, blanks in others; ● is also B for "blank"


def token(field: str) -> str | None:
    """The token of a field that holds one cell, else None."""
    if decimal := _DECIMAL.fullmatch(field):
        field = decimal[1]
    return _TOKENS.get(field)


def interpret(rows: Sequence[Sequence[str]], where: str) -> tuple[list[str], Style]:
    """Rows of tokens as rows of 0, 1 and '.', and the style that they were written in."""
    counts = Counter(cell for row in rows for cell in row)
    meanings = dict.fromkeys((*BLANKS, EMPTY), BLANK)
    if stand_in := _stand_in(counts):
        _refuse_blank_zeros(rows, counts, stand_in, where)
        meanings[stand_in] = BLANK
    symbols = counts.keys() - meanings.keys()
    for zero, one, style in _ALPHABETS:
        if symbols <= {zero, one}:
            meanings |= {zero: "0", one: "1"}
            return ["".join(map(meanings.__getitem__, row)) for row in rows], style
    raise UnreadableError(
        "symbols-mixed",
        "{where}: the grid mixes {symbols:comma}, so its two symbols cannot be told. "
        "Use 0 and 1, or O and X, with '.' for a blank.",
        where=where,
        symbols=sorted(symbols),
    )


def _stand_in(counts: Counter[str]) -> str | None:
    """The token that means a blank in a grid with no ordinary blank: the third symbol, or one too common for a clue."""
    if counts.keys() & {*BLANKS, EMPTY}:
        return None
    for candidate in _STAND_INS:
        others = counts.keys() - {candidate}
        is_third = len(others) == 2 and any(others == {zero, one} for zero, one, _ in _ALPHABETS[:3])
        is_too_common = others <= {"0", "1"} and counts[candidate] > 0.6 * counts.total()
        if candidate in counts and (candidate == "-1" or is_third or is_too_common):
            return candidate
    return None


def _refuse_blank_zeros(rows: Sequence[Sequence[str]], counts: Counter[str], stand_in: str, where: str) -> None:
    """Some programs write 0 for a blank and 1 and 2, or 1 and -1, for the symbols, with no agreement on their order."""
    lines = " ".join("".join(line).replace("-1", "2") for line in (*rows, *zip(*rows, strict=True)))
    is_likelier = counts["0"] > 1.5 * max(counts["1"], counts[stand_in]) and "000" in lines and "222" not in lines
    if stand_in in ("2", "-1") and is_likelier:
        raise UnreadableError(
            "blank-unclear",
            "{where}: either 0 or {stand_in} could mean a blank. Write the blanks as '.'.",
            where=where,
            stand_in=stand_in,
        )
