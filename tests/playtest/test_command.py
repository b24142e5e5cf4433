"""`woundbook playtest` from a shell."""

import json
import re

import pytest
from click.testing import CliRunner

from tests.support import woundbook
from woundbook.cli import woundbook as command

DUEL = """rules red
add A side=crew hp=40 body=6 sp=11 attack=12 weapon=5d6
add B side=gang hp=40 body=6 sp=11 attack=12 weapon=5d6
"""
STONE_SKIN = """
from woundbook.engine import House
from woundbook.games.red.damage import take_hit

HOUSE = House("stone-skin", "red")
HOUSE.replace(take_hit)(lambda c, ctx, rolled, hit: c)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "duel.wb").write_text(DUEL)
    (tmp_path / "stone.py").write_text(STONE_SKIN)
    (tmp_path / "no wear.toml").write_text("ablation = 0")
    return tmp_path


def playtest(*words, file="duel.wb"):
    return CliRunner().invoke(command, ["playtest", file, "--seed", "1", *words], input=DUEL)


def test_json_has_the_fights_and_each_side_s_wins():
    data = json.loads(playtest("--json", "--fights", "2000", file="-").stdout)
    assert (data["fights"], list(data["wins"])) == (2000, ["crew", "gang"])
    assert sum(data["wins"].values()) == pytest.approx(1)
    dead = data["characters"]["A"]["dead"]
    assert dead["low"] < dead["value"] < dead["high"]


def test_files_are_written_beside_the_report(folder):
    result = playtest("--fights", "100", "--csv", "out.csv", "--html", "out.html")
    assert "Lasting injury" in result.stdout and "100 fights" in result.stdout
    assert (folder / "out.csv").read_text("utf-8-sig").startswith("rules,who,measure,value,low")
    assert "A sample fight" in (folder / "out.html").read_text("utf-8")


def test_the_log_is_one_fight_and_repeats_with_its_seed():
    log = playtest("--log").stdout
    assert log == playtest("--log").stdout
    assert "Round 1\n" in log and "A: attacks B · attack [" in log and "seed 1\n" in log
    winner = re.search(r"The fight is over: a win for (crew|gang),", log)[1]
    assert f"{'B' if winner == 'crew' else 'A'}: dead" in log.partition("In the end")[2]


@pytest.mark.parametrize(
    ("against", "rules"), [("no wear.toml", "red +no wear"), ("+stone.py", "red +stone-skin")]
)
def test_against_may_name_a_file(against, rules):
    data = json.loads(playtest("--fights", "500", "--against", against, "--json").stdout)
    assert (data["rules"], data["against"]["rules"]) == ("red", rules)
    assert data["against"]["rounds"]["low"] > data["rounds"]["high"]


def test_a_sweep_is_the_same_on_any_number_of_workers(folder):
    (folder / "duel.wb").write_text(DUEL.replace("red", 'red "+no wear.toml"'))
    words = ["--sweep", "A.sp=0..10/5", "--fights", "300", "--json"]
    shared = woundbook("playtest", "duel.wb", "--seed", 1, *words, "--workers", 2)
    assert shared.stdout == playtest(*words, "--workers", "1").stdout
    wins = [cell["wins"]["crew"] for cell in json.loads(shared.stdout)["cells"]]
    assert wins[0] < wins[1] < wins[2]


def test_workers_load_a_house_rule_in_python():
    words = ["--against", "stone.py", "--fights", 20, "--rounds", 30, "--workers", 2, "--json"]
    data = json.loads(woundbook("playtest", "duel.wb", *words).stdout)
    assert data["against"]["draws"]["value"] == 1


@pytest.mark.parametrize(
    ("words", "saying"),
    [
        ("--fights 0", "from 1 to"),
        ("--rounds 99999", "limit on rounds"),
        ("--against sr4", "made for red"),
        ("--against +handbok", "did you mean handbook"),
        ("--against missing.toml", "cannot read"),
        ("--sweep A.sp=1,2 --of crew.win", "did you mean crew.wins"),
        ("--sweep A.sp=1,2 --sweep B.sp=1,2 --against +handbook", "one against other rules"),
        ("--html nowhere/out.html", "there is no folder"),
        ("--html ./duel.wb", "would be written over"),
        ("--html out --csv out", "would be written over"),
        ("--csv - --json", "standard output"),
    ],
)
def test_bad_options_are_refused(words, saying):
    result = playtest(*words.split())
    assert result.exit_code == 2 and bool(result.stdout) == ("--json" in words)
    assert saying in result.stderr
