"""The languages, the one being spoken, and their catalogues. English needs no catalogue, and never loads Babel."""

import gettext
import io
import os
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

ENGLISH = "en"
LANGUAGES = {"en": "English", "nl": "Nederlands", "fr": "Français", "de": "Deutsch"}
LOCALE = Path(__file__).parents[1] / "locale"

_spoken = ContextVar("language", default=ENGLISH)


def language() -> str:
    """The language that this thread puts messages into."""
    return _spoken.get()


def speak(code: str) -> None:
    _spoken.set(code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(before)


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    """Compiled at first use into the user's cache, under the source's checksum, so that a stale one is never read."""
    if code == ENGLISH:
        return gettext.NullTranslations()
    from platformdirs import user_cache_path

    checksum = zlib.crc32((LOCALE / f"{code}.po").read_bytes())
    path = user_cache_path("binairo", appauthor=False) / f"{code}-{checksum:08x}.mo"
    with suppress(OSError, ValueError, struct.error), path.open("rb") as file:
        return gettext.GNUTranslations(file)
    from babel.messages.mofile import write_mo

    write_mo(compiled := io.BytesIO(), entries_of(code))
    with suppress(OSError):  # without a cache, each run compiles
        path.parent.mkdir(parents=True, exist_ok=True)
        (draft := path.with_suffix(f".{os.getpid()}")).write_bytes(compiled.getvalue())
        draft.replace(path)
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


@cache
def entries_of(code: str) -> Any:
    from babel.messages.pofile import read_po

    with (LOCALE / f"{code}.po").open("rb") as file:
        return read_po(file)


def for_scripts(folder: str) -> dict[str, tuple[str, ...]]:
    """The translations that a page must carry for the JavaScript in this folder of the source."""
    return {
        as_forms(entry.id)[0]: as_forms(entry.string)
        for entry in (() if language() == ENGLISH else entries_of(language()))
        if any(path.startswith(folder) and path.endswith(".js") for path, _ in entry.locations)
        if all(as_forms(entry.string)) and not entry.fuzzy
    }


def as_forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """Babel gives one string for an entry without a plural."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)
