"""What solve, check and hint have in common: scan each input, show its puzzles, write its pictures, keep going."""

import argparse
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from typing import IO, Any

from scanner.cli import console, options
from scanner.cli.pictures import PictureWriter
from scanner.errors import ScannerError, UnreadableError, UsageError
from scanner.overlays import Mode
from scanner.pipeline import scan
from scanner.puzzle.grid import Grid
from scanner.puzzle.verdict import Verdict
from scanner.report import Failure, Note, Puzzle, Report
from scanner.vision.loading_input import open_input


@dataclass(frozen=True)
class Result:
    """A command's view of one puzzle. `json` replaces or adds keys of the puzzle's report."""

    ok: bool
    show: Callable[[], None]
    json: dict[str, Any] = field(default_factory=dict)
    marked: tuple[Note, ...] = ()


def run(arguments: argparse.Namespace, mode: Mode, result_of: Callable[[Puzzle], Result]) -> int:
    """The highest exit code among the inputs."""
    names: list[str] = arguments.inputs
    clue_file: str | None = arguments.clues
    every_input = [*names, clue_file] if clue_file else names
    if every_input.count(options.STANDARD_INPUT) > 1:
        raise UsageError("Standard input can be read only once; put the other input in a file.")
    if len(names) > 1 and arguments.corrections:
        raise UsageError("--set corrects one puzzle; give one input with it.")
    writer = PictureWriter(arguments.output, mode, len(names), every_input) if arguments.output else None
    keywords = options.scan_keywords(arguments) | {"prefer_handwritten": mode != "solve"}
    if clue_file:
        keywords["clues"] = _read_clues(clue_file)

    exit_code = 0
    for position, name in enumerate(names, 1):
        if arguments.debug and len(names) > 1:
            keywords["debug"] = arguments.debug / f"input-{position}"
        with _scanned(name, keywords) as (report, stream):
            results = [result_of(puzzle) for puzzle in report.puzzles]
            if arguments.json:
                _print_json(report, results)
            else:
                _print_text(report, results, several=len(names) > 1)
            console.flush()
            if report.error:
                console.complain(f"{_shown(name)}: {report.error.message}")
                exit_code = max(exit_code, 2 if report.error.code == UsageError.code else 3)
            if not all(result.ok for result in results):
                exit_code = max(exit_code, 1)
            if writer and stream and not writer.write(stream, report, [result.marked for result in results]):
                exit_code = 3
    return exit_code


def check_json(verdict: Verdict, notes: Sequence[Note]) -> dict[str, Any]:
    """The `check` key that check and hint add to a puzzle."""
    return {
        "ok": verdict.ok,
        "finished": verdict.finished,
        "wrong": len(verdict.mistakes or verdict.removals),
        "notes": [asdict(note) for note in notes],
    }


@contextmanager
def _scanned(name: str, keywords: dict[str, Any]) -> Iterator[tuple[Report, IO[bytes] | None]]:
    """The report, with the input kept open for the overlay: a pipe cannot be read twice."""
    with ExitStack() as stack:
        stream = None
        try:
            stream = stack.enter_context(open_input(options.source_of(name))).stream
            report = scan(stream, name=name, **keywords)
        except ScannerError as error:
            report = Report(name, error=Failure.of(error))
        except MemoryError:
            report = Report(name, error=Failure("too-large", "It needs more memory than is free; try a smaller file."))
        except Exception as error:  # a fault of ours, which must not cost the user the other inputs
            if keywords["debug"]:
                raise
            message = f"Reading it ran into a fault in this program ({error!r}); --debug DIR shows where."
            report = Report(name, error=Failure("unreadable", message))
        yield report, stream


def _read_clues(name: str) -> list[Grid]:
    try:
        report = scan(options.source_of(name))
    except ScannerError as error:
        raise UnreadableError(f"--clues {name}: {error}") from error
    if report.error:
        raise UnreadableError(f"--clues {name}: {report.error.message}")
    if any(puzzle.unsure for puzzle in report.puzzles):
        console.complain(f"--clues {name}: some cells were hard to read; 'binairo solve' on it names them.")
    return [puzzle.clues for puzzle in report.puzzles]


def _print_json(report: Report, results: list[Result]) -> None:
    document = report.to_dict()
    for puzzle, result in zip(document["puzzles"], results, strict=True):
        puzzle.update(result.json)
    console.say(json.dumps(document))


def _print_text(report: Report, results: list[Result], *, several: bool) -> None:
    for puzzle, result in zip(report.puzzles, results, strict=True):
        headed = several or len(results) > 1 or puzzle.number > 1 or puzzle.page > 1
        if headed:
            console.say(_heading(report, puzzle))
        result.show()
        if several or puzzle is not report.puzzles[-1]:
            console.say()
    console.flush()
    for grid in report.skipped if report.puzzles else ():
        page = f" on page {grid.page}" if _has_pages(report) else ""
        console.note(f"{_shown(report.source)}: skipped a grid of {grid.height}x{grid.width}{page}. {grid.reason}")


def _heading(report: Report, puzzle: Puzzle) -> str:
    parts = [_shown(report.source)]
    if _has_pages(report):
        parts.append(f"page {puzzle.page}")
    if len(report.puzzles) > 1 or puzzle.number > 1:
        parts.append(f"puzzle {puzzle.number}")
    return f"== {', '.join(parts)}{f': {puzzle.caption}' if puzzle.caption else ''} =="


def _has_pages(report: Report) -> bool:
    return any(puzzle.page > 1 for puzzle in report.puzzles) or any(grid.page > 1 for grid in report.skipped)


def _shown(name: str) -> str:
    return "standard input" if name == options.STANDARD_INPUT else name.replace("\n", "\\n")
