"""The catalogues against the source. `python -m scanner.messages.updating` brings them in line."""

import re
from collections import Counter
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from scanner.messages.languages import ENGLISH, LANGUAGES, LOCALE, as_forms
from scanner.messages.message import forms_of
from scanner.messages.updating import extracted, sources
from tests.messages.prose import unmarked

WAYS_TO_SHOW = {"", ",", "words", "or", "comma", "semicolon", "space"}


@pytest.fixture(scope="module")
def template():
    return [entry for entry in extracted() if entry.id]


@pytest.fixture(scope="module", params=[code for code in LANGUAGES if code != ENGLISH])
def entries(request):
    with (LOCALE / f"{request.param}.po").open("rb") as file:
        return [entry for entry in read_po(file, abort_invalid=True) if entry.id]


def described(entries):
    return {(entry.context, as_forms(entry.id), frozenset(path for path, _ in entry.locations)) for entry in entries}


def fields(text):
    return [(name, how, conversion) for _, name, how, conversion in Formatter().parse(text) if name is not None]


def faults(entry, noun_forms):
    """What is wrong with the placeholders, the markup and the options in a translation."""
    english = forms_of(as_forms(entry.id)[-1])[""]
    in_script = any(path.endswith(".js") for path, _ in entry.locations)
    for text in as_forms(entry.string):
        plain = forms_of(text)[""]
        wanted, found = ({name for name, _, _ in fields(each)} for each in (english, plain))
        if wanted ^ found not in (set(), {"n"} if entry.pluralizable else set()):
            yield f"{text}: needs {wanted}"
        for name, how, conversion in (field for form in forms_of(text).values() for field in fields(form)):
            is_known = how in WAYS_TO_SHOW | noun_forms and conversion in (None, "c", "r")
            if name not in wanted | {"n"} or not is_known or (in_script and (how or conversion)):
                yield f"{text}: cannot show {name}"
        if sorted(re.findall(r"<[^>]*>|--[a-z-]*[a-z]", plain)) != sorted(
            re.findall(r"<[^>]*>|--[a-z-]*[a-z]", english)
        ):
            yield f"{text}: has other markup or options"


def test_no_translation_is_missing_or_stale(entries, template):
    assert described(entries) == described(template)
    assert [entry.id for entry in entries if entry.fuzzy or not all(as_forms(entry.string))] == []


def test_placeholders_are_those_of_the_english(entries):
    nouns = [forms_of(entry.string) for entry in entries if as_forms(entry.id)[0].startswith("=")]
    assert [fault for entry in entries for fault in faults(entry, set().union(*nouns))] == []


def test_every_symbol_has_the_same_forms(entries):
    symbols = [set(forms_of(entry.string)) for entry in entries if "|bare=" in entry.id]
    assert len(symbols) == 11
    assert all(forms == symbols[0] >= {"", "bare"} for forms in symbols)


@pytest.mark.parametrize("text", ["{cel} ist falsch.", "Falsch.", "{cell:dativ} ist falsch.", "<b>{cell}</b> falsch."])
def test_a_wrong_placeholder_is_noticed(template, text):
    entry = next(entry for entry in template if entry.context == "look-again").clone()
    entry.string = text
    assert list(faults(entry, {"dat"}))


def test_an_id_names_one_message(template):
    assert [id for id, count in Counter(entry.context for entry in template).items() if id and count > 1] == []


def test_no_text_goes_round_the_catalogues():
    assert [(path.name, *found) for path in sources() for found in unmarked(path)] == []


def test_no_marked_text_escapes_extraction(template):
    """Babel misses a call within another's arguments in JavaScript."""
    known = {as_forms(entry.id)[0] for entry in template}
    scripts = (path.read_text("utf-8") for path in sources() if path.suffix != ".py")
    assert {text for script in scripts for text in re.findall(r'\btr(?:N|_n)?\(\s*"([^"]*)"', script)} - known == set()


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", 'raise UsageError(f"Line {number} is bad.")'),
        ("a.js", "toast(`${count} cells are wrong`);"),
        ("a.js", 'button("Retry");'),
        ("a.html", "<p>{{ count }} cells</p>"),
        ("a.html", '<img alt="Your picture">'),
        ("a.html", '{{ select("size", "Size") }}'),
    ],
)
def test_unmarked_text_is_noticed(tmp_path, name, source):
    (tmp_path / name).write_text(source)
    assert len(list(unmarked(tmp_path / name))) == 1
