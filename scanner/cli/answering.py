"""What solve, check and hint have in common: scan each input, show its puzzles, write its pictures, keep going."""

import argparse
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from scanner.batch.listing import Listed, listed, refuse_second_pipe
from scanner.batch.outputs import names_a_folder
from scanner.cli import boards, console, options, reading
from scanner.cli.saving import PictureWriter
from scanner.errors import ScannerError, UnreadableError
from scanner.messages import ENGLISH, about, speaking, tr, tr_n, words, words_in
from scanner.model import Puzzle, Report
from scanner.output.answer import Answer, Mode
from scanner.pipeline.options import ScanOptions
from scanner.record import Record

NOT_CERTAIN = 4


class Work(NamedTuple):
    """`protected` are the files that no output may replace."""

    inputs: list[Listed]
    options: ScanOptions
    writer: PictureWriter | None
    protected: list[str]
    is_pile: bool


def run(arguments: argparse.Namespace, mode: Mode) -> int:
    """The gravest exit code among the inputs."""
    work, exit_code = prepare(arguments, mode), 0
    for each, report in reading.scan_all(work.inputs, work.options, arguments.jobs):
        answers = [Answer.of(puzzle, mode) for puzzle in report.puzzles]
        show(report, answers, arguments, several=work.is_pile)
        tell_answers(report, report.answers)
        exit_code = gravest(exit_code, outcome(report, answers, arguments))
        if work.writer:
            work.writer.add(each, answers)
    return exit_code if not work.writer or work.writer.write(arguments.jobs) else ScannerError.exit_code


def prepare(arguments: argparse.Namespace, mode: Mode) -> Work:
    """Refuses what cannot work before any picture is read."""
    names: list[str] = arguments.inputs
    clues = [arguments.clues] if arguments.clues else []
    refuse_second_pipe([*names, *clues])
    given = reading.gather(names)
    protected, is_pile = [*(each.name for each in given), *clues], len(names) > 1 or names_a_folder(names[0])
    writer = arguments.output and PictureWriter(arguments.output, mode, is_pile, protected, force=arguments.force)
    originals = _read_clues(arguments.clues) if arguments.clues else None
    chosen = replace(options.scan_options(arguments), originals=originals, prefer_handwritten=mode != "solve")
    return Work(given, chosen, writer, protected, is_pile)


def show(
    report: Report,
    answers: list[Answer],
    arguments: argparse.Namespace,
    *,
    several: bool,
    untouched: Sequence[Puzzle] = (),
) -> None:
    if arguments.json:
        told: dict[str, object] = {}
        if answers and answers[0].mode != "solve":
            told["puzzles"] = [answer.to_dict() for answer in answers]
        if untouched:
            told["untouched"] = [{"page": puzzle.page, "number": puzzle.number} for puzzle in untouched]
        with speaking(arguments.lang or ENGLISH):  # a program must get the same whatever the locale
            console.show(json.dumps(words_in(report.to_dict() | told)))
    else:
        _print_text(report, answers, untouched, several=several)
    console.flush()


def tell_answers(report: Report, left_out: Iterable[Puzzle]) -> None:
    if pages := sorted({answer.page for answer in left_out}):
        text = tr_n(
            "{name}: left out the printed answers on page {pages}.",
            "{name}: left out the printed answers on pages {pages}.",
            len(pages),
            name=reading.shown(report.source),
            pages=pages,
        )
        console.note(text)


def outcome(report: Report, answers: Sequence[Answer], arguments: argparse.Namespace) -> int:
    """The exit code for one input, whose failure is told on the way."""
    codes = (1 if not answer.ok else 0 if answer.certain else NOT_CERTAIN for answer in answers)
    return gravest(reading.tell_failure(report, arguments.allow_no_grid), *codes)


def gravest(*exit_codes: int) -> int:
    return max(exit_codes, key=lambda code: (code not in (0, NOT_CERTAIN), code))


def _read_clues(name: str) -> list[Record]:
    ((_, report),) = reading.scan_all([listed(name)], ScanOptions())
    if report.error:
        raise UnreadableError(about(f"--clues {name}", report.error.message))
    return [Record.of(puzzle) for puzzle in report.puzzles]


def _print_text(report: Report, answers: list[Answer], untouched: Sequence[Puzzle], *, several: bool) -> None:
    for answer in answers:
        if several or len(report.puzzles) > 1 or answer.puzzle.number > 1 or answer.puzzle.page > 1:
            console.show(_heading(report, answer.puzzle))
        boards.show_answer(answer)
        if several or answer is not answers[-1]:
            console.show()
    if untouched:
        numbers = [puzzle.number for puzzle in untouched]
        text = tr("Untouched puzzles in {name}: {numbers:comma}.", name=reading.shown(report.source), numbers=numbers)
        console.show(text + "\n" * several)
    console.flush()
    for grid in report.skipped if report.puzzles else ():
        facts = dict(name=reading.shown(report.source), size=f"{grid.height}x{grid.width}", reason=grid.reason)
        if _has_pages(report):
            console.note(tr("{name}: skipped a grid of {size} on page {page}. {reason}", page=grid.page, **facts))
        else:
            console.note(tr("{name}: skipped a grid of {size}. {reason}", **facts))


def _heading(report: Report, puzzle: Puzzle) -> str:
    parts = [words(reading.shown(report.source))]
    if _has_pages(report):
        parts.append(tr("page {number}", number=puzzle.page))
    if len(report.puzzles) > 1 or puzzle.number > 1:
        parts.append(tr("puzzle {number}", number=puzzle.number))
    return f"== {', '.join(parts)}{f': {puzzle.caption}' if puzzle.caption else ''} =="


def _has_pages(report: Report) -> bool:
    return any(puzzle.page > 1 for puzzle in report.puzzles) or any(grid.page > 1 for grid in report.skipped)
