import codecs

import pytest

from scanner.errors import NoPuzzleError, TooLargeError, UnreadableError
from scanner.formats.puzzle_files import read_puzzles
from scanner.puzzle.grid import Grid

ROWS = ["1...0.", "..0..1", "......", "0.11..", "....0.", ".1..00"]
OTHER = [".0..1.", "1.....", "..0..0", ".1....", "...0.1", "00...."]
PLAIN = "\n".join(ROWS) + "\n"
SMALL, SMALL_ANSWER = ".1.0\n..0.\n.0..\n11.0\n", "0110\n1001\n0011\n1100\n"


def spell(symbols="01.", between="", before="", after="", end="\n", rows=ROWS):
    meaning = dict(zip("01.", symbols, strict=True))
    return "".join(before + between.join(meaning[cell] for cell in row) + after + end for row in rows)


def clues(content):
    return [
        list(record.clues.rows) for record in read_puzzles(content.encode() if isinstance(content, str) else content)
    ]


CSV = spell(["0", "1", ""], ",")
NUMBERS = [[-1 if cell == "." else int(cell) for cell in row] for row in ROWS]
SPELLINGS = {
    "plain": PLAIN,
    "no final newline": PLAIN.strip(),
    **{f"blank {blank}": spell("01" + blank) for blank in "-_*?2xX ·–□b"},
    **{f"spaced, blank {blank}": spell(["0", "1", blank], " ") for blank in ("-", "_", "2", "-1", " ", "None")},
    **{f"symbols {pair}": spell(pair + ".") for pair in ("OX", "ox", "●○", "■□", "BW", "21", "0X", "O1", "ОХ", "０１")},
    "emoji discs": spell(["⚫\ufe0f", "⚪\ufe0f", "."]),
    "x and o with spaces": spell("OX "),
    "trailing spaces trimmed": "\n".join(row.replace(".", " ").rstrip() or " " * 6 for row in ROWS),
    **{f"empty fields {between!r}": spell(["0", "1", ""], between) for between in (",", ";", "\t", ", ")},
    "quoted fields": spell(['"0"', '"1"', '""'], ","),
    "trailing delimiter": spell(between=",", after=","),
    "trailing delimiter after empty fields": spell(["0", "1", ""], ",", after=","),
    "decimals": spell(["0.0", "1.0", ""], ","),
    "decimal commas": spell(["0,0", "1,0", ""], ";"),
    "not a number": spell(["0.0", "1.0", "nan"], " "),
    "booleans": spell(["FALSE", "TRUE", ""], ","),
    "one cell spelled n/a": CSV.replace("1,,", "1,n/a,", 1),
    "spreadsheet title": "sep=,\nMonday,,,,,\n,,,,,\n" + CSV,
    "spreadsheet offset": ",,,,,,\n" + spell(["0", "1", ""], ",", before=","),
    "data frame": ",0,1,2,3,4,5\n" + "".join(f"{n},{line}\n" for n, line in enumerate(CSV.split())),
    "labels": "   A B C D E F\n" + "".join(f"{n}  {' '.join(row)}\n" for n, row in enumerate(ROWS, 1)),
    "spaces in a gap": CSV.replace("\n", "\n   \n", 1),
    "framed": spell("01 ", before="|", after="|"),
    "ascii table": "+---" * 6 + "+\n" + spell("01 ", " | ", "| ", " |", "\n" + "+---" * 6 + "+\n"),
    "markdown": "|   " * 6 + "|\n" + "|---" * 6 + "|\n" + spell("01.", " | ", "| ", " |"),
    "box drawing": "┏━━━━━━┓\n" + spell(before="┃", after="┃") + "┗━━━━━━┛",
    "boxes of three": "\n".join(f"{r[:3]} | {r[3:]}" + ("\n---------" if n == 2 else "") for n, r in enumerate(ROWS)),
    "indented": spell(before="    ", after="  "),
    "double spaced": spell(end="\n\n"),
    "stray empty line": PLAIN.replace("\n", "\n\n", 1),
    "old mac": spell(end="\r"),
    "doubled carriage return": CSV.replace("\n", "\r\r\n"),
    "side": "6\n" + PLAIN,
    "size": "6 x 6\n\n" + PLAIN,
    "puzzle's number": "12\n" + PLAIN,
    "puzzle's number with a dot": "1.\n" + PLAIN,
    "date": "2021-01-10\n" + PLAIN,
    "underlined title": "Puzzle\n------\n" + PLAIN,
    "title of cell letters": "OXO\n" + PLAIN,
    "comments": "# first\n" + PLAIN.replace("\n", "  // note\n", 1) + "# last",
    "code fence": f"```\n{PLAIN}```",
    "one line": "".join(ROWS),
    "slashes": "/".join(ROWS),
    "wrapped under its size": "6\n" + "".join(ROWS)[:20] + "\n" + "".join(ROWS)[20:],
    "free binoxxo": " ".join(spell("OX_", end="")).replace("O _", "O\n_"),
    "nested list": f"grid = {NUMBERS}",
    "flat list": str([cell for row in NUMBERS for cell in row]),
    "list of strings": str(ROWS),
    "list of strings, a line each": "[\n" + spell(before='  "', after='",') + "]",
    "foreign object": f'{{"Name": "x", "data": {{"Grid": {NUMBERS}}}}}',
    "fenced object": f'```json\n{{"puzzle": "{"".join(ROWS)}"}}\n```',
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_reads_as_the_same_puzzle(name):
    assert clues(SPELLINGS[name]) == [ROWS]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(encoding):
    (record,) = read_puzzles(f"Rätsel für Montag\r\n{PLAIN}".encode(encoding))
    assert (record.clues, record.caption) == (Grid(ROWS), "Rätsel für Montag")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_is_known_by_its_mark_and_never_misread_without(encoding):
    assert read_puzzles(f"\ufeff{PLAIN}".encode(encoding))[0].clues == Grid(ROWS)
    with pytest.raises(UnreadableError, match="UTF-8"):
        read_puzzles(PLAIN.encode(encoding))


@pytest.mark.parametrize(("symbols", "style"), [("01.", "digits"), ("ox.", "xo"), ("●○.", "discs"), ("01x", "digits")])
def test_the_style_is_kept(symbols, style):
    assert read_puzzles(spell(symbols).encode())[0].style == style


@pytest.mark.parametrize(
    "content",
    [
        PLAIN + "\n" + spell(rows=OTHER),
        PLAIN + "-" * 20 + "\n" + spell(rows=OTHER),
        "6\n" + PLAIN + "6\n" + spell(rows=OTHER),
        "".join(ROWS) + "\n" + "".join(OTHER),
        "".join(ROWS) + "\n\n" + "".join(OTHER),
        CSV + ",,,,,\n" + spell(["0", "1", ""], ",", rows=OTHER),
        "\n".join(",".join(left) + ",," + ",".join(right) for left, right in zip(ROWS, OTHER, strict=True)),
        codecs.BOM_UTF8 + PLAIN.encode() + b"\n" + codecs.BOM_UTF8 + spell("ox_", " ", rows=OTHER).encode(),
    ],
)
def test_several_puzzles_in_a_file(content):
    assert clues(content) == [ROWS, OTHER]


def test_titles_go_with_the_grid_below():
    records = read_puzzles(f"Easy one\n{PLAIN}\nHard \x1b[31mone\n{SMALL}".encode())
    assert [record.caption for record in records] == ["Easy one", "Hard [31mone"]


def test_a_full_grid_is_the_solution_only_of_a_puzzle_that_it_completes():
    (record,) = read_puzzles(f"{SMALL}Solution:\n{SMALL_ANSWER}".encode())
    assert record.solution == Grid(SMALL_ANSWER)
    assert len(clues(SMALL + "\n" + SMALL_ANSWER.translate(str.maketrans("01", "10")))) == 2


@pytest.mark.parametrize("rows", [["." * 40] * 40, ["1" * 5] * 7, ["10", "01"], ["0." * 8] * 4, ["." * 16] * 16])
def test_odd_and_impossible_grids_read_as_they_stand(rows):
    assert clues("\n".join(rows)) == [rows]


@pytest.mark.parametrize("header", ["10", "10 10", "10x10", "10,10"])
def test_a_size_of_ones_and_zeros_is_no_row(header):
    rows = ["10........"] * 10
    assert clues("\n".join([header, *rows])) == [rows]


def test_a_rectangle_under_either_order_of_its_size():
    assert clues("4 6\n" + spell(rows=ROWS[:4])) == clues("6 4\n" + spell(rows=ROWS[:4])) == [ROWS[:4]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PLAIN.replace("0.11..", "0.11."), "Line 4 has 5 cells where the other rows have 6"),
        (spell("01-").replace("------", "-----"), "Line 3 has 5 cells"),
        (PLAIN.replace("1...0.", "l...0."), "Line 1 holds 'l'"),
        (PLAIN.replace("0.11..", "0.13.."), "Line 4 holds '3'"),
        (PLAIN.replace(".1..00", "#1..00"), "Line 6 holds '#'"),
        (PLAIN.replace("0.11..", "0.1x.."), "Line 1: the grid mixes 0, 1, x"),
        (spell(between=",").replace("0", "#VALUE!", 1), "Line 1 holds '#value!'"),
        (spell("120"), "Line 1: either 0 or 2 could mean a blank"),
        ("6\n" + spell(rows=ROWS[:5]), "Line 1 gives the size 6x6, but the grid below it is 5x6"),
        ("0.1.....\n" * 4 + "\n" + "1.0.....\n" * 4, "Line 6 may start a new puzzle"),
        (CSV + "1,,,,,\n", "Line 1: the grid's size cannot be told"),
        (",,,,,,,\n" * 2 + spell(["0", "1", ""], ",", before=",,"), "size cannot be told"),
        (("." * 36 + "\n") * 8, "may be a whole 6x6 puzzle or one row"),
        (("0.1......." + "\n") * 6 + "0.1.", "Line 7 has 4 cells"),
        ("0.1.0.1", "too few"),
        ("6x6:abc", "describes 5 cells, and 6x6 needs 36"),
        ("6x6#12345", "random seed"),
        ('{"schema": 3, "clues": ["01", "10"]}', "Upgrade"),
        ('{"clues": ["01", "10"],\nstyle}', "Line 2 is not valid JSON"),
        ('{"clues": ["01", "1"]}', "Row 2 has 1 cells"),
        ('{"clues": ["01", "10"], "doubts": [[5, 5]]}', "must list cells"),
        ('{"a":' * 100_000, "nested too deeply"),
        ('<svg xmlns="http://www.w3.org/2000/svg"/>', "Export it as PNG"),
        ("", "empty"),
        (bytes(range(256)), "not a picture"),
        (b"\xd0\xcf\x11\xe0....", "Save it as .xlsx"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_ragged_and_ambiguous_files_name_the_cause(content, message):
    with pytest.raises(UnreadableError) as refusal:
        clues(content)
    assert message in str(refusal.value)


@pytest.mark.parametrize("content", ["Dear diary,\nnothing today.", '{"puzzles": []}', "Words\n     \nmore words"])
def test_a_text_without_a_grid(content):
    with pytest.raises(NoPuzzleError):
        clues(content)


@pytest.mark.parametrize(
    "content",
    [("." * 42 + "\n") * 42, ("." * 49 + "\n") * 49, "0" * 200_000, "42x42:a", " " * 20_000_001, "0\n" * 600_000],
    ids=lambda content: str(len(content)),
)
def test_limits(content):
    with pytest.raises(TooLargeError, match="limit"):
        clues(content)


def test_a_report_keeps_handwriting_and_doubts_apart():
    report = """{"schema": 1, "source": "a.jpg", "error": null, "puzzles": [{"page": 2, "rows": ["01.0", "..0.", ".0..",
        "11.0"], "hand": ["h...", "....", "....", "...."], "doubtful": [[0, 1]], "corrected": [[3, 3]]}]}"""
    (record,) = read_puzzles(report.encode())
    assert (record.clues, record.hand, record.doubts) == (Grid(SMALL), {(0, 0)}, ((0, 1), (3, 3)))
    assert (record.source, record.page) == ("a.jpg", 2)


def test_a_full_grid_that_breaks_a_law_is_an_attempt_and_no_solution():
    (record,) = read_puzzles(b".1.0\n..0.\n.0..\n11.0\n\n1110\n1001\n0011\n1100\n")
    assert (record.solution, record.marks.rows[0], (0, 0) in record.hand) == (None, "1110", True)


@pytest.mark.parametrize(("assumed", "stated"), [("true", False), ("false", True)])
def test_a_report_that_only_assumed_repeated_lines_does_not_state_them(assumed, stated):
    rows = '"rows": ["0101", "010.", "1...", "...."]'
    (record,) = read_puzzles(f'{{{rows}, "duplicates_allowed": true, "duplicates_assumed": {assumed}}}'.encode())
    assert record.duplicates_allowed == stated
