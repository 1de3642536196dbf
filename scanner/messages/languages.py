"""The languages, the one being spoken, and their catalogues. English needs no catalogue, and never loads Babel."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import NamedTuple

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


class Catalogue(NamedTuple):
    """`forms` holds the plural forms of each (id, English), and `files` the sources that say it."""

    forms: dict[tuple[str, str], tuple[str, ...]]
    form_for: Callable[[int], int]
    files: dict[tuple[str, str], list[str]]


@cache
def catalogue(code: str) -> Catalogue:
    """Read from the .po file itself, so that there is nothing to compile and nothing to go stale."""
    from gettext import c2py

    from babel.messages.pofile import read_po

    with (LOCALE / f"{code}.po").open("rb") as file:
        entries = read_po(file)
    forms, files = {}, {}
    for entry in entries:
        english, texts = as_forms(entry.id)[0], as_forms(entry.string)
        if english and all(texts) and not entry.fuzzy:
            forms[entry.context or "", english] = texts
            files[entry.context or "", english] = [path for path, _ in entry.locations]
    return Catalogue(forms, c2py(entries.plural_expr), files)


def for_scripts(folder: str) -> dict[str, tuple[str, ...]]:
    """The translations that a page must carry for the JavaScript in this folder of the source."""
    if language() == ENGLISH:
        return {}
    forms, _, files = catalogue(language())
    in_scripts = (key for key in files if any(path.startswith(folder) and path.endswith(".js") for path in files[key]))
    return {english: forms[id, english] for id, english in in_scripts}


def as_forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """Babel gives one string for an entry without a plural."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)
