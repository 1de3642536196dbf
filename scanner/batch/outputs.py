"""Where results go, under what names, and the care never to write over an input or a file that is not ours."""

import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from scanner.batch.listing import STANDARD_INPUT
from scanner.errors import UsageError
from scanner.formats.atomic import already_exists, cannot_write

# Our pictures end in this. Every format lets it pass, AVIF as a box to skip, and an editor drops it when it saves.
MARK = b"\0\0\0\x21free\n%binairo-scanner marked\n"
_UNSAFE_IN_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]')


@dataclass(frozen=True)
class Target:
    """Where results go. No path means standard output."""

    path: Path | None
    is_folder: bool
    format: str

    @property
    def folder(self) -> Path:
        return Path() if self.path is None else self.path if self.is_folder else self.path.parent


def target_of(name: str | None, format: str | None, *, prefer_folder: bool = False, several: bool = False) -> Target:
    """A folder is named by being one, by a final slash or, if preferred or needed, by having no extension."""
    from scanner.formats.writing import FORMATS

    path = None
    if name and name != "-":
        path = Path(name)
        extension = path.suffix.lower() if path.suffix[1:].isalpha() else ""
        prefer_folder = prefer_folder or (several and not FORMATS[format or "rows"].holds_several)
        if (not _exists(path) and prefer_folder and not extension) or names_a_folder(name):
            return Target(path, True, format or "rows")
        format = format or next((key for key, known in FORMATS.items() if known.extension == extension), None)
        if not format and extension:
            raise UsageError(
                "extension-unknown",
                "No format goes by {extension}; give --format, or end the name with / for a folder.",
                extension=extension,
            )
    format = format or "rows"
    if several and not FORMATS[format].holds_several:
        raise UsageError(
            "format-needs-folder",
            "One {format} file holds one puzzle; name a folder with -o, or use PDF.",
            format=format.upper(),
        )
    if not path and FORMATS[format].is_binary and sys.stdout and sys.stdout.isatty():
        raise UsageError(
            "format-not-terminal",
            "A {format} file cannot be shown in a terminal; name one with -o.",
            format=format.upper(),
        )
    return Target(path, False, format)


def _exists(path: Path) -> bool:
    """Raises for a place that cannot even be looked at, such as a name too long for the system."""
    try:
        return path.exists()
    except OSError as error:
        raise cannot_write(path, error) from error


def names_a_folder(name: str) -> bool:
    return name.endswith(("/", os.sep)) or os.path.isdir(name)  # noqa: PTH112 (Path raises on a name that is too long)


class Guard:
    """An input is never replaced, under whatever name or link, and another file only by `force` or if it `is_ours`."""

    def __init__(self, inputs: Iterable[str], force: bool, is_ours: Callable[[Path], bool] = lambda _: False) -> None:
        self._inputs, self.force, self._is_ours = set(map(_identity, inputs)) - {None}, force, is_ours
        self._given: set[str] = set()

    def is_input(self, path: Path) -> bool:
        return _identity(path) in self._inputs

    def allows(self, path: Path) -> bool:
        if not _exists(path):
            return True
        return not (self.is_input(path) or path.is_dir()) and (self.force or not path.is_file() or self._is_ours(path))

    def refuse_input(self, path: Path, option: str = "-o") -> None:
        if self.is_input(path):
            raise UsageError(
                "output-is-input",
                "{output} is an input, and an input is never overwritten; choose another name for {option}.",
                output=path,
                option=option,
            )

    def require(self, path: Path, option: str = "-o") -> None:
        """Raise before the work rather than after it."""
        self.refuse_input(path, option)
        if not self.allows(path):
            raise already_exists(path)

    def free(self, wanted: Path) -> Path:
        """The path, numbered if it may not be written or was given out before. Some disks do not tell case apart."""
        paths = map(wanted.with_stem, numbered(wanted.stem, "-"))
        path = next(path for path in paths if path.name.casefold() not in self._given and self.allows(path))
        self._given.add(path.name.casefold())
        return path


def _identity(name: str | Path) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):  # a missing input is reported when its turn comes
        status = os.fstat(0) if name == STANDARD_INPUT else Path(name).stat()
        return status.st_dev, status.st_ino
    return None


def is_marked(path: Path) -> bool:
    """Whether it is a picture that solve, check or hint wrote."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                stream.seek(-len(MARK), os.SEEK_END)
                return stream.read() == MARK
    return False


def safe_stem(name: str) -> str:
    """A short name that every system takes."""
    stem = unicodedata.normalize("NFC", _UNSAFE_IN_NAMES.sub("_", Path(name).stem))[:50].strip(". -")
    return f"_{stem}" if re.fullmatch(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?", stem) else stem or "puzzle"


def numbered(stem: str, joint: str = "_") -> Iterator[str]:
    yield stem
    yield from (f"{stem}{joint}{number}" for number in count(2))
