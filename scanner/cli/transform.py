"""`binairo transform`: symmetric copies of a puzzle."""

import argparse
from dataclasses import replace

from scanner.cli import console, options
from scanner.errors import UsageError
from scanner.messages import listed, tr


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "transform",
        help="mirror, turn or swap a puzzle",
        description="Make symmetric copies of a puzzle, clues and answer together. Operations apply in this order.",
    )
    parser.add_argument("input", metavar="INPUT", help=options.INPUT_HELP)
    parser.add_argument("--mirror", action="store_true", help="exchange left and right")
    parser.add_argument("--flip", action="store_true", help="exchange top and bottom")
    parser.add_argument("--transpose", action="store_true", help="exchange rows and columns")
    parser.add_argument("--rotate", type=int, default=0, metavar="DEG", help="turn clockwise by 90, 180 or 270")
    parser.add_argument("--swap", action="store_true", help="exchange 0 and 1")
    parser.add_argument("--all", action="store_true", help="every distinct copy, up to sixteen with the puzzle itself")
    parser.add_argument("--with-entries", action="store_true", help="keep the handwriting as well as the clues")
    options.add_output_options(parser, "a file, or a folder for a file per copy")
    options.add_scan_options(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from scanner.batch.outputs import Guard, target_of
    from scanner.cli.reading import read_items
    from scanner.cli.saving import write_records
    from scanner.puzzle.symmetry import Symmetry, images

    operations = {name: getattr(arguments, name) for name in ("mirror", "flip", "transpose", "rotate", "swap")}
    if arguments.all and any(operations.values()):
        raise UsageError("all-with-operations", "--all already gives every copy; leave out the other operations.")
    chosen = Symmetry.of(**operations)
    target = target_of(arguments.output, arguments.format, several=arguments.all)
    if target.path and not target.is_folder:
        Guard([arguments.input], arguments.force).require(target.path)
    items, exit_code = read_items(
        [arguments.input], options.scan_options(arguments), with_entries=arguments.with_entries
    )
    copies = []
    for item in items:
        record = item.record if arguments.with_entries else replace(item.record, entries=None)
        for symmetry in images(record.clues).values() if arguments.all else [chosen]:
            copy_of = record.copy_of if symmetry == Symmetry() else listed([item.label, symmetry.name], "comma")
            copies.append(replace(record.transformed(symmetry), copy_of=copy_of))
    if copies:
        write_records(copies, target, "copy", arguments, [arguments.input])
    if target.format in options.BARE_FORMATS:
        console.flush()
        for number, copy in enumerate(copies, 1):
            if copy.copy_of:
                console.note(f"{number}: " * (len(copies) > 1) + tr("Copy of {original}", original=copy.copy_of) + ".")
    return exit_code
