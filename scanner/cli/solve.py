"""`binairo solve`: print each solution, and draw it into the picture."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from scanner.cli import options

if TYPE_CHECKING:
    from scanner.cli.batch import Result
    from scanner.report import Puzzle


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "solve",
        help="print the solution, or draw it into the photo",
        description="Solve every puzzle in each input. Exits with 1 where one has no single solution.",
    )
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help=options.INPUT_HELP)
    options.add_report_options(parser, "with the answer drawn in")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from scanner.cli import batch

    return batch.run(arguments, "solve", _result)


def _result(puzzle: Puzzle) -> Result:
    from scanner.cli import batch, boards
    from scanner.notes import solve_notes

    notes = solve_notes(puzzle)

    def show() -> None:
        boards.show_board(puzzle, with_solution=True)
        boards.show_notes(notes)
        boards.show_how_to_correct(puzzle)

    return batch.Result(puzzle.status == "solved", show, marked=notes)
