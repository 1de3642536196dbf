"""A quick part of `benchmarks.damaged`, and the inputs that once broke it."""

import random
import sys

import pytest

import scanner
from benchmarks import oddities
from benchmarks.damaged import OUTCOMES, outcome_of
from scanner.errors import TooLargeError

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "ignore::UserWarning")

EVERY_KIND = [(maker.__name__, seed) for maker in dict.fromkeys(oddities.MAKERS) for seed in (1000, 1001)]
ONCE_PRINTED = [("spliced", 9), ("sliver", 44), ("bad_header", 93), ("truncated", 153)]
ONCE_HUNG = [("chequerboard", 81), ("graph_paper", 301)]


@pytest.mark.parametrize(("kind", "seed"), [*EVERY_KIND, *ONCE_PRINTED, *ONCE_HUNG])
def test_a_damaged_input_gets_a_report_or_a_clear_error(kind, seed, capfd):
    assert outcome_of(getattr(oddities, kind)(random.Random(seed))) in OUTCOMES
    assert sys.platform == "win32" or capfd.readouterr() == ("", "")


def test_past_each_limit_the_refusal_names_it(tmp_path):
    for path, words in oddities.write_oversized(tmp_path).items():
        with pytest.raises(TooLargeError, match=words):
            scanner.scan(path)
        path.unlink()
