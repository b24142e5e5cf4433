"""The odds of anything that can be played, from the rules that play it.

Importing this does not import numpy: only the fast engine and simulation do.
"""

from woundbook.odds.distribution import Distribution
from woundbook.odds.effort import Progress
from woundbook.odds.methods import BUDGET, answer
from woundbook.odds.question import Findings, Move, Question

__all__ = ["BUDGET", "Distribution", "Findings", "Move", "Progress", "Question", "answer"]
