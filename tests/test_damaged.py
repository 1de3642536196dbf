"""A quick part of `benchmarks.damaged`, and the inputs that once broke it."""

import sys

import pytest

import scanner
from benchmarks import oddities
from benchmarks.damaged import OUTCOMES, outcome_of
from scanner.errors import TooLargeError

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "ignore::UserWarning")

ONCE_PRINTED = [9, 44, 93, 153]
ONCE_HUNG = [81, 301]


@pytest.mark.parametrize("seed", [*range(1000, 1000 + len(oddities.MAKERS)), *ONCE_PRINTED, *ONCE_HUNG])
def test_a_damaged_input_gets_a_report_or_a_clear_error(seed, capfd):
    assert outcome_of(oddities.make(seed)[1]) in OUTCOMES
    assert sys.platform == "win32" or capfd.readouterr() == ("", "")


def test_past_each_limit_the_refusal_names_it(tmp_path):
    for path, words in oddities.write_oversized(tmp_path).items():
        with pytest.raises(TooLargeError, match=words):
            scanner.scan(path)
        path.unlink()
