"""`binairo sheet`: puzzles laid out for printing."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from scanner.cli import console, options
from scanner.errors import OutputError, UsageError
from scanner.messages import about, tr

_LABELS = ("number", "size", "grade", "difficulty", "effort", "technique", "copy", "caption", "none")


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
        "--paper",
        type=str.lower,
        default="a4",
        metavar="P",
        help="a4 (default), a5, letter, or a width and height such as 130x200mm or 6x9in",
    )
    parser.add_argument(
        "--inner-margin", type=str.lower, metavar="LENGTH", help="the margin at the binding, such as 18mm or 0.75in"
    )
    parser.add_argument(
        "--first-page", type=options.parse_count, default=1, metavar="N", help="the number of the first page"
    )
    parser.add_argument(
        "--sort",
        type=str.lower,
        choices=("effort", "size"),
        metavar="BY",
        help="effort, or size (and then grade and effort); default: as given",
    )
    parser.add_argument(
        "--labels",
        type=_parse_labels,
        default="size,difficulty,technique,copy,caption",
        metavar="LIST",
        help=f"what goes with each puzzle's number: {', '.join(_LABELS)} (default: %(default)s)",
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


def _parse_labels(text: str) -> list[str]:
    labels = text.lower().replace(",", " ").split()
    if unknown := [label for label in labels if label not in _LABELS]:
        raise argparse.ArgumentTypeError(
            tr("there is no label {label!r}; choose from {choices:comma}", label=unknown[0], choices=_LABELS)
        )
    return labels


def run(arguments: argparse.Namespace) -> int:
    from scanner.cli import saving
    from scanner.cli.reading import read_items
    from scanner.digitise.items import Item, label_repeats
    from scanner.output import fonts
    from scanner.output.figure import require_scannable
    from scanner.output.sheet import Answers, Extras, make_sheet, measures, number_label, numbers_of, order_of

    paths = _paths(arguments)
    measures(arguments.paper, arguments.inner_margin)  # these two refuse now rather than after every photo is read
    fonts.find(arguments.title or "")
    ocr = arguments.keep_numbers or "grade" in arguments.labels
    items, exit_code = read_items(arguments.inputs, replace(options.scan_options(arguments), ocr=ocr))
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
    if arguments.sort:
        order = order_of([item.record for item in printable], arguments.sort, arguments.labels)
        printable = [printable[place] for place in order]
    numbers = numbers_of([item.record for item in printable], keep_own=arguments.keep_numbers)
    for item, number in zip(printable, numbers, strict=True):
        if arguments.keep_numbers and item.record.number is None:
            console.note(
                tr(
                    "{label}: no number of its own was found, so it becomes No. {number}.",
                    label=item.label,
                    number=number,
                )
            )
    puzzles = []
    numbered = [replace(item, label=number_label(number)) for item, number in zip(printable, numbers, strict=True)]
    for given, item in zip(printable, label_repeats(numbered), strict=True):
        puzzles.append(replace(item.record, entries=None, style=arguments.style or item.record.style))
        if item.record is not given.record:
            names = dict(number=item.label, label=given.label, original=item.record.copy_of)
            console.note(tr("{number} ({label}) repeats {original}.", **names))
        if "caption" in arguments.labels and not fonts.can_print(item.record.caption or ""):
            console.note(
                tr("{label}: no installed font has all of its caption, so part is left out.", label=item.label)
            )
    if not puzzles:
        return exit_code
    extras = Extras(
        reference=arguments.reference,
        name_line=arguments.name_line,
        own_numbers=arguments.keep_numbers,
        labels=arguments.labels,
        in_order=bool(arguments.sort),
        inner_margin=arguments.inner_margin,
        first_page=arguments.first_page,
    )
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
