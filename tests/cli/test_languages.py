from pathlib import Path

import pypdfium2
import pytest

CLUES = "1..0.. ..00.1 .00..1 ...... 00.1.. .1..00"
WRONG = "1110.. ..00.1 .00..1 ...... 00.1.. .1..00"


@pytest.fixture
def locale(monkeypatch):
    def set_to(**variables):
        for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
            monkeypatch.setenv(name, variables.get(name, ""))

    return set_to


@pytest.mark.parametrize(
    ("variables", "options", "word"),
    [
        ({"LANG": "nl_BE.UTF-8"}, [], "Opgelost"),
        ({"LANG": "nl_BE.UTF-8", "LC_MESSAGES": "fr_CH"}, [], "Résolue"),
        ({"LANG": "lb_LU.UTF-8", "LANGUAGE": "lb:de:en"}, [], "Gelöst"),
        ({"LANG": "German_Austria.1252"}, [], "Gelöst"),
        ({"LC_ALL": "C.UTF-8", "LANGUAGE": "de"}, [], "Solved"),
        ({"LANG": "ja_JP.UTF-8"}, [], "Solved"),
        ({"LANG": "nl_NL.UTF-8"}, ["--lang", "en"], "Solved"),
        ({"LANG": "C"}, ["--lang=FR"], "Résolue"),
    ],
)
def test_the_command_follows_lang_and_else_the_locale(binairo, typed, locale, variables, options, word):
    locale(**variables)
    assert word in binairo("solve", typed(CLUES), *options).out


def test_a_usage_error_is_in_the_language_and_an_unknown_one_is_refused(binairo, typed):
    ran = binairo("solve", typed(CLUES), "--size", "big", "--lang", "nl")
    assert (ran.code, "'big' is geen formaat" in ran.err) == (2, True)
    assert binairo("solve", typed(CLUES), "--lang", "xx").code == 2


def without_words(value):
    if isinstance(value, dict):
        return {key: without_words(item) for key, item in value.items() if key not in ("text", "message", "title")}
    return list(map(without_words, value)) if isinstance(value, list) else value


@pytest.mark.parametrize("arguments", [("hint", CLUES), ("check", WRONG), ("solve", "2")])
def test_json_changes_only_its_sentences_and_only_for_lang(binairo, typed, locale, arguments):
    command = (arguments[0], typed(arguments[1]), "--json")
    english = binairo(*command)
    locale(LANG="de_DE.UTF-8")
    assert binairo(*command).out == english.out
    german = binairo(*command, "--lang", "de")
    assert (german.code, without_words(german.reports)) == (english.code, without_words(english.reports))
    assert german.out != english.out
    assert '"id": "' in german.out


@pytest.mark.parametrize("format", ["json", "svg", "png"])
def test_puzzle_files_are_the_same_in_every_language(binairo, typed, format):
    for code in ("en", "fr"):
        binairo("transform", typed(CLUES), "--mirror", "--swap", "-o", f"{code}.{format}", "--lang", code)
    assert Path(f"fr.{format}").read_bytes() == Path(f"en.{format}").read_bytes()


def test_a_printed_sheet_follows_the_language(binairo, typed):
    binairo("sheet", typed(CLUES), "-o", "sheet.pdf", "--reference", "--name-line", "--lang", "de")
    text = " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument("sheet.pdf"))
    assert [word for word in ("Nr. 1", "Datum", "Die Regeln", "Lösung 1") if word not in text] == []


def test_a_batch_is_carried_on_in_another_language(binairo, typed):
    command = ("digitise", typed("1..0.. ...... ...... ...... ...... ....00"), "-o", "out", "--jobs", "1")
    assert "it has several solutions" in binairo(*command).err
    again = binairo(*command, "--lang", "nl").err
    assert "Al gelezen" in again and "er zijn meerdere oplossingen" in again
    assert "Er zijn meerdere oplossingen" in Path("out/review.html").read_text("utf-8")
