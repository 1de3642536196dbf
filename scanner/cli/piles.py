"""From the names on the command line to a report for each file, folders included, read on every core."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from scanner.cli import console, options
from scanner.cli.progress import tracked
from scanner.errors import ScannerError, UnreadableError, UsageError
from scanner.inputs.folders import contents_of, is_folder
from scanner.inputs.opening import open_input
from scanner.messages import say, tr, tr_n
from scanner.pipeline.options import ScanOptions
from scanner.pipeline.scanning import report_on
from scanner.report import Failure, Report

_WORTH_WORKERS = 4  # tasks; for fewer, starting the processes takes longer than it saves

Task = TypeVar("Task")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Named:
    """An input. Its `source` is a path, or what came out of a pipe, since that cannot be read twice."""

    name: str
    source: str | bytes = b""
    failure: Failure | None = None


def gather(names: Sequence[str], is_ours: Callable[[Path], bool]) -> list[Named]:
    """A folder stands for its pictures and PDFs, but for those that `is_ours` knows as our own output."""
    found = []
    for name in names:
        if name == options.STANDARD_INPUT or not is_folder(name):
            found.append(named(name))
            continue
        contents = contents_of(name, is_ours)
        found += (Named(str(path), str(path)) for path in contents.pictures)
        found += (Named(path, failure=Failure(UnreadableError.code, cause)) for path, cause in contents.failures)
        if contents.passed_over:
            console.note(passed_over(contents.passed_over))
        if count := contents.ours:
            console.note(
                tr_n(
                    "Passed over as our own output: {n:,} picture.",
                    "Passed over as our own output: {n:,} pictures.",
                    count,
                )
            )
    return found


def passed_over(count: int) -> str:
    return tr_n(
        "Passed over as no picture or PDF: {n:,} file.", "Passed over as no picture or PDF: {n:,} files.", count
    )


def named(name: str) -> Named:
    try:
        with open_input(options.source_of(name)) as opened:
            is_file = name != options.STANDARD_INPUT and Path(name).is_file()
            return Named(name, name if is_file else opened.stream.read())
    except (ScannerError, MemoryError) as error:
        return Named(name, failure=Failure.of(error))


def scan_all(inputs: Sequence[Named], chosen: ScanOptions, jobs: int | None = None) -> Iterator[Report]:
    """In the order of the inputs. A bad one has its error in its report, and never stops the others."""
    if len(inputs) > 1 and chosen.corrections:
        raise UsageError(say("set-with-several", "--set corrects one puzzle; give one input with it."))
    tasks = [
        (each, replace(chosen, debug=chosen.debug / f"input-{place}") if chosen.debug and len(inputs) > 1 else chosen)
        for place, each in enumerate(inputs, 1)
    ]
    for report, each in zip(in_order(_scan, tasks, 1 if chosen.debug else jobs, tr("file")), inputs, strict=True):
        yield Report(each.name, error=report) if isinstance(report, Failure) else report


def _scan(task: tuple[Named, ScanOptions]) -> Report | Failure:
    each, chosen = task
    try:
        return each.failure or report_on(each.source, each.name, chosen)
    except Exception as error:
        if chosen.debug and not isinstance(error, ScannerError):
            raise
        return Failure.of(error)


def in_order(
    work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int | None, unit: str
) -> Iterator[Result | Failure]:
    """The result of each task, with a progress bar. A `Failure` stands for one whose process was killed."""
    if jobs == 1 or len(tasks) < (2 if jobs else _WORTH_WORKERS):
        yield from tracked(map(work, tasks), len(tasks), unit=unit)
        return
    from scanner.digitise import workers

    places = {id(task): place for place, task in enumerate(tasks)}
    early: dict[int, Result | Failure] = {}
    given = 0
    with closing(workers.work_through(work, tasks, jobs or workers.cores(), lambda _: None)) as arriving:
        for task, result in tracked(arriving, len(tasks), unit=unit):
            early[places[id(task)]] = result
            while given in early:
                yield early.pop(given)
                given += 1
