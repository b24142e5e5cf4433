"""Asks the odds of lines of the table language."""

from collections.abc import Sequence

from woundbook.engine import Character, Rules
from woundbook.table.replies import Odds
from woundbook.table.state import State


def odds_at_the_table(state: State, question: str) -> Odds:
    """The answer to `odds QUESTION`."""
    raise NotImplementedError


def chances_of_lasting(rules: Rules, c: Character, rounds: int) -> Sequence[float]:
    """The chance of being alive after 0, 1, ... `rounds` rounds. Empty if too costly to say."""
    return ()
