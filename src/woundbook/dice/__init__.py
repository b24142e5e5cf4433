"""Dice notation: reading it, rolling it, its exact odds, and the faces that people type."""

from woundbook.dice.answer import Answer
from woundbook.dice.base import Dice
from woundbook.dice.effort import TooBig
from woundbook.dice.expression import Expression
from woundbook.dice.faces import FaceReader, check_face, check_faces, check_words
from woundbook.dice.kinds import counting, open_die, total
from woundbook.dice.notation import parse
from woundbook.dice.rolling import Rolled, roll
from woundbook.dice.spread import Spread, distribution
from woundbook.dice.throwing import throw_die

__all__ = [
    "Answer",
    "Dice",
    "Expression",
    "FaceReader",
    "Rolled",
    "Spread",
    "TooBig",
    "check_face",
    "check_faces",
    "check_words",
    "counting",
    "distribution",
    "open_die",
    "parse",
    "roll",
    "throw_die",
    "total",
]
