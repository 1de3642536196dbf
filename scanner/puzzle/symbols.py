"""The characters and words for 0 and 1 in each style, so that messages speak as the page does."""

from dataclasses import dataclass

from scanner.errors import UsageError

_NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)


def number(count: int) -> str:
    """A count in words: beside symbols that are digits, "3 1s" would be hard to read."""
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


@dataclass(frozen=True)
class Symbols:
    """How one style shows and names the values "0" and "1"."""

    characters: str
    nouns: tuple[str, str]
    article: str = "a"

    def character(self, value: str) -> str:
        """X for "1" in Binoxxo; a blank stays a dot."""
        return self.characters[int(value)] if value in ("0", "1") else value

    def one(self, value: str) -> str:
        """Such as "an X"."""
        return f"{self.article} {self.nouns[int(value)]}"

    def plural(self, value: str) -> str:
        """Such as "Xs"."""
        return self.nouns[int(value)] + "s"

    def count(self, count: int, value: str, *, more: bool = False) -> str:
        """Such as "three Xs", or "one more X"."""
        noun = self.nouns[int(value)] if count == 1 else self.plural(value)
        return f"{number(count)} {'more ' if more else ''}{noun}"


STYLES = {
    "digits": Symbols("01", ("0", "1")),
    "xo": Symbols("OX", ("O", "X"), article="an"),
    "discs": Symbols("●○", ("black disc", "white disc")),
    "squares": Symbols("■□", ("dark square", "light square")),
    "sun-moon": Symbols("☾☼", ("moon", "sun")),
}


def symbols_of(style: str | None) -> Symbols:
    """The symbols of a style; digits where there is none."""
    try:
        return STYLES[style or "digits"]
    except KeyError:
        raise UsageError(f"There is no style {style!r}; choose from {', '.join(STYLES)}.") from None
