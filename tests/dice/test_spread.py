from collections import Counter
from itertools import product
from math import fsum

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from woundbook.dice import TooBig, counting, distribution, parse

d = icepool.d


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("7", icepool.Die([7])),
        ("3d1", icepool.Die([3])),
        ("100d6", 100 @ d(6)),
        ("3d%", 3 @ d(100)),
        ("10d10kh3", d(10).highest(10, 3)),
        ("12d8dh2", d(8).lowest(12, 10)),
        ("30d6cs>=5", 30 @ d(6).map(lambda face: int(face >= 5))),
        ("9d8ro<3", 9 @ d(8).reroll([1, 2], depth=1)),
        ("9d8rr4", 9 @ d(8).reroll([4], depth="inf")),
        ("-(1d4-2)*2d6-1d8", -(d(4) - 2) * (2 @ d(6)) - d(8)),
    ],
)
def test_finite_dice_agree_with_icepool(text, die):
    spread = distribution(text)
    expected = {value: ways / die.denominator() for value, ways in die.items()}
    assert list(spread.chances) == list(expected)
    assert spread.chances == pytest.approx(expected, rel=1e-12, abs=0)
    assert spread.cut == 0.0


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("5d6!", 5 @ d(6).explode(depth=20)),
        ("2d6!>=5", 2 @ d(6).explode([5, 6], depth=32)),
        ("1d10!-1d10!", d(10).explode(depth=16) - d(10).explode(depth=16)),
    ],
)
def test_dice_that_roll_on_agree_with_icepool(text, die):
    spread = distribution(text)
    for value, ways in die.items():
        assert spread.chances.get(value, 0) == pytest.approx(ways / die.denominator(), abs=1e-13)
    assert 0 < spread.cut < 1e-12
    assert fsum(spread.chances.values()) + spread.cut == pytest.approx(1, abs=1e-15)


def hands(count, reroll, face_rerolled, explodes):
    """Brute force: the chance of each sorted hand of d6s, but for the very unlikely."""
    die = Counter()
    for first, second in product(range(1, 7), repeat=2):
        if reroll == "rr":
            die[first] += (first != face_rerolled) / 30
        else:
            die[second if reroll and first == face_rerolled else first] += 1 / 36
    finished, going = Counter(), {((), count): 1.0}
    while going:
        before, going = going, Counter()
        for ((hand, due), p), (face, q) in product(before.items(), die.items()):
            longer, left = tuple(sorted((*hand, face))), due - (face != explodes)
            if not left:
                finished[longer] += p * q
            elif p * q > 1e-15:
                going[longer, left] += p * q
    return finished


KEEPS = {
    "": slice(None),
    "kh2": slice(-2, None),
    "kl1": slice(1),
    "dh1": slice(-1),
    "dl1": slice(1, None),
}


@settings(derandomize=True, max_examples=120, deadline=None)
@given(
    count=st.integers(2, 3),
    reroll=st.sampled_from(["", "ro", "rr"]),
    face=st.integers(1, 6),
    explodes=st.sampled_from([None, 1, 4, 6]),
    keep=st.sampled_from(list(KEEPS)),
    target=st.sampled_from([None, 1, 5]),
)
def test_combined_modifiers_agree_with_brute_force(count, reroll, face, explodes, keep, target):
    text = f"{count}d6"
    text += f"{reroll}{face}" if reroll else ""
    text += f"!{explodes}{keep}" if explodes else keep
    text += f"cs>={target}" if target else ""
    values, counted = Counter(), Counter()
    for hand, chance in hands(count, reroll, face, explodes).items():
        kept = hand[KEEPS[keep]]
        value = sum(die >= target for die in kept) if target else sum(kept)
        values[value] += chance
        counted[value, min(kept.count(6), 2)] += chance

    chances, odds = distribution(text).chances, dict(counting(text, 6, 2).odds)
    for ours, expected in ((chances, values), (odds, counted)):
        assert all(abs(ours.get(key, 0) - expected[key]) < 1e-11 for key in {*ours, *expected})
    assert parse(text).lowest <= min(chances)
    assert parse(text).highest in (None, max(chances))


@pytest.mark.parametrize(("text", "mean"), [("1000d6", 3500), ("1000d2!cs=2", 1000)])
def test_the_most_dice_neither_overflow_nor_lose_mass(text, mean):
    chances = distribution(text).chances
    assert fsum(chances.values()) == pytest.approx(1, abs=1e-12)
    assert fsum(value * chance for value, chance in chances.items()) == pytest.approx(mean)


@pytest.mark.parametrize("text", ["1000d1000", "1000d20kh500", "50d100*50d100", "1d1000!>1"])
def test_too_much_work_is_refused(text):
    with pytest.raises(TooBig, match="too long"):
        distribution(text)
