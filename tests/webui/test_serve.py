"""The real server process."""

import io
import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from PIL import Image

from scanner.cli import main
from scanner.cli.serve import qr_text
from tests.webui.serving import SAMPLES, serve
from webui.server import lan_addresses, likeliest_first


def all_at_once(server, uploads):
    barrier = threading.Barrier(len(uploads))

    def send(upload):
        barrier.wait()
        return server.scan(*upload)

    with ThreadPoolExecutor(len(uploads)) as clients:
        return list(clients.map(send, uploads))


def test_eight_clients_at_once_each_get_what_they_get_alone(server):
    names = ["digits.jpg", "xo.jpg", "discs.jpg", "half-solved.jpg", "two-puzzles.jpg", "sudoku.jpg", "screenshot.png"]
    document = io.BytesIO()
    Image.open(SAMPLES / "xo.jpg").save(document, "PDF", resolution=150)
    uploads = [*((name, (SAMPLES / name).read_bytes()) for name in names), ("scan.pdf", document.getvalue())]
    alone = [server.scan(*upload) for upload in uploads]
    assert sorted(status for status, _ in alone) == [200] * 7 + [422]
    assert all_at_once(server, uploads) == alone


def test_overload_gets_503_and_leaves_no_file_behind(tmp_path):
    # Padded past the size at which the server and Flask spill a body to disk.
    upload = ("digits.jpg", (SAMPLES / "digits.jpg").read_bytes().ljust(1_500_000, b"\0"))
    with serve("--workers", "1", "--queue", "0", TMPDIR=str(tmp_path)) as server:
        assert {status for status, _ in all_at_once(server, [upload] * 6)} == {200, 503}
        assert server.scan(*upload)[0] == 200
    assert list(tmp_path.iterdir()) == []


def test_a_huge_body_is_refused_from_its_header(server):
    with server.connect() as connection:
        connection.request("POST", "/api/scan", headers={"Content-Length": "52000000"})
        response = connection.getresponse()
        assert response.status == 413
        assert json.load(response)["error"]["code"] == "too-large"


def test_a_port_in_use_gets_a_remedy(server, capsys):
    assert main(["serve", "--port", str(server.port)]) == 3
    assert "choose another with --port" in capsys.readouterr().err


@pytest.mark.parametrize(
    "options",
    [["--port", "70000"], ["--workers", "0"], ["--port", "0", "--key", "key.pem"], ["--lan", "--host", "127.0.0.1"]],
)
def test_wrong_options_are_refused(options):
    assert main(["serve", *options]) == 2


@pytest.mark.skipif(os.name == "nt", reason="Windows has no gentle way to end a process")
def test_lan_prints_the_address_and_stops_cleanly():
    with serve("--lan") as server:
        with server.connect() as connection:
            connection.request("GET", "/")
            assert connection.getresponse().status == 200
        server.process.terminate()
        printed = server.process.stdout.read()
        assert server.process.wait() == 0
    addresses = lan_addresses()
    assert (f"open http://{addresses[0]}:{server.port}/" if addresses else "on no network") in printed
    assert "--https" in printed


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_the_qr_code_reads_back_in_any_terminal(monkeypatch, encoding):
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    url = "http://192.168.1.20:8000/"
    lines = qr_text(url).splitlines()
    light = [[character in lit for character in line] for line in lines for lit in ("█▀#", "█▄#")]
    picture = np.pad(np.kron(light, np.ones((8, 8))), 40, constant_values=1).astype(np.uint8) * 255
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == url


def test_the_home_network_comes_first():
    interfaces = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth0", "10.0.0.5"), ("wlan0", "192.168.1.20")]
    assert likeliest_first([*interfaces, ("eth1", "169.254.3.3")]) == ["192.168.1.20", "10.0.0.5", "172.17.0.1"]
