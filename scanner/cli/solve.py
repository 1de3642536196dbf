"""`binairo solve`: print each solution, and draw it into the picture."""

import argparse

from scanner.cli import options


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "solve",
        help="print the solution, or draw it into the photo",
        description="Solve every puzzle in each input. Exits with 1 where one has no single solution.",
    )
    options.add_report_options(parser, "with the answer drawn in")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from scanner.cli import answering

    return answering.run(arguments, "solve")
