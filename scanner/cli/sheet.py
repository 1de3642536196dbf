"""`binairo sheet`: puzzles laid out for printing."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from scanner.cli import console, options
from scanner.errors import OutputError, UsageError
from scanner.messages import about, tr


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "sheet",
        help="lay puzzles out as a printable PDF",
        description="Lay generated, typed or scanned puzzles out as a PDF, numbered and rated.",
    )
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help=options.INPUT_HELP)
    options.add_output_option(parser, "the PDF to write", required=True)
    parser.add_argument(
        "--per-page",
        type=int,
        choices=(1, 2, 4, 6),
        metavar="N",
        help="1, 2, 4 or 6 (default: as many as leave room to write)",
    )
    parser.add_argument(
        "--paper", type=str.lower, choices=("a4", "letter"), default="a4", metavar="P", help="a4 (default) or letter"
    )
    options.add_style_option(parser)
    parser.add_argument("--title", metavar="T", help="the heading of every page (default: Binairo, or Tango)")
    parser.add_argument(
        "--answers",
        type=str.lower,
        choices=("back", "apart", "none"),
        default="back",
        metavar="WHERE",
        help="back (default), apart (in NAME-answers.pdf) or none",
    )
    parser.add_argument("--reference", action="store_true", help="add a box of the laws and techniques to each page")
    parser.add_argument("--name-line", action="store_true", help="add a line for name and date to each page")
    parser.add_argument("--keep-numbers", action="store_true", help="number the puzzles as their captions do")
    options.add_scan_options(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from scanner.cli import saving
    from scanner.cli.reading import read_items
    from scanner.digitise.items import Item, label_repeats
    from scanner.output import fonts
    from scanner.output.figure import require_scannable
    from scanner.output.sheet import Answers, Extras, make_sheet, number_label, numbers_of, own_number

    paths = _paths(arguments)
    fonts.find(arguments.title or "")  # refused now rather than after every photo has been read
    items, exit_code = read_items(
        arguments.inputs, replace(options.scan_options(arguments), ocr=arguments.keep_numbers)
    )
    answers = {
        record.solution.rows
        for record in (item.record for item in items)
        if record.solution and not record.clues.is_full
    }
    printable: list[Item] = []
    for item in items:
        try:
            require_scannable(item.record.clues)
        except OutputError as error:
            console.complain(about(item.label, str(error)))
            exit_code = error.exit_code
        else:
            if item.record.clues.rows not in answers:  # a scanned booklet's own answer pages
                printable.append(item)
    numbers = numbers_of([item.record for item in printable], keep_own=arguments.keep_numbers)
    for item, number in zip(printable, numbers, strict=True):
        if arguments.keep_numbers and own_number(item.record) is None:
            console.note(
                tr(
                    "{label}: no number of its own was found, so it becomes No. {number}.",
                    label=item.label,
                    number=number,
                )
            )
    puzzles = []
    for item in label_repeats(replace(item, label=number_label(n)) for item, n in zip(printable, numbers, strict=True)):
        puzzles.append(replace(item.record, entries=None, style=arguments.style or item.record.style))
        if puzzles[-1].label and not fonts.can_print(puzzles[-1].label):
            console.note(
                tr("{label}: no installed font has all of its caption, so part is left out.", label=item.label)
            )
    if not puzzles:
        return exit_code
    extras = Extras(arguments.reference, arguments.name_line, arguments.keep_numbers)
    layout = {"per_page": arguments.per_page, "paper": arguments.paper, "title": arguments.title, "extras": extras}
    where: Answers = "back" if arguments.answers == "back" else "none"
    files = [make_sheet(puzzles, answers=where, **layout)]
    if arguments.answers == "apart" and any(puzzle.solution for puzzle in puzzles):
        files.append(make_sheet(puzzles, answers="only", **layout))
    for place, (path, data) in enumerate(zip(paths, files, strict=False)):
        saving.deliver(data, path, arguments.force)
        if path and place:
            console.note(tr("Wrote the answers to {path}.", path=path))
        elif path:
            saving.tell_written(len(puzzles), path)
    return exit_code


def _paths(arguments: argparse.Namespace) -> list[Path | None]:
    """The sheet's, and that of its answers if they go apart."""
    from scanner.batch.outputs import Guard, names_a_folder

    if arguments.output == "-":
        if arguments.answers == "apart" or (sys.stdout and sys.stdout.isatty()):
            raise UsageError(
                "sheet-not-stdout", "A terminal cannot show a PDF, and a pipe cannot take two; name a file with -o."
            )
        return [None]
    sheet = Path(arguments.output)
    has_other_extension = sheet.suffix[1:].isalpha() and sheet.suffix.lower() != ".pdf"
    if has_other_extension or names_a_folder(arguments.output):
        raise UsageError("sheet-name", "A sheet is one PDF file; give -o a name such as sheet.pdf.")
    paths = [sheet, sheet.with_stem(f"{sheet.stem}-answers")] if arguments.answers == "apart" else [sheet]
    for path in paths:
        Guard(arguments.inputs, arguments.force).require(path)
    return [*paths]
