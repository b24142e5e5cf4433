"""Numbers that are wanted every turn, kept for each cell until what they depend on changes."""

from collections.abc import Callable, Hashable

import numpy as np

from woundbook.playtest.bulk.packing import Flipped, Packing
from woundbook.playtest.fighting.arena import Ints

Measure = Callable[[Ints], tuple[Ints, int]]
"""Gives the numbers of some cells, and the fields that they depend on."""
LONGEST_UNSEEN = 500
"""A watch that goes stale so many times without being read is given up."""


class Watch:
    def __init__(self, packing: Packing, measure: Measure) -> None:
        self.measure, self.stale = measure, list[Ints]()
        self.news: list[Ints] | None = None
        """The cells whose number has changed, if anyone wants to know."""
        first_fight = np.arange(0, packing.size, packing.fights)
        values, self.fields = measure(first_fight)
        if packing.have_changed(self.fields):
            self.values, self.fields = measure(np.arange(packing.size))
        else:
            self.values = values.repeat(packing.fights)
        self.ever_set = bool(self.values.any())

    def refresh(self) -> None:
        cells, self.stale = np.concatenate(self.stale), []
        values, self.fields = self.measure(cells)
        if self.news is not None:
            at = (self.values.take(cells) != values).nonzero()[0]
            cells, values = cells.take(at), values.take(at)
            self.news.append(cells)
        self.values[cells] = values
        self.ever_set = self.ever_set or bool(np.count_nonzero(values))


class Watches(dict[Hashable, Watch]):
    def __init__(self, packing: Packing) -> None:
        self.packing = packing

    def current(self, key: Hashable, measure: Measure) -> Watch:
        watch = self.get(key) or self.setdefault(key, Watch(self.packing, measure))
        if watch.stale:
            watch.refresh()
        return watch

    def notice(self, flipped: Flipped) -> None:
        for key, watch in list(self.items()):
            if cells := flipped.among(self.packing.masks(watch.fields)):
                watch.stale += cells
                if len(watch.stale) > LONGEST_UNSEEN and watch.news is None:
                    del self[key]
