"""How much an expression may ask for."""

MAX_TEXT = 200
MAX_NESTING = 20
MAX_NUMBER = 1_000_000
MAX_RESULT = 1_000_000_000
MAX_DICE = 1_000
MAX_SIDES = 1_000

MAX_THROWS = 10_000
"""Dice thrown on average, rerolls and follow-ups included."""

MAX_EFFORT = 20_000_000
"""Multiply-and-add steps for one distribution: about two seconds."""

MAX_CUT = 1e-12
"""The chance that a distribution may leave out, when dice roll on for ever."""
