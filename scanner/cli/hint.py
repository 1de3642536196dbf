"""`binairo hint`: the easiest next move and its reason."""

from __future__ import annotations

import argparse
import functools
from typing import TYPE_CHECKING

from scanner.cli import console, options

if TYPE_CHECKING:
    from scanner.cli.batch import Result
    from scanner.report import Puzzle


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "hint",
        help="explain the easiest next move",
        description="Give the easiest next move and its reason. A mistake is named first, and exits with 1.",
    )
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help=options.INPUT_HELP)
    parser.add_argument("--all", action="store_true", help="walk to the end, one move after another")
    options.add_report_options(parser, "with the move and its reasons highlighted")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from scanner.cli import batch

    return batch.run(arguments, "hints" if arguments.all else "hint", functools.partial(_result, all=arguments.all))


def _result(puzzle: Puzzle, *, all: bool) -> Result:
    from dataclasses import asdict

    from scanner.cli import batch, boards
    from scanner.judging import advice_on
    from scanner.notes import hint_notes

    advice = advice_on(puzzle, all=all)
    notes = hint_notes(puzzle, advice)

    def show() -> None:
        boards.show_notes(notes)
        for step, move in enumerate(advice.hints, 1):
            console.say(f"{f'{step}. ' if all else ''}{move.technique}: {move.message}")
        if advice.ending:
            console.say(advice.ending)
        if puzzle.unsure:
            boards.show_how_to_correct(puzzle)

    json = {
        "solution": None,
        "check": batch.check_json(advice.verdict, notes),
        "hints": [asdict(move) for move in advice.hints],
        "ending": advice.ending,
    }
    return batch.Result(advice.verdict.ok, show, json, notes)
