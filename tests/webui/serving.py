"""A real `binairo serve` on loopback, a small client for it, and the samples' truth."""

import http.client
import io
import json
import os
import re
import ssl
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "samples"
CLUES = ["1..0..", "..00.1", ".00..1", "......", "00.1..", ".1..00"]
SOLUTION = ["101010", "010011", "100101", "011010", "001101", "110100"]
# The command, but a browser need not ask at each load whether the scripts have changed.
WITH_LASTING_FILES = (
    "-c",
    "import flask, scanner.cli; flask.Flask.get_send_file_max_age = lambda *_: 3600; scanner.cli.main()",
)


def truth(name):
    """The labelled puzzles of a sample."""
    labels = map(json.loads, (SAMPLES / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    return next(label["puzzles"] for label in labels if label["file"] == name)


def file_of(name, data, type="application/octet-stream"):
    """Bytes as a browser test uploads them."""
    return {"name": name, "mimeType": type, "buffer": data}


@dataclass
class Server:
    process: subprocess.Popen | None
    port: int
    trust: ssl.SSLContext | None = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def connect(self):
        if self.trust:
            return closing(http.client.HTTPSConnection("127.0.0.1", self.port, timeout=120, context=self.trust))
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120))

    def status(self, path):
        with self.connect() as connection:
            connection.request("GET", path)
            return connection.getresponse().status

    @contextmanager
    def uploading(self, name, data, **fields):
        """A connection on which the file has been sent. Leaving hangs up."""
        boundary, body = encode_multipart({"file": FileStorage(io.BytesIO(data), name), **fields})
        with self.connect() as connection:
            connection.request(
                "POST", "/api/scan", body, {"Content-Type": f'multipart/form-data; boundary="{boundary}"'}
            )
            yield connection

    def scan(self, name, data, **fields):
        """The status and the JSON of an upload."""
        with self.uploading(name, data, **fields) as connection:
            response = connection.getresponse()
            return response.status, json.load(response)


@contextmanager
def serve(*options, port=0, cwd=ROOT, program=("-m", "scanner"), **environment):
    command = [sys.executable, *program, "serve", *options, "--port", str(port)]
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8", **environment}
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", cwd=cwd, env=environment) as process:
        try:
            yield Server(process, int(re.search(r"https?://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1]))
        finally:
            process.terminate()
