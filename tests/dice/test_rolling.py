from collections import Counter
from random import Random

import pytest

from woundbook.dice import roll


class Loaded(Random):
    """Makes six-sided dice show the given faces."""

    def __init__(self, faces):
        self.faces = iter(faces)

    def random(self):
        return (next(self.faces) - 0.5) / 6


@pytest.mark.parametrize(
    ("text", "faces", "working"),
    [
        ("4d6kh3", (6, 5, 3, 1), "4d6kh3 [6 5 3 (1)] = 14"),
        ("3d6dh1", (2, 6, 2), "3d6dh1 [2 (6) 2] = 4"),
        ("(d6+1)*2-d6", (4, 3), "(1d6 [4] + 1) * 2 - 1d6 [3] = 7"),
        ("2d6ro1", (1, 1, 4), "2d6ro1 [(1) 1 4] = 5"),
        ("2d6rr1", (1, 1, 4, 2), "2d6rr1 [(1) (1) 4 2] = 6"),
        ("2d6!", (6, 6, 1, 2), "2d6! [6 6 1 2] = 15"),
        ("2d6!kh2", (6, 3, 4), "2d6!kh2 [6 (3) 4] = 10"),
        ("2d6rr1!cs>=5", (6, 1, 5, 2), "2d6rr1!cs>=5 [6 (1) 5 2] = 2"),
        ("7", (), "7 = 7"),
    ],
)
def test_a_roll_shows_its_working(text, faces, working):
    rolled = roll(text, Loaded(faces))
    assert str(rolled) == working
    assert rolled.faces == faces
    assert rolled.total == int(working.split()[-1])


def test_the_seed_alone_decides():
    assert roll("20d20!", Random(1)) == roll("20d20!", Random(1)) != roll("20d20!", Random(2))


def test_faces_come_up_evenly():
    seen = Counter(roll("1000d4", Random(3)).faces)
    assert sorted(seen) == [1, 2, 3, 4]
    assert all(200 < times < 300 for times in seen.values())
