"""Read any puzzle file, recognised by its content."""

import logging
import re

from scanner.errors import NoPuzzleError, TooLargeError, UnreadableError
from scanner.formats import json_files, svg, unruly, xlsx
from scanner.formats.text import typed
from scanner.limits import MAX_TEXT_BYTES
from scanner.record import Record

_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def read_puzzles(data: bytes) -> list[Record]:
    """Every puzzle in a text, CSV, JSON, SVG or .xlsx file: at least one, or a `ScannerError` that says why not."""
    if len(data) > MAX_TEXT_BYTES:
        raise TooLargeError(
            "text-too-large",
            "The file is over the limit of {megabytes} MB for puzzle files. Split it.",
            megabytes=MAX_TEXT_BYTES // 10**6,
        )
    if data.startswith(_OLD_EXCEL):
        raise UnreadableError(
            "office-file", "This is an old or password-protected Office file. Save it as .xlsx or CSV."
        )
    records = xlsx.read(data) if data.startswith(b"PK\x03\x04") else _read_text(decode(data))
    if not records:
        raise NoPuzzleError(
            "no-typed-puzzle", "The file holds no puzzle. Type one row a line, with 0, 1 and '.' for a blank."
        )
    return records


def _read_text(content: str) -> list[Record]:
    start = content.lstrip()
    if not start:
        raise UnreadableError("file-empty", "The file is empty. Give a picture, a PDF or a puzzle file.")
    if start.startswith("SAVEFILE:"):
        return [unruly.read_save(start)]
    if start.startswith("<") and "<svg" in start:
        return svg.read(start)
    if json_files.recognises(start):
        return json_files.read(content)
    return typed.read(content)


def decode(data: bytes) -> str:
    """The text of a file in any encoding that editors and spreadsheets save."""
    from bs4 import UnicodeDammit

    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns of an empty file
    content = (UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or "").rstrip("\x00\x1a")
    if _BINARY.search(content):
        raise UnreadableError(
            "file-unknown", "The file is not a picture, a PDF or a puzzle file. Try a JPEG, a PNG or UTF-8 text."
        )
    return content.replace("\ufeff", "")  # files that were joined have marks in the middle
