"""Tesseract, in those of our languages that it has. Loading them takes longer than a caption, so it is kept running."""

import os
import shutil
import subprocess
import tempfile
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from scanner.errors import ScannerError
from scanner.inputs import children
from scanner.inputs.page import Word

# Tesseract keeps the first confident reading of a word. Dutch has both è and ä, and English would drop the accents.
_LANGUAGES = ("nld", "deu", "fra", "eng")
_COMMAND = ("tesseract", "stdin", "stdout", "--psm", "11", "-c", "stream_filelist=1", "-c", "tessedit_create_tsv=1")
_SECONDS = 20
_PAGE, _WORD = "1", "5"  # the levels of rows in its table


class OcrError(ScannerError):
    """Tesseract failed, so nothing is known of a caption: not even that there is none."""


def can_ocr() -> bool:
    return shutil.which("tesseract") is not None


@cache
def languages() -> tuple[str, ...]:
    with suppress(OSError):
        installed = subprocess.run(["tesseract", "--list-langs"], capture_output=True).stdout.split()
        return tuple(language for language in _LANGUAGES if language.encode() in installed)
    return ()


def sparse_words(grey: Any) -> list[tuple[Word, float]]:
    """The words that lie scattered over an array of pixels, each with Tesseract's confidence from 0 to 100."""
    if not languages():
        raise OcrError(
            "ocr-no-data",
            "Tesseract has no language data, so captions were not read. "
            "Install tesseract-ocr-eng, -nld, -fra or -deu, or check TESSDATA_PREFIX, and run the command again.",
        )
    try:
        command = (*_COMMAND, "-l", "+".join(languages()))
        return _words_by(children.take(command, subprocess.DEVNULL, OMP_THREAD_LIMIT="1"), grey)
    except (OSError, ValueError) as error:
        raise OcrError(
            "ocr-failed",
            "Tesseract failed, so some captions are missing. "
            "Check that it and its language data are whole, and run the command again.",
        ) from error


def _words_by(tesseract: Any, grey: Any) -> list[tuple[Word, float]]:
    """Nothing marks the end of a picture's rows, so a blank picture follows it."""
    from PIL import Image

    deadline, words, pages = threading.Timer(_SECONDS, tesseract.kill), [], 0
    deadline.start()
    try:
        with tempfile.TemporaryDirectory() as folder:
            for name, picture in (("words.pgm", Image.fromarray(grey)), ("end.pgm", Image.new("L", (40, 40), 255))):
                picture.save(path := Path(folder, name))
                os.write(tesseract.stdin.fileno(), bytes(path) + b"\n")
            for row in tesseract.stdout:
                level, *_, left, top, width, height, confidence, text = row.decode(errors="replace").split("\t")
                if level == _WORD:
                    box = int(left), int(top), int(left) + int(width), int(top) + int(height)
                    words.append((Word(text.strip(), box), float(confidence)))
                elif level == _PAGE and (pages := pages + 1) == 2:
                    return words
        raise OSError("Tesseract has ended.")
    finally:
        deadline.cancel()
        (children.keep if pages == 2 else children.stop)(tesseract)
