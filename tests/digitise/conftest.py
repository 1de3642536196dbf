from types import SimpleNamespace

import pytest

from scanner.cli import main
from scanner.puzzle.generator import generate_many


@pytest.fixture
def binairo(tmp_path, monkeypatch, capsysbinary):
    """Runs a command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        out, err = capsysbinary.readouterr()
        return SimpleNamespace(code=code, out=out, err=err.decode())

    return run


@pytest.fixture(scope="session")
def made():
    return list(generate_many(6, 6, "easy", seed="digitise"))
