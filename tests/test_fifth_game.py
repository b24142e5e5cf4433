"""A game in a package of its own, which Woundbook finds by its entry point alone."""

import json
import os
from pathlib import Path

import pytest

from tests.support import woundbook

PACKAGE = Path(__file__).parent / "fifth_game"


def with_scuffle(*arguments, stdin=""):
    environment = {**os.environ, "PYTHONPATH": str(PACKAGE)}
    done = woundbook(*arguments, "--json", stdin=stdin, env=environment)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_it_is_unknown_until_it_is_installed():
    done = woundbook("run", "-", stdin="rules scuffle")
    assert done.returncode == 2
    assert "unknown game 'scuffle'" in done.stderr


def test_it_is_played_stored_and_undone():
    with_scuffle("do", "brawl", "rules scuffle rally=4; add Ox guard=1; hit Ox 2d6 [4 3]")
    ox = with_scuffle("do", "brawl", "wait 2 rounds [4]; show Ox")["characters"]["Ox"]
    assert (ox["grit"], ox["state"]) == (1, "up")
    assert with_scuffle("do", "brawl", "undo")["characters"]["Ox"]["state"] == "down"


def test_it_has_exact_odds():
    script = "rules scuffle\nadd Ox guard=1\nhit Ox 2d6\nwait 2 rounds"
    odds = with_scuffle("odds", "-", "--of", "Ox.dead", stdin=script)
    chances = {outcome["values"][0]: outcome["p"] for outcome in odds["outcomes"]}
    assert odds["exact"]
    # 7 or more on 2d6 puts him down, and then 1 to 4 on a d6 keeps him there.
    assert chances[True] == pytest.approx(21 / 36 * 4 / 6)
