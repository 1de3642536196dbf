"""A copy of the product whose German is the English in Cyrillic letters, so that any Latin word is untranslated."""

import re
import shutil
from pathlib import Path

from babel.dates import get_day_names, get_month_names
from babel.messages.pofile import read_po, write_po

from scanner.messages.languages import LOCALE, as_forms

_LATIN, _CYRILLIC = "abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопярстувшжыз"
_LETTERS = str.maketrans(_LATIN + _LATIN.upper(), _CYRILLIC + _CYRILLIC.upper())
_KEPT = re.compile(r"(\{\w[^}]*\}|<[^>]*>|\|\w+=)")
_DATES = [*get_day_names("wide", locale="de").values(), *get_month_names("wide", locale="de").values()]
# Names, and what Babel and the browser say in German: lists and dates.
_NO_ENGLISH = {"Binairo", "binairo", "Scanner", "Tango", "JSON", "Lines", "CSV", "und", "oder", "Sept"}
_NO_ENGLISH |= {"English", "Nederlands", "Français", "Deutsch", *_DATES, *(name[:3] for name in _DATES)}


def copy_of_product(folder: Path) -> Path:
    for package in ("scanner", "webui"):
        shutil.copytree(LOCALE.parents[1] / package, folder / package)
    path = folder / "scanner/locale/de.po"
    with path.open("rb") as file:
        entries = read_po(file)
    for entry in (entry for entry in entries if entry.id):
        forms = tuple(map(_disguised, as_forms(entry.id)))
        entry.string = forms if entry.pluralizable else forms[0]
    with path.open("wb") as file:
        write_po(file, entries)
    return folder


def _disguised(english: str) -> str:
    return "".join(part if place % 2 else part.translate(_LETTERS) for place, part in enumerate(_KEPT.split(english)))


def english_in(text: str) -> set[str]:
    """Its Latin words, but for the names of files."""
    return set(re.findall(r"[A-Za-zçä]{3,}", re.sub(r"\S*(\w\.[a-z]{3,4}\b|/\w)\S*", "", text))) - _NO_ENGLISH
