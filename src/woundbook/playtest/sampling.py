"""Draws one outcome for each of many effects."""

import numpy as np
from numpy.typing import NDArray

from woundbook.odds.columns import Column, Ints, ints
from woundbook.odds.effects import Effects

SPIN_BITS, MOST_GUIDE_BITS = 32, 8


class Sampler:
    """A spin's top bits pick an entry of the effect's guide, which is nearly always its outcome."""

    def __init__(self, effects: Effects) -> None:
        self.effects, self._bits, self._done = effects, 0, 0
        self._marks = np.zeros(0, np.int32)
        self._guide, self._top = ints([]), np.zeros(0, np.uint32)
        """For each outcome, the highest spin that gives it."""

    def marks(self) -> NDArray[np.int32]:
        """For each effect, its number plus 1, or 0 if it rolls, writes and orders nothing."""
        effects = self.effects
        if len(self._marks) < len(effects.count):
            start, count = effects.start[len(self._marks) :], effects.count[len(self._marks) :]
            busy = (count > 1) | (effects.then.take(start) > 0)
            for writes in effects.writes.values():
                busy |= writes.take(start) > 0
            numbers = np.arange(len(self._marks), len(effects.count), dtype=np.int32)
            self._marks = np.concatenate([self._marks, (numbers + 1) * busy])
        return self._marks

    def draw(self, effect: Column, size: int, rng: np.random.Generator) -> Ints:
        if self._done < len(self.effects.count):
            self._extend()
        spin = rng.bit_generator.random_raw(size // 2 + 1).view(np.uint32)[:size]
        entry = (spin >> SPIN_BITS - self._bits).astype(np.intp)
        entry += effect << self._bits
        outcome = self._guide.take(entry)
        short = (self._top.take(outcome) < spin).nonzero()[0]
        while len(short):
            further = outcome[short] = outcome.take(short) + 1
            short = short[self._top.take(further) < spin.take(short)]
        return outcome

    def _extend(self) -> None:
        effects = self.effects
        bits = min(MOST_GUIDE_BITS, int(effects.count.max()).bit_length() + 2)
        if bits != self._bits:
            self._bits, self._done, self._guide, self._top = bits, 0, self._guide[:0], self._top[:0]
        count, first = effects.count[self._done :], len(self._top)
        chance, last = effects.chance[first:], count.cumsum() - 1
        below = chance.cumsum()
        below -= (below - chance).take(last - count + 1).repeat(count)
        below /= below.take(last).repeat(count)
        top = np.maximum(np.rint(below * 2**SPIN_BITS).astype(np.intp), 1) - 1
        entries = (top >> SPIN_BITS - bits) + 1 + (np.arange(len(count)) << bits).repeat(count)
        entries[1:] -= entries[:-1].copy()
        self._guide = np.concatenate([self._guide, first + np.arange(len(top)).repeat(entries)])
        self._top = np.concatenate([self._top, top.astype(np.uint32)])
        self._done = len(effects.count)
