"""A page that would take minutes holds up nobody else, and outlives no command."""

import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from benchmarks.oddities import endless_fills, pdf_drawing
from scanner.limits import MAX_PDF_PAGE_SECONDS
from tests.webui.serving import ROOT, serve

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no gentle way to end a process")

ENDLESS = pdf_drawing(endless_fills())


def toiling_renderer(process):
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            for child in psutil.Process(process.pid).children(recursive=True):
                if "scanner.inputs.pdf_process" in child.cmdline() and child.cpu_times().user > 1:
                    return child
        time.sleep(0.05)
    pytest.fail("The command ended by itself.")


def ends_before_its_limit(renderer):
    with suppress(psutil.NoSuchProcess):
        while renderer.status() != psutil.STATUS_ZOMBIE:
            if renderer.cpu_times().user > MAX_PDF_PAGE_SECONDS / 2:
                return False
            time.sleep(0.05)
    return True


@pytest.mark.parametrize("command", [["solve"], ["digitise", "--no-ocr", "-o", "out"]], ids=lambda words: words[0])
def test_sigterm_leaves_nothing_running(tmp_path, command):
    (tmp_path / "endless.pdf").write_bytes(ENDLESS)
    arguments = [sys.executable, "-m", "scanner", *command, "endless.pdf"]
    with subprocess.Popen(arguments, cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(ROOT)}) as process:
        renderer = toiling_renderer(process)
        process.terminate()
    assert ends_before_its_limit(renderer)


def test_the_server_reads_other_pdfs_meanwhile_and_stops_for_a_hang_up_or_sigterm():
    with serve("--workers", "2") as server:
        with server.uploading("endless.pdf", ENDLESS):
            renderer = toiling_renderer(server.process)
            assert server.scan("blank.pdf", pdf_drawing(b""))[1]["error"]["code"] == "no-puzzle"
            assert renderer.is_running()
        assert ends_before_its_limit(renderer)
        with server.uploading("endless.pdf", ENDLESS) as connection:
            renderer = toiling_renderer(server.process)
            server.process.terminate()
            assert ends_before_its_limit(renderer)
            assert connection.getresponse().status == 503
        assert server.process.wait() == 0
