"""Many uploads from several clients to a loopback server: every result must be right, and its memory flat.

python -m benchmarks.serving [--uploads 1000] [--clients 8] [--hang-ups 0.2]

That share of the uploads is abandoned: some halfway through the body, and some while they wait or are read.
"""

import argparse
import http.client
import io
import json
import random
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

SAMPLES = Path(__file__).resolve().parent.parent / "samples"
FLAT_GROWTH = 1.10  # of the last quarter's memory over the second's; the first is spent warming up
LONGEST_PATIENCE = 3  # seconds before a client hangs up


@dataclass(frozen=True)
class Outcome:
    picture: Path
    report: Any
    seconds: float
    megabytes: float


@contextmanager
def server(queue: int) -> Iterator[tuple[int, psutil.Process]]:
    command = [sys.executable, "-m", "scanner", "serve", "--port", "0", "--queue", str(queue), "--rate", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            address = re.search(r":(\d+)/", process.stdout.readline())
            if not address:
                sys.exit("The server did not start.")
            yield int(address[1]), psutil.Process(process.pid)
        finally:
            process.terminate()


def form_of(picture: Path) -> tuple[bytes, dict[str, str]]:
    boundary, body = encode_multipart({"file": FileStorage(io.BytesIO(picture.read_bytes()), picture.name)})
    return body, {"Content-Type": f'multipart/form-data; boundary="{boundary}"', "Content-Length": str(len(body))}


def hang_up(port: int, picture: Path, chance: random.Random) -> None:
    body, headers = form_of(picture)
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=300)) as connection:
        connection.request("POST", "/api/scan", body[: chance.choice((len(body) // 2, len(body)))], headers)
        time.sleep(chance.uniform(0, LONGEST_PATIENCE))


def megabytes_of(process: psutil.Process) -> float:
    """With its children: those that draw PDFs, and on Windows the server itself, under a launcher."""
    total = process.memory_info().rss
    for child in process.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += child.memory_info().rss
    return total / 1e6


def upload(port: int, process: psutil.Process, picture: Path) -> Outcome:
    body, headers = form_of(picture)
    started = time.perf_counter()
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=300)) as connection:
        connection.request("POST", "/api/scan", body, headers)
        report = json.load(connection.getresponse())
    seconds = time.perf_counter() - started
    return Outcome(picture, report, seconds, megabytes_of(process))


def matches_label(report: Any, label: Any) -> bool:
    return [puzzle["solution"] for puzzle in report["puzzles"]] == [puzzle["solution"] for puzzle in label["puzzles"]]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--uploads", type=int, default=1000)
    parser.add_argument("--clients", type=int, default=8)
    parser.add_argument("--hang-ups", type=float, default=0.2, metavar="SHARE")
    arguments = parser.parse_args()
    if arguments.uploads < 20 or arguments.clients < 1 or not 0 <= arguments.hang_ups <= 0.5:
        parser.error("give at least 20 uploads and 1 client, and a share of hang-ups from 0 to 0.5")
    labels = [json.loads(line) for line in (SAMPLES / "labels.jsonl").read_text(encoding="utf-8").splitlines()]
    pictures = {SAMPLES / label["file"]: label for label in labels if not label["file"].endswith(".txt")}
    order = [list(pictures)[index % len(pictures)] for index in range(arguments.uploads)]
    abandoned = set(random.Random(0).sample(range(len(order)), round(arguments.hang_ups * len(order))))

    def send(index: int) -> Outcome | None:
        if index in abandoned:
            hang_up(port, order[index], random.Random(index))
            return None
        return upload(port, process, order[index])

    with server(queue=arguments.clients) as (port, process), ThreadPoolExecutor(arguments.clients) as clients:
        upload(port, process, order[0])
        alone = {picture: upload(port, process, picture) for picture in pictures}
        started = time.perf_counter()
        outcomes = list(filter(None, clients.map(send, range(len(order)))))
        seconds = time.perf_counter() - started

    wrong = sum(
        each.report != alone[each.picture].report or not matches_label(each.report, pictures[each.picture])
        for each in outcomes
    )
    quarter = len(outcomes) // 4
    memory = [statistics.median(each.megabytes for each in outcomes[n * quarter : (n + 1) * quarter]) for n in range(4)]
    waits = statistics.quantiles((outcome.seconds for outcome in outcomes), n=20)
    alone_seconds = statistics.mean(outcome.seconds for outcome in alone.values())
    print(
        f"{len(order)} uploads of {len(pictures)} pictures from {arguments.clients} clients; {len(abandoned)} hung up"
    )
    print(f"wrong results   {wrong} (unlike the label, or unlike the same picture's report alone)")
    print(f"uploads/s       {len(outcomes) / seconds:.1f} answered; one client alone {1 / alone_seconds:.1f}")
    print(f"wait            median {waits[9]:.2f} s, 95th percentile {waits[18]:.2f} s; alone {alone_seconds:.2f} s")
    print(f"memory, MB      {', '.join(f'{each:.0f}' for each in memory)} (the median of each quarter)")
    print(f"growth          {memory[3] / memory[1]:.2f} from second quarter to last; flat is at most {FLAT_GROWTH}")
    return int(wrong > 0 or memory[3] / memory[1] > FLAT_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
