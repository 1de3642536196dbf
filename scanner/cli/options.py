"""Arguments that several commands share, and how their values are read."""

from __future__ import annotations

import argparse
import locale
import os
import re
from argparse import ArgumentTypeError
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from scanner.formats.values import read_points, read_size
from scanner.geometry import Point
from scanner.limits import MAX_PAGES
from scanner.messages import ENGLISH, LANGUAGES, tr
from scanner.puzzle.grid import Cell
from scanner.puzzle.rules import Rules
from scanner.puzzle.signs import Pair
from scanner.puzzle.symbols import STYLES

if TYPE_CHECKING:
    from scanner.pipeline.options import ScanOptions

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

FORMAT_NAMES = ("rows", "binoxxo", "csv", "json", "jsonl", "unruly", "svg", "png", "pdf")
BARE_FORMATS = ("rows", "binoxxo", "csv", "unruly")  # these have no place for a caption or a label
_DRAWN_STYLES = [style for style in STYLES if style != "symbols"]  # those exist only in their picture
_CELL = "r([1-9][0-9]?)c([1-9][0-9]?)"
INPUT_HELP = "a picture, a PDF, a folder of them, a puzzle file, or - for standard input"


def add_report_options(parser: argparse.ArgumentParser, drawn: str) -> None:
    """Every option that solve, check and hint share."""
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help=INPUT_HELP)
    add_output_option(parser, f"write the picture {drawn}; for several inputs, name a folder")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each input instead of text")
    parser.add_argument(
        "--clues", metavar="FILE", help="the puzzle before it was started, for when clues and entries look alike"
    )
    add_pile_options(parser)
    add_scan_options(parser)


def add_output_option(parser: argparse.ArgumentParser, help: str, *, required: bool = False) -> None:
    """-o and --force."""
    parser.add_argument("-o", "--output", type=parse_path, required=required, metavar="PATH", help=help)
    parser.add_argument("--force", action="store_true", help="replace the output file if it already exists")


def add_output_options(parser: argparse.ArgumentParser, output_help: str) -> None:
    add_output_option(parser, output_help)
    add_choice(parser, "--format", FORMAT_NAMES, "{} (default: by the extension of -o, else rows)")
    add_style_option(parser)


def add_style_option(parser: argparse.ArgumentParser) -> None:
    add_choice(parser, "--style", _DRAWN_STYLES, "the symbols of drawings and JSON: {} (default: as read)")


def add_choice(parser: argparse.ArgumentParser, flag: str, choices: Collection[str], help: str) -> None:
    """One of some words, in either case. They are listed at the braces in `help`."""
    listing = help.format(", ".join(choices))
    parser.add_argument(flag, type=str.lower, choices=choices, metavar=flag[2].upper(), help=listing)


def add_pile_options(parser: argparse.ArgumentParser) -> None:
    """The options of every command that takes folders."""
    parser.add_argument(
        "-j",
        "--jobs",
        type=parse_count,
        metavar="N",
        help="how many pages to read at once (default: one for each core)",
    )
    parser.add_argument(
        "--allow-no-grid",
        action="store_true",
        help="do not count a picture without a grid, such as a cover, as an error",
    )


def add_scan_options(parser: argparse.ArgumentParser) -> None:
    """The options of every command that reads inputs."""
    group = parser.add_argument_group("choosing among several puzzles")
    group.add_argument("--pages", type=parse_pages, metavar="RANGE", help="pages of a PDF or TIFF, such as 3-7 or 1,4-")
    group.add_argument("--puzzle", type=parse_count, metavar="N", help="only the Nth puzzle, in reading order")

    group = parser.add_argument_group("if a picture is misread")
    group.add_argument("--size", type=parse_size, metavar="RxC", help="rows and columns, such as 10x10")
    group.add_argument(
        "--corners",
        type=parse_corners,
        metavar="X,Y,X,Y,X,Y,X,Y",
        help="the grid's four outer corners in pixels, clockwise from its top left",
    )
    group.add_argument(
        "--set",
        type=parse_corrections,
        action="extend",
        dest="corrections",
        metavar="R3C4=1",
        help="correct a cell (R3C4 is row 3, column 4) to 0, 1, O, X or . (blank); add h for handwritten or p for "
        "printed, as in R3C4=1h. For a sign, write R3C4=R3C5, R3C4xR3C5, or R3C4.R3C5 for none",
    )
    group.add_argument("--debug", type=Path, metavar="DIR", help="save a picture of each stage in this folder")

    group = parser.add_argument_group(
        "equal rows or columns (by default allowed only if the puzzle has no other solution)"
    )
    either = group.add_mutually_exclusive_group()
    either.add_argument("--strict", action="store_true", help="never allow two equal rows or columns")
    either.add_argument("--allow-duplicates", action="store_true", help="always allow them, as some publishers do")


def scan_options(arguments: argparse.Namespace) -> ScanOptions:
    from scanner.pipeline.options import ScanOptions

    return ScanOptions(
        **{name: getattr(arguments, name) for name in ("size", "corners", "pages", "puzzle", "debug")},
        corrections=dict(arguments.corrections or ()),
        rules=Rules(arguments.strict, arguments.allow_duplicates),
    )


def parse_count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text.strip()) or int(text) < 1:
        raise ArgumentTypeError(tr("{text!r} is not a whole number of 1 or more", text=text))
    return int(text)


def parse_path(text: str) -> str:
    if not text:
        raise ArgumentTypeError(tr("the name is empty"))
    return text


def parse_size(text: str) -> tuple[int, int]:
    if not (size := read_size(text)):
        raise ArgumentTypeError(tr("{text!r} is not a size; give rows and columns, such as 10x10", text=text))
    return size


def parse_corners(text: str) -> tuple[Point, ...]:
    if not (corners := read_points(text, 4)):
        raise ArgumentTypeError(tr("give x and y of four corners, such as 40,50,900,45,910,880,35,890"))
    return corners


def parse_pages(text: str) -> frozenset[int]:
    pages: set[int] = set()
    for part in text.replace(" ", "").split(","):
        found = re.fullmatch(r"([0-9]{0,6})([-–]?)([0-9]{0,6})", part)
        if not found or not (found[1] or found[3]) or (found[3] and not found[2]):
            raise ArgumentTypeError(tr("{text!r} is not a range of pages; write it as 3, 3-7, 3- or 1,4-6", text=text))
        first = int(found[1] or 1)
        last = int(found[3] or MAX_PAGES) if found[2] else first
        if not 1 <= first <= min(last, MAX_PAGES):
            raise ArgumentTypeError(tr("pages run from 1 to {max_pages}, the lower one first", max_pages=MAX_PAGES))
        pages.update(range(first, min(last, MAX_PAGES) + 1))
    return frozenset(pages)


def parse_corrections(text: str) -> list[tuple[Cell | Pair, str]]:
    """R3C4=1 or R3C4xR3C5, or several with commas between."""
    corrections: list[tuple[Cell | Pair, str]] = []
    for part in text.replace(" ", "").lower().split(","):
        if sign := re.fullmatch(f"{_CELL}([=x×._]){_CELL}", part):
            cells = (int(sign[1]) - 1, int(sign[2]) - 1), (int(sign[4]) - 1, int(sign[5]) - 1)
            corrections.append((cells, {"=": "same", "x": "differ", "×": "differ"}.get(sign[3], ".")))
            continue
        found = re.fullmatch(f"{_CELL}=(?:([01xo][hp]?)|[._])", part)
        if not found:
            raise ArgumentTypeError(
                tr(
                    "{text!r} is not a correction; write R3C4=1 or R3C4=X for row 3, column 4, "
                    "R3C4=R3C5 or R3C4xR3C5 for a sign or, for a blank, R3C4=.",
                    text=part,
                )
            )
        symbol = (found[3] or ".").replace("x", "1").replace("o", "0")
        corrections.append(((int(found[1]) - 1, int(found[2]) - 1), symbol))
    return corrections


def add_language_option(parser: argparse.ArgumentParser) -> None:
    add_choice(parser, "--lang", LANGUAGES, "the language: {} (default: your system's, but English for JSON)")


def language_in(argv: Sequence[str]) -> str:
    """Found ahead of the other arguments, since what is wrong with those is said in it."""
    parser = argparse.ArgumentParser(add_help=False, exit_on_error=False)
    add_language_option(parser)
    try:
        return parser.parse_known_args(argv)[0].lang or _of_locale()
    except argparse.ArgumentError:  # the command's own parser will tell
        return _of_locale()


def _of_locale() -> str:
    """By gettext's rules. Windows sets none of these variables, and has names such as Dutch_Belgium."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), locale.setlocale(locale.LC_CTYPE))
    if name.split(".")[0] in ("C", "POSIX"):
        return ENGLISH
    names = [*os.environ.get("LANGUAGE", "").split(":"), name]
    codes = (locale.normalize(each.split("_")[0]).split("_")[0] for each in names)
    return next((code for code in codes if code in LANGUAGES), ENGLISH)
