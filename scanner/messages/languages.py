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
    """`forms` holds the plural forms of each (id, English), and `in_scripts` the English that the browser asks for."""

    forms: dict[tuple[str, str], tuple[str, ...]]
    form_for: Callable[[int], int]
    in_scripts: tuple[str, ...]


@cache
def catalogue(code: str) -> Catalogue:
    """Read from the .po file itself, so that there is nothing to compile and nothing to go stale."""
    from gettext import c2py

    from babel.messages.pofile import read_po

    with (LOCALE / f"{code}.po").open("rb") as file:
        entries = read_po(file)
    forms, in_scripts = {}, []
    for entry in entries:
        english, texts = as_forms(entry.id)[0], as_forms(entry.string)
        if english and all(texts) and not entry.fuzzy:
            forms[entry.context or "", english] = texts
            if any(path.endswith(".js") for path, _ in entry.locations):
                in_scripts.append(english)
    return Catalogue(forms, c2py(entries.plural_expr), tuple(in_scripts))


def as_forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """Babel gives one string for an entry without a plural."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)
