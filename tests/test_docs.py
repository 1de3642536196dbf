"""Runs the examples in the README and in docs/, each page in a scratch folder that holds a copy of samples/.

A `console` block holds `$ binairo ...` lines, each followed by its true output, where `...` matches anything. Besides
`binairo`, a line may use `cat FILE`, `ls FOLDER`, `echo $?`, `|`, `<` and `>`. A `pycon` block is a doctest.
Other blocks are not run.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from glob import glob
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


class Shell:
    """As much of a shell as the examples need, so that they also run on Windows."""

    def __init__(self):
        self.exit_code = 0

    def run(self, line):
        """What the terminal would show."""
        words = shlex.split(line.replace("\\\n", " "), comments=True)
        words = [path for word in words for path in ("*" in word and sorted(glob(word))) or [word]]  # noqa: PTH207
        target, source = self._redirection(words, ">"), self._redirection(words, "<")
        data = source.read_bytes() if source else b""
        while "|" in words:
            data = self._program(words[: words.index("|")], data, shown=False)
            words = words[words.index("|") + 1 :]
        data = self._program(words, data, shown=not target)
        if target:
            target.write_bytes(data)
            return ""
        return data.decode().replace("\r\n", "\n")

    @staticmethod
    def _redirection(words, sign):
        if sign not in words:
            return None
        at = words.index(sign)
        del words[at]
        return Path(words.pop(at))

    def _program(self, words, data, shown):
        match words:
            case ["echo", "$?"]:
                return b"%d\n" % self.exit_code
            case ["cat", *names]:
                return b"".join(Path(name).read_bytes() for name in names)
            case ["ls", folder]:
                return "".join(sorted(f"{path.name}\n" for path in Path(folder).glob("[!.]*"))).encode()
            case ["binairo", *arguments]:
                done = subprocess.run(
                    [sys.executable, "-m", "scanner", *arguments],
                    input=data,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT if shown else None,
                    env={**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"},
                    timeout=120,
                    check=False,
                )
                self.exit_code = done.returncode
                return done.stdout
        pytest.fail(f"A console block cannot run {words[0]!r}; put it in an sh block.")


def matches(expected, shown):
    def trimmed(text):
        return "\n".join(line.rstrip() for line in text.strip("\n").splitlines())

    pattern = ".*".join(map(re.escape, trimmed(expected).split("...")))
    return re.fullmatch(pattern, trimmed(shown), re.DOTALL) is not None


def test_output_must_match_but_for_an_ellipsis():
    assert matches("Solved.\n...\nDone.\n", "Solved.  \n0 1\n1 0\nDone.\n")
    assert not matches("Solved.\n", "Solved.\nDone.\n")
    assert not matches("", "Error.\n")


@every_page
def test_examples_are_true(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    monkeypatch.chdir(tmp_path)
    text, shell, names = page.read_text(encoding="utf-8"), Shell(), {}
    for block in BLOCK.finditer(text):
        language, body = block.groups()
        line = text.count("\n", 0, block.start()) + 1
        if language == "console":
            assert body.startswith("$ "), f"{page.name}, line {line}: a console block starts with a command"
            for command, expected in COMMAND.findall(body):
                shown = shell.run(command)
                assert matches(expected, shown), f"{page.name}, line {line}: `{command}` printed\n{shown}"
        elif language == "pycon":
            examples = doctest.DocTestParser().get_doctest(body, names, page.name, str(page), line)
            result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples, clear_globs=False)
            assert result.attempted, f"{page.name}, line {line}: a pycon block holds >>> examples"
            assert not result.failed, f"{page.name}, line {line}: see the captured output"
            names = examples.globs


@every_page
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!\w+:)([^)#\s]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_links_name_headings_that_exist(page):
    links = re.findall(r"\]\((?!\w+:)([^)#\s]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    assert [(file, name) for file, name in links if name not in anchors(page.parent / (file or page.name))] == []
