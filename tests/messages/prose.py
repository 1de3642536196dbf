"""Find text that is meant for people and does not pass through the catalogues."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from jinja2 import Environment

from scanner.messages.updating import KEYWORDS

MARKERS = {*KEYWORDS, "trN"}
NAMES = {
    "Binairo",
    "Binairo Scanner",
    "Binoxxo",
    "Tango",
    "Unruly",
    "Files",
}  # the last is what a browser calls a dragged file
# The same in every language: techniques, a source, a seed, the caption and the title within a file, headers and code.
DATA = re.compile(
    r"(Doublet sandwich|Quota completion|Equal pair|Opposite pair|Line completion|Duplication trap|Longer chain"
    r"|Triplet avoidance corner|typed grid|daily \0|Daily puzzle \0|Binairo puzzle, \0 by \0|default-src .*)$"
    r"|const .*Module|\^(im|ex)port "
)
_FOR_PROGRAMMERS = {"TypeError", "AttributeError", "OSError", "PdfiumError", "RuntimeError", "ValueError", "error"}
_HELP = re.compile(r"build_parser|add_parser|add_\w*options?|_EPILOG|INPUT_HELP")
_TWO_WORDS = re.compile(r"(?<![-\w\0])[A-Za-z][a-z]+[,:;.]? [a-z\0]|\0 [a-z]{2}")
_SQL_OR_MARKUP = re.compile(r"\b(SELECT|INSERT|REPLACE|DELETE|PRAGMA|PRIMARY)\b|<\w|\w=\"")
_HOLE = r"\$\{(?:[^{}`]|`[^`]*`|\{[^{}]*\})*\}"  # in a template string
_TOKEN = re.compile(r'//.*|/\*[\s\S]*?\*/|(?<=[(= ])/\S+/|"(?:\\.|[^"\n])*"|`(?:' + _HOLE + r"|[^`])*`|\w+|\S")
_SENTENCE = re.compile(r"(?<![\w-])([A-Z] (?=[a-z])|[A-Z][a-z’]+(?![\w-]))")


def unmarked(path: Path) -> Iterator[tuple[int, str]]:
    """Each line with such text, and the text. Help for the command line stays English."""
    finder = {".py": _in_python, ".js": _in_script, ".html": _in_template}[path.suffix]
    return ((line, text) for line, text in finder(path.read_text("utf-8")) if text.strip() not in NAMES)


def _in_python(source: str) -> Iterator[tuple[int, str]]:
    waiting: list[ast.AST] = [ast.parse(source)]
    while waiting:
        match node := waiting.pop():
            case ast.Expr(ast.Constant()) | ast.Assert():
                pass
            case ast.FunctionDef(name) | ast.Assign([ast.Name(name)]) if _HELP.fullmatch(name):
                pass
            case ast.Call(ast.Name(name), [message]) if name in MARKERS and name.endswith("Error"):
                waiting.append(message)
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in MARKERS | _FOR_PROGRAMMERS:
                waiting += node.keywords
            case ast.Constant(str()) | ast.JoinedStr():
                parts = node.values if isinstance(node, ast.JoinedStr) else [node]
                text = "".join(part.value if isinstance(part, ast.Constant) else "\0" for part in parts)
                is_prose = _TWO_WORDS.search(text.removeprefix("binairo").removeprefix("--clues"))
                if is_prose and not (DATA.match(text) or _SQL_OR_MARKUP.search(text)):
                    yield node.lineno, text
            case _:
                waiting += ast.iter_child_nodes(node)


def _in_script(source: str) -> Iterator[tuple[int, str]]:
    before = ["", "", "", ""]
    for token in _TOKEN.finditer(source):
        value, line = token[0], source.count("\n", 0, token.start()) + 1
        is_marked = before[-2:] in (["tr", "("], ["trN", "("]) or before[-4:-2] == ["trN", "("]
        text = re.sub(_HOLE, "\0", value[1:-1])
        is_text = value[0] in '"`' and before[-2] != "class"
        is_prose = _SENTENCE.search(text) or (value[0] == "`" and _TWO_WORDS.search(text))
        if is_text and is_prose and not is_marked:
            yield line, text
        before.append(value)


def _in_template(source: str) -> Iterator[tuple[int, str]]:
    page, before = "", ["", "", "", ""]
    for line, kind, value in Environment().lex(source):
        page += value if kind == "data" else "\n" * value.count("\n") + " "
        if kind == "string" and _SENTENCE.match(value[1:]) and not MARKERS.intersection((before[-2], before[-4])):
            yield line, value[1:-1]
        if kind != "whitespace":
            before.append(value)
    page = re.sub(r"(?s)<style>.*?</style>", lambda found: "\n" * found[0].count("\n"), page)
    for found in re.finditer(r'>([^<>]+)(?=<)|\b(?:alt|title|placeholder|aria-label)="([^"]*)"', page):
        if re.search("[a-z]{2}", text := found[1] or found[2]):
            yield page.count("\n", 0, found.start()) + 1, text.strip()
