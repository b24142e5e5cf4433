"""The characters of many fights. Each has a *cell*: a few 64-bit words that hold all it has become.

What a rule does comes from the memo of exact odds. In front of that, a hash table for each rule is
keyed on only the bits that it reads, so that a step costs the same however many fields it touches.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from woundbook.engine import Character
from woundbook.engine.arena import Ask
from woundbook.odds.columns import Column, Ints, full, ints, looked_up, part
from woundbook.odds.effects import Effects
from woundbook.odds.memo import Memo
from woundbook.odds.tracking import ORDER, UNKNOWN, Lookup, View, slots_in
from woundbook.playtest.hashing import ODD, HashTable, Words
from woundbook.playtest.sampling import Sampler

KIND = -1
"""As a slot: which of the cast a cell began as. It stands for all the fields never written."""
SPARE_BITS = 6
SAMPLE = 300


class Place(NamedTuple):
    word: int
    shift: int
    bits: int

    @property
    def mask(self) -> int:
        return (1 << self.bits) - 1 << self.shift


class Known:
    """The numbers of one lookup, by the bits of the fields that it has ever read."""

    def __init__(self, fields: int, masks: dict[int, int]) -> None:
        self.fields, self.masks = fields, {word: np.uint64(mask) for word, mask in masks.items()}
        self.table = HashTable()
        self.by_order: dict[int, int] = {}
        """In place of the table, if no cell differs in those fields."""


class Writes:
    """For each word, the bits that each outcome of a rule keeps, and those that it sets."""

    def __init__(self) -> None:
        self.outcomes = 0
        self.words: dict[int, tuple[Words, Words]] = {}


class Flipped:
    """For each word that a step changed: the bits that flipped in each cell, and in any."""

    def __init__(self, troops: Troops, cells: Ints, bits: dict[int, tuple[Words, int]]) -> None:
        self.troops, self.cells, self.bits = troops, cells, bits
        self._found: dict[tuple[int, int], Ints] = {}

    def among(self, fields: int) -> Ints | None:
        """The cells in which any of these fields changed."""
        found = []
        for word, mask in self.troops.masks(fields).items():
            if word in self.bits and (mask := mask & self.bits[word][1]):
                if (word, mask) not in self._found:
                    at = (self.bits[word][0] & mask != 0).nonzero()[0]
                    self._found[word, mask] = self.cells.take(at)
                found.append(self._found[word, mask])
        return np.concatenate(found) if found[1:] else found[0] if found else None


class Troops:
    def __init__(self, memo: Memo, cast: Sequence[Character]) -> None:
        kinds = {c: number for number, c in enumerate(dict.fromkeys(cast))}
        self.memo, self.cast, self.size = memo, cast, 0
        self.fights, self._flipped = 0, [0]
        self._kinds = ints([kinds[c] for c in cast])
        self._first = ints([memo.encode(c) for c in kinds]).T.copy()
        self._differ = sum(1 << int(slot) for slot in np.ptp(self._first, axis=1).nonzero()[0])
        self._places = {KIND: Place(0, 0, (len(kinds) - 1).bit_length())}
        self._used = [self._places[KIND].bits]
        self._words: list[Words] = []
        self._known: dict[Lookup, Known] = {}
        self._writes: dict[Effects, Writes] = {}
        self._samplers: dict[Effects, Sampler] = {}
        self._masks: dict[int, dict[int, int]] = {}
        self._salts = np.zeros(0, np.uint64)

    def muster(self, fights: int) -> Ints:
        """Start afresh, with all that was learnt. Returns the cells, by seat and fight."""
        words = np.zeros((len(self._used), len(self.cast)), np.uint64)
        for slot, place in self._places.items():
            codes = self._kinds if slot == KIND else self._first[slot].take(self._kinds)
            words[place.word] |= codes.view(np.uint64) << place.shift
        self._words, self.size = list(words.repeat(fights, axis=1)), len(self.cast) * fights
        self.fights, self._flipped = fights, [0] * len(self._words)
        return np.arange(self.size).reshape(-1, fights)

    # Reading

    def find(self, lookup: Lookup, cells: Ints, order: Column = 0, sample: bool = True) -> Column:
        known = self._known.get(lookup)
        if known is None:
            found, missing = np.empty(len(cells), np.intp), np.arange(len(cells))
        elif known.masks or not isinstance(order, int):
            found, missing = known.table.get(self._keys(known, cells, order))
        else:
            number = known.by_order.get(order)
            return self._learn(lookup, cells, order) if number is None else number
        if not len(missing):
            return found
        cells, order = cells.take(missing), part(order, missing)
        if sample and len(missing) > 16 * SAMPLE:  # A few usually teach enough for most.
            some = np.arange(0, len(missing), len(missing) // SAMPLE)
            self._learn(lookup, cells.take(some), part(order, some))
            found[missing] = self.find(lookup, cells, order, sample=False)
        else:
            found[missing] = self._learn(lookup, cells, order)
        return found

    def have_changed(self, fields: int) -> bool:
        """In any cell, since the muster."""
        return any(self._flipped[word] & mask for word, mask in self.masks(fields).items())

    def answers(self, ask: Ask[Any], cells: Ints) -> tuple[Column, list[Any], int]:
        """A code for each cell, the values of the codes, and the fields that they depend on."""
        function = self.memo.functions[self.memo.slot_of(ask)]
        codes = self.find(function, cells)
        if not (codes if isinstance(codes, int) else codes.min()):
            self.memo.asked(self._view(cells), ask)  # It raises whatever went wrong.
        return codes, function.codes.seen, self._known[function].fields

    def numbers(self, ask: Ask[int], cells: Ints, kind: type = np.int16) -> tuple[Ints, int]:
        """The value in each cell, and the fields that it depends on."""
        codes, values, fields = self.answers(ask, cells)
        return np.array([0, *values[1:]], kind).take(full(codes, len(cells))), fields

    def fields_read(self, lookup: Lookup) -> int:
        return self._known[lookup].fields

    def _learn(self, lookup: Lookup, cells: Ints, order: Column) -> Column:
        view = self._view(cells)
        view[ORDER] = order
        found = lookup.find(view)
        fields, known = self.memo.fields_behind(lookup.reads), self._known.get(lookup)
        if known is None or known.fields != fields:
            masks = self.masks(fields)
            if known is None or known.masks != masks:
                known = self._known[lookup] = Known(fields, masks)
            known.fields = fields
        if known.masks or not isinstance(order, int):
            known.table.put(self._keys(known, cells, order), found)
        else:
            known.by_order[order] = int(full(found, 1)[0])
        return found

    def masks(self, fields: int) -> dict[int, int]:
        """In each word, the bits that tell cells apart in these fields."""
        if fields not in self._masks:
            masks = self._masks[fields] = {}
            for slot in slots_in(fields):
                if slot in self._places or self._differ >> slot & 1:
                    place = self._places.get(slot, self._places[KIND])
                    masks[place.word] = masks.get(place.word, 0) | place.mask
        return self._masks[fields]

    def _keys(self, known: Known, cells: Ints, order: Column) -> Words:
        """Two keys that stand for different things are as likely to match as random numbers."""
        keys = None
        for word, mask in known.masks.items():
            bits = self._words[word].take(cells)
            bits &= mask
            if keys is not None:
                bits += (keys ^ keys >> 32) * ODD
            keys = np.multiply(bits, ODD, out=bits)
        if keys is None:
            keys = np.zeros(len(cells), np.uint64)
        if not isinstance(order, int) or order:
            keys += self._salt(order)
        return keys

    def _salt(self, order: Column) -> Any:
        while True:
            try:
                return self._salts.take(order)
            except IndexError:
                more = np.random.PCG64(0).random_raw(2 * int(np.max(order)) + 64)
                self._salts = more - more[0]

    def _view(self, cells: Ints) -> View:
        return View(self.memo, len(cells), partial(self._codes, cells))

    def _codes(self, cells: Ints, slot: int) -> Column:
        if place := self._places.get(slot):
            words = self._words[place.word].take(cells)
            return ((words & place.mask) >> place.shift).view(np.intp)
        if self._differ >> slot & 1:
            return looked_up(self._first[slot], self._codes(cells, KIND))
        return int(self._first[slot, 0])

    # Writing

    def sampler(self, effects: Effects) -> Sampler:
        return self._samplers.get(effects) or self._samplers.setdefault(effects, Sampler(effects))

    def write(self, effects: Effects, cells: Ints, outcome: Column) -> Flipped | None:
        """Apply some outcomes. None if that changes nothing."""
        writes = self._writes.get(effects)
        if writes is None or writes.outcomes < len(effects.chance):
            writes = self._pack(effects)
        bits = {}
        for word, (kept, new) in writes.words.items():
            before = self._words[word].take(cells)
            after = before & kept.take(outcome)
            after |= new.take(outcome)
            before ^= after
            if anywhere := int(np.bitwise_or.reduce(before)):
                self._words[word][cells], bits[word] = after, (before, anywhere)
                self._flipped[word] |= anywhere
        return Flipped(self, cells, bits) if bits else None

    def _pack(self, effects: Effects) -> Writes:
        done = self._writes[effects].outcomes if effects in self._writes else 0
        for slot, codes in effects.writes.items():
            self._make_room(slot, codes[done:])
        writes = self._writes.setdefault(effects, Writes())
        done, total = writes.outcomes, len(effects.chance)
        more: dict[int, Words] = {}
        for slot, codes in effects.writes.items():
            if place := self._places.get(slot):
                gone, new = more.setdefault(place.word, np.zeros((2, total - done), np.uint64))
                gone[codes[done:] != UNKNOWN] |= place.mask
                new |= codes[done:].view(np.uint64) << place.shift
        for word, (gone, new) in more.items():
            old = writes.words.get(word) or (~np.zeros(done, np.uint64), np.zeros(done, np.uint64))
            writes.words[word] = np.concatenate([old[0], ~gone]), np.concatenate([old[1], new])
        writes.outcomes = total
        return writes

    def _make_room(self, slot: int, codes: Ints) -> None:
        """A field gets bits when it first changes, and moves if its codes outgrow them."""
        old, seen = self._places.get(slot), self.memo.codes[slot].seen
        if old is None and not self._differ >> slot & 1:
            if not codes[codes != self._first[slot, 0]].any():
                return
        elif old is not None and not codes.max() >> old.bits:
            return
        bits = len(seen).bit_length()
        bits += -bits % (2 if isinstance(seen[-1], bool) else SPARE_BITS)
        word = next((n for n, used in enumerate(self._used) if used + bits <= 64), len(self._used))
        if word == len(self._used):
            self._used.append(0)
            self._flipped.append(0)
            self._words.append(np.zeros(self.size, np.uint64))
        held = full(self._codes(np.arange(self.size), slot), 1).view(np.uint64)
        place = self._places[slot] = Place(word, self._used[word], bits)
        self._used[word] += bits
        self._flipped[word] |= place.mask if old else 0
        self._masks.clear()
        self._words[word] |= held << place.shift
        self._known = {k: known for k, known in self._known.items() if not known.fields >> slot & 1}
        self._writes = {e: writes for e, writes in self._writes.items() if slot not in e.writes}
