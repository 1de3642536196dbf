import json
import os
import pickle
import shutil
import subprocess
import sys

import pytest

import scanner
from scanner.messages import LANGUAGES, say, speaking, tr_n, words
from scanner.messages.languages import LOCALE
from scanner.messages.message import restored, stored


def in_language(code, message):
    with speaking(code):
        return words(message)


def first_hint(row, style):
    return scanner.hint([row, *["." * len(row)] * 5], style=style).hints[0].message


@pytest.mark.parametrize(
    ("code", "style", "expected"),
    [
        ("de", "discs", "Platz für einen schwarzen Kreis. Der Abschnitt R1C3–R1C5 braucht einen schwarzen"),
        ("de", "digits", "Platz für eine 0. Der Abschnitt R1C3–R1C5 braucht eine 0,"),
        ("fr", "sun-moon", "La ligne 1 n’a plus de place que pour une seule lune. Il faut une lune dans"),
        ("fr", "discs", "pour un seul rond noir. Il faut un rond noir dans"),
        ("nl", "xo", "In rij 1 past nog maar één O."),
    ],
)
def test_a_symbol_takes_its_gender_and_case(code, style, expected):
    assert expected in in_language(code, first_hint("0....0", style))


def test_lists_numbers_and_plurals_follow_the_language():
    message = first_hint("0.0...", "sun-moon")
    assert "zwischen zwei Monden derselben Zeile" in in_language("de", message)
    counts = {}
    for code in LANGUAGES:
        with speaking(code):
            counts[code] = [tr_n("{n:,} puzzle", "{n:,} puzzles", count) for count in (0, 1, 1200)]
    assert counts == {
        "en": ["0 puzzles", "1 puzzle", "1,200 puzzles"],
        "nl": ["0 puzzels", "1 puzzel", "1.200 puzzels"],
        "fr": ["0 grille", "1 grille", "1\u202f200 grilles"],
        "de": ["0 Rätsel", "1 Rätsel", "1.200 Rätsel"],
    }


def test_the_library_stays_english_whatever_is_spoken():
    with speaking("nl"), pytest.raises(scanner.ScannerError) as raised:
        assert scanner.check(["00..", "....", "....", "...."]).summary == "Nothing is wrong so far."
        scanner.Grid(["0{x}"])
    assert str(raised.value) == "Row 1 holds '{'; use 0, 1 and '.' for a blank."
    assert in_language("nl", str(raised.value)) == "Rij 1 bevat '{'; gebruik 0, 1 en '.' voor leeg."


@pytest.mark.parametrize(
    "carried", [lambda m: pickle.loads(pickle.dumps(m)), lambda m: restored(json.loads(json.dumps(stored(m))))]
)
def test_a_message_survives_another_process_and_a_file(carried):
    message = scanner.check(["000...", *["......"] * 5], style="discs").details[0]
    assert (carried(message), carried(message).id) == (message, "triplet")
    assert in_language("fr", carried(message)).startswith("La ligne 1 contient trois ronds noirs à la suite. Voir")


def test_a_message_that_was_stored_under_other_words_keeps_them():
    assert in_language("de", say("solved", "Done in {time}.", time=3)) == "Done in 3."


def test_an_english_command_loads_neither_babel_nor_pydantic(tmp_path):
    (tmp_path / "grid.txt").write_text("000...\n" + "......\n" * 5)
    code = "import sys, scanner.cli as c; c.main(['check', 'grid.txt']); print({'babel', 'pydantic'} & {*sys.modules})"
    printed = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True).stdout
    assert "R1C1, R1C2 and R1C3" in printed
    assert printed.endswith("set()\n")


@pytest.mark.skipif(os.name == "nt", reason="the user's cache folder cannot be moved on Windows")
def test_a_catalogue_is_compiled_once_and_is_never_stale(tmp_path):
    shutil.copytree(LOCALE.parent, tmp_path / "scanner")
    code = "import sys; from scanner.messages import *; speak('nl'); print(tr('Carry on'), 'babel' in sys.modules)"

    def said(home=tmp_path):
        places = {**os.environ, "HOME": str(home), "XDG_CACHE_HOME": str(home)}
        return subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=places, text=True).split()

    assert [said(), said()] == [["Verdergaan", "True"], ["Verdergaan", "False"]]
    source = tmp_path / "scanner/locale/nl.po"
    source.write_bytes(source.read_bytes().replace(b'"Verdergaan"', b'"Doorgaan"'))
    assert said() == ["Doorgaan", "True"]
    for compiled in tmp_path.rglob("*.mo"):
        compiled.write_bytes(compiled.read_bytes()[:1000])
    assert said() == said(home=source) == ["Doorgaan", "True"]  # a damaged cache, and none that can be written
