"""A quick part of `benchmarks.damaged`, and the inputs that once broke it."""

import random
import struct
import subprocess
import sys

import pytest
from PIL import Image

import scanner
from benchmarks import oddities
from benchmarks.damaged import OUTCOMES, outcome_of
from benchmarks.processes import BINAIRO
from scanner.errors import TooLargeError

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "ignore::UserWarning")

EVERY_KIND = [(maker.__name__, seed) for maker in dict.fromkeys(oddities.MAKERS) for seed in (1000, 1001)]
ONCE_PRINTED = [("spliced", 9), ("sliver", 44), ("bad_header", 93), ("truncated", 153)]
ONCE_HUNG = [("chequerboard", 81), ("graph_paper", 301)]


@pytest.mark.parametrize(("kind", "seed"), [*EVERY_KIND, *ONCE_PRINTED, *ONCE_HUNG])
def test_a_damaged_input_gets_a_report_or_a_clear_error(kind, seed, capfd):
    assert outcome_of(getattr(oddities, kind)(random.Random(seed))) in OUTCOMES
    assert sys.platform == "win32" or capfd.readouterr() == ("", "")


def test_the_decoders_log_stays_off_the_terminal(tmp_path):
    """In its own process, because pytest catches what is logged."""
    path = tmp_path / "samples.tif"
    Image.new("RGB", (8, 8)).save(path)
    samples_per_pixel = struct.Struct("<HHIH")
    path.write_bytes(
        path.read_bytes().replace(samples_per_pixel.pack(277, 3, 1, 3), samples_per_pixel.pack(277, 3, 1, 1027))
    )
    run = subprocess.run([*BINAIRO, "solve", path], capture_output=True, text=True, check=False)
    assert run.returncode == 3
    assert [line.partition(":")[0] for line in run.stderr.splitlines()] == ["binairo"]


def test_past_each_limit_the_refusal_names_it(tmp_path):
    for path, words in oddities.write_oversized(tmp_path).items():
        with pytest.raises(TooLargeError, match=words):
            scanner.scan(path)
        path.unlink()
