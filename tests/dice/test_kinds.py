from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from woundbook.dice import Answer, Dice, check_faces, check_words, counting, open_die, parse, total
from woundbook.errors import Invalid


class Hits(Dice[int]):
    """A game's own dice: a 2 on a d2 is a hit."""

    def __init__(self, size):
        super().__init__(f"{size}d2", [2] * size)

    def read(self, answer):
        check_words(answer, self.label, {"edge="})
        return check_faces(answer, self.label, self.pad).count(2)

    def outcomes(self):
        for faces in product((1, 2), repeat=len(self.pad)):
            yield faces.count(2), 0.5 ** len(self.pad)


READINGS = [
    (total("2d8+3"), "4 5", 12),
    (total("2d8+3"), "9", 12),
    (total("2d6*10"), "7", 70),
    (total("1d8-1+2d6"), "20", 19),
    (total("4d6kh3"), "1,6, 5,3", 14),
    (total("4d6kh3"), "14", 14),
    (total("2d6!"), "6 2 3", 11),
    (total("2d6ro1"), "1 1 3", 4),
    (total("1d10+1d4"), "0 4", 14),
    (total("d%"), "00", 100),
    (total("17"), "", 17),
    (counting("5d6", 6, 2), "6 6 6 3 2", (23, 2)),
    (counting("3d6kl2+1d8", 6, 2), "6 6 1 6", (13, 1)),
    (counting("1d6+2", 6, 2), "6", (8, 1)),
    (counting("2d10", 6, 2), "12", (12, 0)),
    (counting("17", 6, 2), "", (17, 0)),
    (open_die(10, True), "10 4", 14),
    (open_die(10, True), "0 0", 20),
    (open_die(10, True), "1 3", -2),
    (open_die(10, False), "1", 1),
    (Hits(3), "2 1 2 EDGE=1", 2),
]


@pytest.mark.parametrize(("dice", "typed", "result"), READINGS, ids=str)
def test_reading(dice, typed, result):
    assert dice.read(Answer.parse(typed)) == result


@pytest.mark.parametrize("dice", dict.fromkeys(dice for dice, _, _ in READINGS), ids=repr)
def test_throwing_and_reading_agree_with_the_odds(dice):
    rng, odds = Random(5), dict(dice.odds)
    seen = Counter(dice.read(dice.throw(rng)) for _ in range(2000))
    assert len(odds) == len(dice.odds)
    assert seen.keys() <= odds.keys()
    assert all(abs(seen[result] / 2000 - chance) < 0.04 for result, chance in odds.items())


@pytest.mark.parametrize(
    ("dice", "typed", "cause"),
    [
        (total("2d6"), "7 1", "a d6 has no face 7"),
        (total("2d6"), "0 1", "a d6 has no face 0"),
        (total("1d6"), "-2", "a d6 has no face -2"),
        (total("3d6"), "1 2", "needs 3 faces, not 2"),
        (total("1d6"), "1 2", "needs 1 face, not 2"),
        (total("17"), "3", "needs no faces, not 1"),
        (total("2d6!"), "6 2", "missing a follow-up"),
        (total("2d6"), "1 2 glitch", "the word 'glitch'"),
        (total("2d8+3"), "17", "2d8 cannot total 17: the most is 16"),
        (total("2d8+3"), "1", "the least is 2"),
        (total("2d3rr2"), "3", "cannot total 3"),
        (total("1d8-1d6"), "4", "needs the faces"),
        (total("1d8+2*1d6"), "4", "needs the faces"),
        (total("8d6cs>=5"), "4", "needs the faces"),
        (counting("5d6", 6, 2), "20", "needs the faces"),
        (open_die(10, True), "10", "missing a follow-up"),
        (open_die(10, True), "11", "a d10 has no face 11"),
        (open_die(10, True), "10 10 3", "needs 2 faces, not 3"),
        (open_die(10, False), "1 3", "needs 1 face, not 2"),
        (Hits(2), "1 2 edge", "the word 'edge'"),
        (Hits(2), "1 2.5", "not a face"),
        (Hits(2), "1 \N{FULLWIDTH DIGIT TWO}", "not a face"),
        pytest.param(Hits(2), "9" * 5000, "not a face", id="a very long number"),
    ],
    ids=str,
)
def test_refusals_name_the_cause(dice, typed, cause):
    with pytest.raises(Invalid, match=cause):
        dice.read(Answer.parse(typed))


@pytest.mark.parametrize(
    ("dice", "pad", "rolls_on", "takes_total"),
    [
        (total("1d8+2d6!>=5"), (8, 6, 6), {5, 6}, True),
        (total("1d20"), (20,), set(), False),
        (total("4"), (), set(), False),
        (counting("2d6", 6, 2), (6, 6), set(), False),
        (open_die(10, True), (10,), {1, 10}, False),
    ],
    ids=str,
)
def test_what_a_dice_pad_needs(dice, pad, rolls_on, takes_total):
    assert (dice.pad, dice.rolls_on, dice.takes_total) == (pad, rolls_on, takes_total)


def test_dice_are_equal_by_value():
    assert {total("D6"), Hits(2)} == {total(parse("1d6")), Hits(2)}
    different = [total("1d6"), counting("1d6", 6, 1), counting("1d6", 5, 1), open_die(6, True)]
    assert len({*different, open_die(6, False), Hits(1), total("1d2")}) == 7


def test_counting_across_pools_agrees_with_brute_force():
    expected = Counter()
    for a, b, c, eight in product(range(1, 7), range(1, 7), range(1, 7), range(1, 9)):
        expected[(a + b) * 2 - c + eight, min((a, b, c).count(6), 2)] += 1 / 1728
    assert dict(counting("2d6*2-1d6+1d8", 6, 2).odds) == pytest.approx(dict(expected))


def test_the_odds_of_an_open_die():
    sixteenths = {-3: 1, -2: 1, -1: 1, 0: 1, 2: 4, 3: 4, 5: 1, 6: 1, 7: 1, 8: 1}
    assert list(open_die(4, True).odds) == [(value, n / 16) for value, n in sixteenths.items()]


def test_a_subclass_merges_its_outcomes():
    assert list(Hits(2).odds) == [(0, 0.25), (1, 0.5), (2, 0.25)]


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.integers(0, 1000)), st.lists(st.sampled_from(["hits=3", "glitch"])))
def test_an_answer_round_trips(faces, words):
    answer = Answer(tuple(faces), tuple(words))
    assert str(answer) == "[" + " ".join(map(str, faces + words)) + "]"
    assert Answer.parse(str(answer)[1:-1]) == answer
