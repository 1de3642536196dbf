"""Tesseract, in those of our languages that it has."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

from scanner.errors import ScannerError

if TYPE_CHECKING:
    import numpy as np

# Tesseract keeps the first confident reading of a word. Dutch has both è and ä, and English would drop the accents.
_LANGUAGES = ("nld", "deu", "fra", "eng")
_SECONDS = 20


class OcrError(ScannerError):
    """Tesseract failed, so nothing is known of a caption: not even that there is none."""


@cache
def languages() -> tuple[str, ...]:
    import pytesseract

    try:
        installed = pytesseract.get_languages()
    except OSError:
        return ()
    return tuple(language for language in _LANGUAGES if language in installed)


def sparse_words(picture: np.ndarray) -> dict[str, list[Any]]:
    """Tesseract's table of the words that lie scattered over a grey picture, by column."""
    import pytesseract

    if not languages():
        raise OcrError(
            "ocr-no-data",
            "Tesseract has no language data, so captions were not read. "
            "Install tesseract-ocr-eng, -nld, -fra or -deu, or check TESSDATA_PREFIX, and run the command "
            "again.",
        )
    try:
        return pytesseract.image_to_data(
            picture, lang="+".join(languages()), config="--psm 11", output_type="dict", timeout=_SECONDS
        )
    except (RuntimeError, OSError) as error:
        raise OcrError(
            "ocr-failed",
            "Tesseract failed, so some captions are missing. "
            "Check that it and its language data are whole, and run the command again.",
        ) from error
