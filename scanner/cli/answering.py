"""What solve, check and hint have in common: scan each input, show its puzzles, write its pictures, keep going."""

import argparse
import json
from dataclasses import replace

from scanner.answers.answer import Answer, Mode
from scanner.cli import boards, console, inputs, options
from scanner.cli.pictures import PictureWriter
from scanner.errors import ScannerError, UnreadableError
from scanner.pipeline.scanning import scan
from scanner.record import Record
from scanner.report import Puzzle, Report


def run(arguments: argparse.Namespace, mode: Mode) -> int:
    """The highest exit code among the inputs."""
    names: list[str] = arguments.inputs
    every_input = [*names, arguments.clues] if arguments.clues else names
    inputs.refuse_second_pipe(every_input)
    writer = arguments.output and PictureWriter(arguments.output, mode, len(names), every_input, force=arguments.force)
    originals = _read_clues(arguments.clues) if arguments.clues else None
    chosen = replace(options.scan_options(arguments), originals=originals, prefer_handwritten=mode != "solve")

    exit_code = 0
    for report, stream in inputs.scan_each(names, chosen):
        answers = [Answer.of(puzzle, mode) for puzzle in report.puzzles]
        if arguments.json:
            told = {} if mode == "solve" else {"puzzles": [answer.to_dict() for answer in answers]}
            console.say(json.dumps(report.to_dict() | told))
        else:
            _print_text(report, answers, several=len(names) > 1)
        console.flush()
        exit_code = max(exit_code, inputs.tell_failure(report), int(not all(answer.ok for answer in answers)))
        if writer and stream and not writer.write(stream, report, answers):
            exit_code = ScannerError.exit_code
    return exit_code


def _read_clues(name: str) -> list[Record]:
    try:
        report = scan(options.source_of(name))
    except ScannerError as error:
        raise UnreadableError(f"--clues {name}: {error}") from error
    if report.error:
        raise UnreadableError(f"--clues {name}: {report.error.message}")
    return [Record.of(puzzle) for puzzle in report.puzzles]


def _print_text(report: Report, answers: list[Answer], *, several: bool) -> None:
    for answer in answers:
        if several or len(answers) > 1 or answer.puzzle.number > 1 or answer.puzzle.page > 1:
            console.say(_heading(report, answer.puzzle))
        boards.show_answer(answer)
        if several or answer is not answers[-1]:
            console.say()
    console.flush()
    for grid in report.skipped if report.puzzles else ():
        page = f" on page {grid.page}" if _has_pages(report) else ""
        what = f"a grid of {grid.height}x{grid.width}{page}"
        console.note(f"{inputs.shown(report.source)}: skipped {what}. {grid.reason}")


def _heading(report: Report, puzzle: Puzzle) -> str:
    parts = [inputs.shown(report.source)]
    if _has_pages(report):
        parts.append(f"page {puzzle.page}")
    if len(report.puzzles) > 1 or puzzle.number > 1:
        parts.append(f"puzzle {puzzle.number}")
    return f"== {', '.join(parts)}{f': {puzzle.caption}' if puzzle.caption else ''} =="


def _has_pages(report: Report) -> bool:
    return any(puzzle.page > 1 for puzzle in report.puzzles) or any(grid.page > 1 for grid in report.skipped)
