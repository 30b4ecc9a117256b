"""Each command from a shell, start-up included."""

import json
import subprocess
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from urllib.request import urlopen

from benchmarks.report import heading, row
from tests.harness import RULECORE, Server

RUNS = 7
COMMANDS = [
    "calc gurps.success-roll skill=12",
    "calc dice.expression expression=1000d",
    "calc embers.set-charges intellect=5 mechanics=5 explosive=isotopes charges=12 minutes=2",
    "calc plan.defuse skill=13 bomber=13 seconds=420",
    "calc plan.defuse skill=14 bomber=16 seconds=3600",
    "roll destruction.arson skill=12",
    "list --json",
]


def seconds(words: list[str], runs: int = RUNS) -> float:
    times = []
    for _ in range(runs):
        start = perf_counter()
        subprocess.run([*RULECORE, *words], check=True, capture_output=True)
        times.append(perf_counter() - start)
    return median(times)


def large_sheet(folder: Path) -> Path:
    names = "st", "dx", "iq", "ht", "per", "will"
    sheet = {
        "version": 5,
        "profile": {"name": "Portrait", "portrait": "A" * 20_000_000},
        "attributes": [{"attr_id": name, "calc": {"value": 10}} for name in names],
    }
    file = folder / "sheet.gcs"
    file.write_text(json.dumps(sheet), encoding="utf-8")
    return file


def first_page_seconds(folder: Path, path: str) -> float:
    """From the command to the end of a page. A chapter's notebook has run by then."""
    start = perf_counter()
    with Server(folder) as server, urlopen(server.url + path) as page:
        page.read()
        return perf_counter() - start


def measure() -> None:
    heading("Command", "Seconds")
    for command in COMMANDS:
        row(f"`{command}`", f"{seconds(command.split()):.2f}")
    with TemporaryDirectory() as name:
        folder = Path(name)
        row("`character`, 20 MB", f"{seconds(['character', str(large_sheet(folder))]):.2f}")
        row("`build`", f"{seconds(['build', str(folder / 'site')], runs=1):.1f}")
        for page, path in ("the home page", "/"), ("a whole chapter", "/destruction/arson"):
            taken = median(first_page_seconds(folder, path) for _ in range(3))
            row(f"`serve`, to {page}", f"{taken:.1f}")
