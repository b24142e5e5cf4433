"""A hash table that looks up a whole array of keys at once."""

from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from woundbook.odds.columns import Column, Ints, full

Words = NDArray[np.uint64]
ODD = np.uint64(0x9E3779B97F4A7C15)
"""Multiplying by this spreads keys evenly, and never makes two of them equal."""
EMPTY = np.uint64(1)
MISSING = -1
LEAST_BITS, MOST_BITS = 12, 19
MOST_SPILT = 50_000


class HashTable:
    """Each key has one place, by its top bits. If that is taken, it spills into a slower dict."""

    def __init__(self) -> None:
        self._clear(LEAST_BITS)

    def get(self, keys: Words) -> tuple[Ints, Ints]:
        """The values, and where among them are the keys that have none."""
        places = (keys >> self._shift).view(np.intp)
        values = self._values.take(places)
        at = (self._keys.take(places) != keys).nonzero()[0]
        if not len(at) or not self._spilt:
            return values, at
        found = map(self._spilt.get, keys.take(at).tolist(), repeat(MISSING))
        values[at] = spilt = np.fromiter(found, np.intp, len(at))
        missing = at[spilt == MISSING]
        if len(at) - len(missing) > 50 + len(keys) // 200 and self._bits < MOST_BITS:
            self._grow()
        return values, missing

    def put(self, keys: Words, values: Column) -> None:
        if len(self._spilt) > MOST_SPILT:
            self._clear(MOST_BITS)
        places, values = (keys >> self._shift).view(np.intp), full(values, len(keys))
        free = (self._keys.take(places) == EMPTY).nonzero()[0]
        self._keys[places.take(free)] = keys.take(free)
        won = self._keys.take(places) == keys
        self._values[places[won]] = values[won]
        self._spilt.update(zip(keys[~won].tolist(), values[~won].tolist(), strict=True))

    def _grow(self) -> None:
        held = self._keys != EMPTY
        keys, values, spilt = self._keys[held], self._values[held], self._spilt
        self._clear(min(self._bits + 2, MOST_BITS))
        self.put(keys, values)
        self.put(np.fromiter(spilt, np.uint64), np.fromiter(spilt.values(), np.intp))

    def _clear(self, bits: int) -> None:
        self._bits, self._shift = bits, np.uint64(64 - bits)
        self._keys, self._values = np.full(1 << bits, EMPTY), np.zeros(1 << bits, np.intp)
        self._spilt: dict[int, int] = {}
