"""Playtests on one core, against a hand-written loop on the d20 library with the same rules.

Each playtest runs in a new process, so that no cache helps. The loop's cost is the same for every
fight, so it plays a few thousand and its time is scaled up.
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from woundbook.shelf import game

sys.path.insert(0, str(Path(__file__).parent / "peers"))
import red_hand_loop  # type: ignore[import-not-found]

WORK = (
    ("a million RED duels", "duel", 1_000_000, 150.0),
    ("the first 10,000 RED duels", "duel", 10_000, 25.0),
    ("a million RED fights, 4 against 8", "4v8", 1_000_000, 100.0),
    ("the first 10,000 of 4 against 8", "4v8", 10_000, 25.0),
    ("200,000 with mixed weapons", "mixed", 200_000, 50.0),
    ("200,000 with head shots", "heads", 200_000, 50.0),
)
PROCESS_TARGET = 100.0
OTHER_GAMES = ("red", "cp2020", "sr4", "d20")

OURS = """
import json, sys, time
import numpy.random
from woundbook.playtest import Lab
script, lab = sys.stdin.read(), Lab(fights=int(sys.argv[1]), seed=1)
lab.shelf.choose(script.split("rules ")[1].split()[0])
start = time.process_time()
lab.playtest(script)
seconds = time.process_time() - start
try:
    from resource import RUSAGE_SELF, getrusage
    megabytes = getrusage(RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
except ImportError:
    megabytes = 0
print(json.dumps([seconds, megabytes]))
"""


def ours(script: str, fights: int) -> tuple[float, float]:
    """Seconds, without imports, and the peak memory in megabytes."""
    command = [sys.executable, "-c", OURS, str(fights)]
    tries = 3 if fights <= 10_000 else 1
    runs = (subprocess.check_output(command, input=script, text=True) for _ in range(tries))
    seconds, megabytes = min(map(json.loads, runs))
    return seconds, megabytes


def whole_process(script: str, fights: int) -> float:
    with TemporaryDirectory() as folder:
        path = Path(folder, "fight.wb")
        path.write_text(script, "utf-8")
        words = ["playtest", str(path), "--fights", str(fights), "--workers", "1", "--json"]
        start = time.perf_counter()
        subprocess.check_output([sys.executable, "-m", "woundbook", *words])
        return time.perf_counter() - start


def by_hand(scenario: str) -> float:
    """Seconds a fight."""
    sheets = red_hand_loop.SCENARIOS[scenario]
    fights = 12_000 // sum(sheet.count for sheet in sheets)
    start = time.process_time()
    red_hand_loop.playtest(sheets, fights)
    return (time.process_time() - start) / fights


def measure() -> list[tuple[str, float, float, float]]:
    """For each piece of work: its name, our seconds, the peer's seconds and the target ratio."""
    scripts = {name: red_hand_loop.script(cast) for name, cast in red_hand_loop.SCENARIOS.items()}
    peer = {name: by_hand(name) for name in scripts}
    rows = []
    for work, name, fights, target in WORK:
        seconds, megabytes = ours(scripts[name], fights)
        rows.append((f"{work} ({megabytes:.0f} MB)", seconds, peer[name] * fights, target))
    seconds = whole_process(scripts["duel"], 1_000_000)
    return [*rows, ("a million duels, whole process", seconds, peer["duel"] * 1e6, PROCESS_TARGET)]


if __name__ == "__main__":
    print(f"{'work':46}{'ours':>10}{'peer':>10}{'ratio':>8}{'target':>8}")
    for work, seconds, peer, target in measure():
        print(f"{work:46}{seconds:8.2f} s{peer:8.1f} s{peer / seconds:7.0f}x{target:7.0f}x")
    for name in OTHER_GAMES:
        seconds, megabytes = ours(game(name).demo, 100_000)
        print(f"{f'100,000 of the {name} demo ({megabytes:.0f} MB)':46}{seconds:8.2f} s")
