"""Dice against their peers: rolling against d20, distributions against dyce and icepool."""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
from random import Random
from timeit import repeat

import d20  # type: ignore[import-untyped]

from woundbook.dice import roll

ROLLS = ("5d6", "1d20+7", "4d6kh3")
ROLL_TARGET = 3.0

# Sixteen follow-ups a die are the fewest that leave out under 1e-12 of 5d6!, as we must.
DISTRIBUTIONS = {
    "100d6": ("100 @ H(6)", "100 @ d(6)"),
    "10d10kh3": ("(10 @ P(10)).h(slice(-3, None))", "d(10).highest(10, 3)"),
    "5d6!": ("5 @ explode(H(6), limit=16)", "5 @ d(6).explode(depth=16)"),
    "30d6cs>=5": ("30 @ H(6).ge(5)", "30 @ (d(6) >= 5)"),
}
DISTRIBUTION_TARGET = 4.0

OURS = "from woundbook.dice import distribution"
PEERS = ("from dyce import H, P; from dyce.evaluation import explode", "from icepool import d")


def each_call(work: Callable[[], object], calls: int = 2000) -> float:
    return min(repeat(work, number=calls, repeat=5)) / calls


def first_call(imports: str, work: str) -> float:
    """The best of three new processes, so that no cache helps. Importing is not timed."""
    script = f"{imports}; import timeit; print(timeit.timeit(lambda: {work}, number=1))"
    command = [sys.executable, "-W", "ignore", "-c", script]
    return min(float(subprocess.check_output(command)) for _ in range(3))


def measure() -> list[tuple[str, float, float, float]]:
    """For each piece of work: its name, our seconds, the peer's seconds and the target ratio."""
    rows = []
    for text in ROLLS:
        ours = each_call(partial(roll, text, Random(0)))
        rows.append((f"roll {text}", ours, each_call(partial(d20.roll, text)), ROLL_TARGET))
    for text, spellings in DISTRIBUTIONS.items():
        ours = first_call(OURS, f"distribution({text!r})")
        peer = min(map(first_call, PEERS, spellings))
        rows.append((f"distribution of {text}", ours, peer, DISTRIBUTION_TARGET))
    return rows


if __name__ == "__main__":
    print(f"{'work':28}{'ours':>12}{'peer':>12}{'ratio':>8}{'target':>8}")
    for work, ours, peer, target in measure():
        times = f"{ours * 1e6:9.1f} us{peer * 1e6:9.1f} us"
        print(f"{work:28}{times}{peer / ours:7.1f}x{target:7.1f}x")
