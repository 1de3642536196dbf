"""The characters and words for 0 and 1 in each style, so that messages speak as the page does."""

from collections.abc import Mapping
from dataclasses import dataclass

from scanner.errors import UsageError
from scanner.messages import Message, listed, noun, words
from scanner.puzzle.grid import Cell, cell_name


@dataclass(frozen=True)
class Symbols:
    """How one style shows and names the values "0" and "1"."""

    characters: str
    nouns: tuple[Message, Message]

    def character(self, value: str) -> str:
        """X for "1" in Binoxxo; a blank stays a dot."""
        return self.characters[int(value)] if value in ("0", "1") else value

    def __getitem__(self, value: str) -> Message:
        """For a sentence to name: "an X", or "X" as `bare`, or "Xs" as `plural`."""
        return self.nouns[int(value)]

    @property
    def names(self) -> tuple[str, ...]:
        """For a key or a button, in the language being spoken."""
        return tuple(words(listed([symbol], "bare")) for symbol in self.nouns)


STYLES = {
    "digits": Symbols("01", (noun("zero", "=a 0|bare=0|plural=0s"), noun("one", "=a 1|bare=1|plural=1s"))),
    "xo": Symbols("OX", (noun("nought", "=an O|bare=O|plural=Os"), noun("cross", "=an X|bare=X|plural=Xs"))),
    "discs": Symbols(
        "●○",
        (
            noun("black-disc", "=a black disc|bare=black disc|plural=black discs"),
            noun("white-disc", "=a white disc|bare=white disc|plural=white discs"),
        ),
    ),
    "squares": Symbols(
        "■□",
        (
            noun("dark-square", "=a dark square|bare=dark square|plural=dark squares"),
            noun("light-square", "=a light square|bare=light square|plural=light squares"),
        ),
    ),
    "sun-moon": Symbols(
        "☾☼", (noun("moon", "=a moon|bare=moon|plural=moons"), noun("sun", "=a sun|bare=sun|plural=suns"))
    ),
}
STYLES["symbols"] = STYLES["digits"]  # away from their picture


def pictured_symbols(examples: Mapping[str, Cell]) -> Symbols:
    """Two shapes that we have no name for, each called after a cell that shows it."""
    zero, one = (
        noun(
            "pictured-symbol",
            "=a symbol like {cell}|bare=symbol like {cell}|plural=symbols like {cell}",
            cell=cell_name(examples[value]),
        )
        if value in examples
        else STYLES["digits"][value]
        for value in "01"
    )
    return Symbols("01", (zero, one))


def symbols_of(style: str | Symbols | None) -> Symbols:
    """The symbols of a style; digits where there is none."""
    if isinstance(style, Symbols):
        return style
    try:
        return STYLES[style or "digits"]
    except KeyError:
        raise UsageError(
            "style-unknown",
            "There is no style {style!r}; choose from {choices:comma}.",
            style=style,
            choices=tuple(STYLES),
        ) from None
