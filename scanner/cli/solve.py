"""The arguments of `binairo solve`, `check` and `hint`, which differ only in what they tell of each puzzle."""

import argparse

from scanner.cli import options


def add_parser(subparsers: options.Subparsers) -> None:
    solve = subparsers.add_parser(
        "solve",
        help="print the solution, or draw it into the photo",
        description="Solve every puzzle in each input. Exits with 1 without a single solution, 4 if in doubt.",
    )
    options.add_report_options(solve, "with the answer drawn in")
    solve.set_defaults(run=_run, mode="solve")

    check = subparsers.add_parser(
        "check",
        help="look for mistakes, without giving the answer away",
        description="Name broken laws and wrong entries, never the value of an empty cell. "
        "Exits with 1 if there are any, 4 if in doubt.",
    )
    check.add_argument("--count", action="store_true", help="say only how much is wrong, and name no cell")
    check.add_argument(
        "--table", type=options.parse_path, metavar="FILE", help="write a row for each grid: .csv, .xlsx"
    )
    check.add_argument("--details", action="store_true", help="print every grid's faults, even of many sheets")
    options.add_report_options(check, "with the faults marked")
    check.set_defaults(run=_run, mode="check")

    hint = subparsers.add_parser(
        "hint",
        help="explain the easiest next move",
        description="Give the easiest next move and its reason. A mistake is named first, and exits with 1.",
    )
    hint.add_argument("--all", action="store_true", help="walk to the end, one move after another")
    hint.add_argument(
        "--step",
        type=str.lower,
        choices=("where", "how", "what"),
        default="what",
        help="only the line to look at; also the technique; also the cell and its value (the default)",
    )
    options.add_report_options(hint, "with the move and its reasons highlighted")
    hint.set_defaults(run=_run, mode="hint")


def _run(arguments: argparse.Namespace) -> int:
    if arguments.mode == "check":
        from scanner.cli import checking

        return checking.run(arguments)
    from scanner.cli import answering
    from scanner.output.answer import hint_mode

    return answering.run(arguments, hint_mode(arguments.step, arguments.all) if arguments.mode == "hint" else "solve")
