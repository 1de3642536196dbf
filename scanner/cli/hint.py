"""`binairo hint`: the easiest next move and its reason."""

import argparse

from scanner.cli import options


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "hint",
        help="explain the easiest next move",
        description="Give the easiest next move and its reason. A mistake is named first, and exits with 1.",
    )
    parser.add_argument("--all", action="store_true", help="walk to the end, one move after another")
    options.add_report_options(parser, "with the move and its reasons highlighted")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from scanner.cli import answering

    return answering.run(arguments, "hints" if arguments.all else "hint")
