"""The looks in which a puzzle's two values are set."""

from typing import Literal

Style = Literal["digits", "xo", "discs", "squares", "sun-moon", "symbols"]
