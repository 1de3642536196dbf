"""`binairo check`: say what is wrong in a half-solved grid, and nothing of the answer."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from scanner.cli import console, options

if TYPE_CHECKING:
    from scanner.cli.batch import Result
    from scanner.report import Puzzle

# With --count, the keys of the report that name cells are withheld like the solution.
_NAMING_CELLS = ("violations", "mistakes", "doubtful", "corrected", "open", "conflict")


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "check",
        help="look for mistakes, without giving the answer away",
        description="Name broken laws and wrong entries, never the value of an empty cell. Exits with 1 if any.",
    )
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help=options.INPUT_HELP)
    parser.add_argument("--count", action="store_true", help="say only how much is wrong, and name no cell")
    options.add_report_options(parser, "with the faults marked")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from scanner.cli import batch

    return batch.run(arguments, "count", _count) if arguments.count else batch.run(arguments, "check", _result)


def _result(puzzle: Puzzle) -> Result:
    from scanner.cli import batch, boards
    from scanner.judging import verdict_on
    from scanner.notes import check_notes

    verdict = verdict_on(puzzle)
    notes = check_notes(puzzle, verdict)

    def show() -> None:
        boards.show_notes(notes)
        if puzzle.mesh:
            console.say("As read:")
            boards.show_board(puzzle, with_solution=False)
            if puzzle.unsure or verdict.conflict:
                boards.show_how_to_correct(puzzle)

    return batch.Result(verdict.ok, show, {"solution": None, "check": batch.check_json(verdict, notes)}, notes)


def _count(puzzle: Puzzle) -> Result:
    from scanner.cli import batch
    from scanner.judging import verdict_on
    from scanner.notes import check_notes

    verdict = verdict_on(puzzle)
    summary = check_notes(puzzle, verdict)[0]
    json = dict.fromkeys(("solution", *_NAMING_CELLS)) | {"check": batch.check_json(verdict, [summary])}
    return batch.Result(verdict.ok, lambda: console.say(summary.text), json)
