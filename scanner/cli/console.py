"""Standard output and standard error: any encoding, a closed pipe, a full disk, and users' text kept as text."""

import codecs
import contextlib
import io
import os
import re
import sys
from collections.abc import Generator, Iterable, Iterator
from typing import TextIO, TypeVar

from scanner.errors import OutputError
from scanner.messages import words

T = TypeVar("T")

# Control characters could drive the terminal, and direction marks could reorder the line.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_PLAIN = {"×": "x", "–": "-", "—": "-", "‘": "'", "’": "'", "“": '"', "”": '"', "…": "...", "→": "->", "·": "."}
_PLAIN |= {"„": '"', "«": '"', "»": '"', "\u00a0": " ", "\u202f": " "}


def prepare() -> None:
    """Make the streams spell out what their encoding lacks, instead of failing."""
    codecs.register_error("binairo", _spell_plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="binairo")


def show(text: str = "") -> None:
    """Print a result."""
    with _writing() as output:
        output.write(printable(text) + "\n")


def write_bytes(data: bytes) -> None:
    """Send a file's content to standard output, unchanged."""
    with _writing() as output:
        output.flush()
        output.buffer.write(data)


def flush() -> None:
    if sys.stdout is not None:
        with _writing() as output:
            output.flush()


def note(text: str) -> None:
    """Print progress or a remark on standard error. Where that fails too, there is nobody left to tell."""
    if sys.stderr is not None:
        try:
            print(printable(text), file=sys.stderr, flush=True)
        except OSError:
            _discard(sys.stderr)


def complain(text: str) -> None:
    note(f"binairo: {words(text)}")


def tracked(items: Iterable[T], total: int, done: int = 0, *, unit: str) -> Generator[T, None, None]:
    """The items, counted off in a bar where there are several and a terminal to show it."""
    if total <= max(1, done) or not (sys.stderr and sys.stderr.isatty()):
        yield from items
        return
    from tqdm import tqdm

    with tqdm(total=total, initial=done, unit=unit, leave=False, dynamic_ncols=True) as bar:
        for item in items:
            bar.clear()  # whatever is printed about the item gets a line of its own
            yield item
            if not bar.update():
                bar.refresh()


def printable(text: str) -> str:
    """The text in the user's language, with every control character but newline and tab written as an escape."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], words(text))


def one_line(text: str) -> str:
    """For text that holds a file's name, which must not pass for a line of ours."""
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")


def can_show(characters: str) -> bool:
    """Whether standard output's encoding has these characters."""
    try:
        characters.encode(getattr(sys.stdout, "encoding", None) or "ascii")
    except UnicodeEncodeError:
        return False
    return True


def has_colour() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not (sys.stdout and sys.stdout.isatty()):
        return False
    return os.name != "nt" or "WT_SESSION" in os.environ or "TERM" in os.environ  # the old console prints the codes


def show_coloured(text: str) -> None:
    """Print text of our own, whose colour codes are meant."""
    with _writing() as output:
        output.write(text + "\n")


@contextlib.contextmanager
def _writing() -> Iterator[TextIO]:
    if sys.stdout is None:
        raise OutputError("stdout-closed", "Standard output is closed, so the result has nowhere to go.")
    try:
        yield sys.stdout
    except OSError as error:
        _discard(sys.stdout)
        if isinstance(error, BrokenPipeError):
            raise OutputError(
                "stdout-closed-early", "Standard output was closed before the whole result was written."
            ) from error
        raise OutputError(
            "stdout-failed",
            "The result could not be written ({strerror}); send it somewhere else.",
            strerror=error.strerror,
        ) from error


def _discard(stream: TextIO) -> None:
    """Point a failed stream at nothing, or Python would fail on it again when it exits."""
    with contextlib.suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _spell_plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(_PLAIN.get(character) or ascii(character)[1:-1] for character in missing), error.end
