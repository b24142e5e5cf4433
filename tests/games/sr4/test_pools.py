from collections import Counter
from itertools import product

import icepool
import pytest

from tests.games.sr4 import rolled, sr4
from tests.support import play, refused
from woundbook.dice import Answer
from woundbook.errors import Invalid
from woundbook.games.sr4 import Hits, Pool, Roll


def pool(size, sixes_roll_on=False):
    return Pool(size, 5, sixes_roll_on)


def test_two_dice_glitch_11_in_36_and_critically_7_in_36():
    odds = pool(2).odds
    assert sum(p for roll, p in odds if roll.glitch) == pytest.approx(11 / 36)
    assert sum(p for roll, p in odds if roll.critical) == pytest.approx(7 / 36)


@pytest.mark.parametrize("size", range(6))
def test_odds_and_reading_match_a_count_of_every_throw(size):
    counts = Counter()
    for faces in product(range(1, 7), repeat=size):
        roll = faces.count(5) + faces.count(6), size > 0 and faces.count(1) >= size / 2
        assert pool(size).read(Answer(faces)) == roll
        counts[roll] += 6**-size
    assert dict(pool(size).odds) == pytest.approx(counts)


def test_odds_when_sixes_roll_on_match_icepool():
    hits = (
        icepool.Die([0, 0, 0, 0, 1, 100]).explode([100], depth=25).map(lambda n: n // 100 + n % 100)
    )
    one = icepool.Vector((0, 1))
    die = icepool.d6.map({1: one, 6: hits.map(lambda n: icepool.Vector((n + 1, 0)))} | {
        face: icepool.Vector((int(face == 5), 0)) for face in range(2, 6)
    })  # fmt: skip
    expected = (4 @ die).map(lambda hits, ones: (hits, ones >= 2), star=True)
    odds = dict(pool(4, sixes_roll_on=True).odds)
    assert sum(odds.values()) == pytest.approx(1, abs=1e-13)
    for roll, p in odds.items():
        assert p == pytest.approx(float(expected.probability(tuple(roll))), abs=1e-13)


def test_the_biggest_pool_has_a_third_of_its_dice_as_hits():
    assert sum(hits * p for hits, p in Hits(300, 5, False).odds) == pytest.approx(100)


@pytest.mark.parametrize(
    ("typed", "roll"),
    [
        ("hits=3", Roll(3)),
        ("hits=0 glitch", Roll(0, True)),
        ("GLITCH hits=2", Roll(2, True)),
        ("hits=1 ones=2", Roll(1, True)),
        ("hits=1 ones=1", Roll(1)),
    ],
)
def test_hits_may_be_typed_in_place_of_faces(typed, roll):
    assert pool(4).read(Answer.parse(typed)) == roll


def test_a_1_that_follows_a_six_is_no_part_of_a_glitch():
    assert pool(2, sixes_roll_on=True).read(Answer((6, 6, 1, 3))) == Roll(2)


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ("3", r"4 faces, or its hits as in \[hits=2\]"),
        ("1 2 3", "needs 4 faces"),
        ("1 2 3 7", "no face 7"),
        ("hits=5", "cannot show 5 hits"),
        ("hits=3 glitch", "cannot show 3 hits and 2 ones"),
        ("hits=-1", "whole number"),
        ("hits=1 hits=2", "once"),
        ("glitch", "either the faces or the hits"),
        ("1 2 3 4 hits=1", "either the faces or the hits"),
        ("crit", "does not take the word"),
    ],
)
def test_answers_that_cannot_be(typed, saying):
    with pytest.raises(Invalid, match=saying):
        pool(4).read(Answer.parse(typed))


def test_a_pool_of_no_dice_takes_no_bracket():
    table = sr4("drain Sam 2S pool=0; expect Sam stun=2")
    refused(table, "drain Sam 2S pool=0 [hits=0]", "left over")


def test_a_pool_past_the_limit():
    refused(sr4(""), "hit Sam 1P; set Sam armor=1; hit Sam 1P ap=9000", "the limit is 300")


def test_the_lowest_hit_is_an_option():
    sr4("hit Sam 5P [4 4 3 6]; expect Sam physical=2", "lowest_hit=4")


def test_edge_adds_its_dice_and_sixes_roll_on():
    sr4("set Sam edge=2; hit Sam 8P edge=add [6 6 5 2 2 2 5 3]; expect Sam physical=4 edge_left=1")


def test_edge_rerolls_the_misses():
    sr4("set Sam edge=1; hit Sam 8P edge=reroll [5 2 2 2] [6 6 1]; expect Sam physical=5")


def test_edge_cancels_a_glitch_and_a_reroll_does_not():
    script = "set Sam edge=1; hit Sam 4P edge={}; expect Sam severe_wounds={}"
    sr4(script.format("cancel [1 1 2 2] [hits=1]", "none"), "+severe-wounds")
    sr4(script.format("reroll [1 1 2 2] [hits=1] [hits=1]", 2), "+severe-wounds")


def test_edge_runs_out_and_is_refreshed():
    table = sr4("")
    refused(table, "fall Sam 2m edge=add", "Sam: has no Edge")
    play("set Sam edge=1; drain Sam 1S edge=cancel", table)
    refused(table, "fall Sam 2m edge=add", "no Edge left")
    refused(table, "set Sam edge_left=2", "more than their Edge")
    play("refresh Sam; expect Sam edge_left=1; set Sam edge_left=0; expect Sam edge_left=0", table)


def test_a_helper_spends_their_own_edge():
    table = sr4("set Sam physical=11; add Doc edge=3")
    refused(table, "stabilize Sam pool=4 edge=add", "unnamed helper has no Edge")
    assert rolled(table, "stabilize Sam by=Doc edge=add") == ["6d6!"]
    play("stabilize Sam by=Doc modifier=1 edge=reroll [5 2] [6]", table)
    play("expect Sam stabilized=true; expect Doc edge_left=1", table)


def test_each_side_of_an_attack_may_spend_edge():
    sr4("""
        set Sam edge=2; add Foe edge=1 attack=2 weapon=5P
        attack Foe Sam edge=add defense_edge=reroll resist_edge=add \
            [6 5 5 5] [2 2 2] [5 2 2] [hits=7]
        expect Sam physical=1 edge_left=0; expect Foe edge_left=0
    """)
