"""Printed symbols, as ink masks."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import reportlab
from PIL import Image, ImageDraw, ImageFont

# Fonts that come with a dependency, so that tests and samples look the same on every machine.
BUNDLED = tuple(Path(reportlab.__file__).parent / "fonts" / name for name in ("Vera.ttf", "VeraBd.ttf"))

# File names of text faces: scripts and symbol fonts would teach the model that print looks like anything.
_TEXT_FAMILIES = (
    "DejaVuS Liberation Nimbus URWGothic URWBookman C059 P052 FreeS FreeMono OpenSans Lato Roboto Carlito Caladea "
    "Cabin Cantarell Dosis Quicksand Inconsolata FiraCode JetBrains LeagueSpartan Vollkorn Play Jura Karla Manrope "
    "cmunrm cmunbx cmunss cmuntt Inter Oxygen PT ClearSans Charis ComicNeue"
)
_UNSUITABLE = ("ital", "obli", "hair", "thin", "extralight", "tamil", "math")
GLYPH_HEIGHT = 64


def find_families(folder: Path) -> list[list[Path]]:
    """The upright text fonts under `folder`, by family, so that one with many weights is not drawn more often."""
    files = sorted(path for path in folder.rglob("*.[ot]tf") if not any(w in path.name.lower() for w in _UNSUITABLE))
    families = ([path for path in files if path.name.startswith(name)] for name in _TEXT_FAMILIES.split())
    return [list(BUNDLED), *filter(None, families)]


@cache
def symbol_fonts() -> list[Path]:
    """Those that have arrows, dingbats and other scripts, where they are installed."""
    names = "DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono", "FreeSerif"
    return [path for name in names for path in sorted(Path("/usr/share/fonts").rglob(f"{name}.ttf"))]


@lru_cache(maxsize=20_000)
def glyph(font: Path, text: str) -> np.ndarray:
    """`text` as a uint8 mask, cropped to its ink from top to bottom. A capital is about GLYPH_HEIGHT high."""
    face = _face(font)
    left, top, right, bottom = map(int, face.getbbox(text))
    mask = Image.new("L", (right - left + 2, bottom - top + 2))
    ImageDraw.Draw(mask).text((1 - left, 1 - top), text, 255, face)
    return np.asarray(mask)


@lru_cache(maxsize=512)
def _face(font: Path) -> ImageFont.FreeTypeFont:
    _, top, _, bottom = ImageFont.truetype(font, 100).getbbox("X")
    return ImageFont.truetype(font, round(100 * GLYPH_HEIGHT / (bottom - top)))
