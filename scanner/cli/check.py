"""`binairo check`: say what is wrong in a half-solved grid, and nothing of the answer."""

import argparse

from scanner.cli import options


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "check",
        help="look for mistakes, without giving the answer away",
        description="Name broken laws and wrong entries, never the value of an empty cell. Exits with 1 if any.",
    )
    parser.add_argument("--count", action="store_true", help="say only how much is wrong, and name no cell")
    parser.add_argument(
        "--table", type=options.parse_path, metavar="FILE", help="write a row for each grid: .csv, .xlsx"
    )
    parser.add_argument("--details", action="store_true", help="print every grid's faults, even of many sheets")
    options.add_report_options(parser, "with the faults marked")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from scanner.cli import checking

    return checking.run(arguments)
