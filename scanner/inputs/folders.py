"""The pictures and PDFs that a folder stands for."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from scanner.errors import ScannerError
from scanner.inputs.opening import HEAD_BYTES, kind_of
from scanner.messages import say

# Content decides what a file is. These only tell a damaged picture in a folder from a file that was never one.
_PICTURE_SUFFIX = re.compile(r"\.(jpe?g|png|webp|hei[cf]|avif|tiff?|bmp|gif|pdf)", re.IGNORECASE)


@dataclass
class Contents:
    """`failures` pair a name with the cause, and `passed_over` counts the files of other kinds."""

    pictures: list[Path] = field(default_factory=list)
    failures: list[tuple[str, str]] = field(default_factory=list)
    passed_over: int = 0
    ours: int = 0


def is_folder(name: str) -> bool:
    return os.path.isdir(name)  # noqa: PTH112 (Path raises on a name that is too long)


def contents_of(top: str, is_ours: Callable[[Path], bool]) -> Contents:
    """With its subfolders, in natural order, without what is hidden or what `is_ours` knows as our own output."""
    found = Contents()

    def unlisted(error: OSError) -> None:
        message = say(
            "folder-unreadable",
            "The folder cannot be read ({strerror}); check its permissions.",
            strerror=error.strerror,
        )
        found.failures.append((str(error.filename), message))

    def wanted(folder: str, names: list[str]) -> list[str]:
        shown = (name for name in names if not name.startswith("."))
        return sorted(shown, key=natural_order)

    for folder, folders, files in os.walk(top, onerror=unlisted):
        folders[:] = wanted(folder, folders)
        for path in (Path(folder, name) for name in wanted(folder, files)):
            if os.path.islink(path) and not os.path.exists(path):  # noqa: PTH110, PTH114 (Path raises where it is shut out)
                found.failures.append(
                    (
                        str(path),
                        say("broken-link", "It is a link to a file that is not there; mend or remove the link."),
                    )
                )
            elif is_ours(path):
                found.ours += _is_picture(path)
            elif path.is_file() and _is_picture(path):
                found.pictures.append(path)
            else:
                found.passed_over += 1
    if not found.pictures:
        found.failures.append(
            (top, say("folder-empty", "The folder holds no picture or PDF; name puzzle files one by one."))
        )
    return found


def _is_picture(path: Path) -> bool:
    if _PICTURE_SUFFIX.fullmatch(path.suffix):
        return True
    try:
        with path.open("rb") as stream:
            return kind_of(stream.read(HEAD_BYTES)) != "text"
    except (OSError, ScannerError):
        return False


def natural_order(name: str) -> tuple[list[int | str], str]:
    """page2 before page10."""
    parts = re.split(r"([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name
