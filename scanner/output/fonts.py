"""Find a font that really has the letters of a text, so that no title prints as empty boxes."""

import importlib.util
import os
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from pathlib import Path

from scanner.errors import OutputError

_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "${WINDIR}/Fonts",
    "${LOCALAPPDATA}/Microsoft/Windows/Fonts",
)
_PLAIN_FAMILIES = ("dejavusans.", "notosans", "arial", "segoeui", "liberationsans", "freesans", "pingfang", "msyh")
_UNASSIGNED = "\U000e0fff"  # in no font, so it draws the sign for a missing letter


@cache
def bundled(bold: bool = False) -> Path:
    """Bitstream Vera, which comes with reportlab: the same on every machine, but West European only."""
    spec = importlib.util.find_spec("reportlab")
    assert spec and spec.origin
    return Path(spec.origin).parent / "fonts" / ("VeraBd.ttf" if bold else "Vera.ttf")


def needs_shaping(text: str) -> bool:
    """Whether letters join, stack or run from right to left, so that they cannot be set one by one."""
    return any(
        unicodedata.bidirectional(char) in ("R", "AL") or unicodedata.category(char) in ("Mn", "Mc") for char in text
    )


def find(text: str, *, bold: bool = False) -> Path:
    """The bundled font, or else an installed one, that can print all of `text`."""
    from PIL import features

    if needs_shaping(text) and not features.check("raqm"):
        raise OutputError(
            "script-needs-fribidi",
            "{text!r} is in a script whose letters must be joined or reordered, which needs the FriBiDi "
            "library. Install it, or use other words.",
            text=text,
        )
    visible = (char for char in text if not char.isascii() and unicodedata.category(char) not in ("Cf", "Zs"))
    path = _first_with(frozenset(visible), bold)
    if path is None:
        raise OutputError(
            "no-font",
            "No installed font has every character of {text!r}. "
            "Install one, such as Noto Sans for that script, or use other words.",
            text=text,
        )
    return path


def printable_part(text: str | None) -> str | None:
    """A caption, with a plain mark of omission for any word that cannot be printed here."""
    if not text or can_print(text):
        return text
    kept: list[str] = []
    for word in text.split():
        kept.append(word if can_print(" ".join([*kept, word])) else "[…]")
    return " ".join(kept)


def can_print(text: str) -> bool:
    try:
        find(text)
    except OutputError:
        return False
    return True


def shorten(text: str, measure: Callable[[str], float], room: float) -> str:
    """The text, cut with an ellipsis if it is wider than the room."""
    if measure(text) <= room:
        return text
    while text and measure(text + "...") > room:
        text = text[:-1]
    return text.rstrip() + "..."


@lru_cache(maxsize=256)
def _first_with(characters: frozenset[str], bold: bool) -> Path | None:
    return next((path for path in _candidates(bold) if _has(path, characters)), None)


def _candidates(bold: bool) -> Iterator[Path]:
    yield bundled(bold)
    yield from _installed()


@cache
def _installed() -> list[Path]:
    """Plain upright families first."""
    folders = (Path(os.path.expandvars(os.path.expanduser(name))) for name in _FOLDERS)  # noqa: PTH111 (no home is no error)
    files = (path for folder in folders if folder.is_absolute() for path in folder.rglob("*.[oOtT][tT][fFcC]"))

    def rank(path: Path) -> tuple[bool, int, str]:
        name = path.name.lower()
        family = next((index for index, start in enumerate(_PLAIN_FAMILIES) if name.startswith(start)), 99)
        return any(word in name for word in ("italic", "oblique", "bold", "light", "thin", "mono")), family, name

    return sorted((path for path in files if "lastresort" not in path.name.lower()), key=rank)


def _has(path: Path, characters: frozenset[str]) -> bool:
    from PIL import ImageFont

    try:
        font = ImageFont.truetype(path, 24, layout_engine=ImageFont.Layout.BASIC)
        missing = bytes(font.getmask(_UNASSIGNED))
        return all(bytes(font.getmask(char)) != missing for char in (*characters, "a", "1"))
    except (OSError, ValueError):  # a damaged font, or one of coloured pictures
        return False
