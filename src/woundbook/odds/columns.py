"""Many characters at once: each value has a small code, and each field a column of codes."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Column = Ints | int
"""A plain int where all rows agree, so that a field that never varies costs nothing."""

DENSE_BITS = 20
MOST_TABLES = 64


class Codes(dict[T, int]):
    """Numbers values in order of first appearance."""

    def __init__(self, *first: T) -> None:
        self.seen: list[T] = []
        for value in first:
            self[value]

    def __missing__(self, value: T) -> int:
        code = self[value] = len(self.seen)
        self.seen.append(value)
        return code


def ints(values: Any) -> Ints:
    return np.array(values, np.intp)


def full(column: Column, size: int) -> Ints:
    return np.full(size, column, np.intp) if isinstance(column, int) else column


def part(column: Column, at: Ints | None) -> Column:
    """Some rows of a column. None means all."""
    return column if at is None or isinstance(column, int) else column.take(at)


def looked_up(table: Ints, column: Column) -> Column:
    return int(table[column]) if isinstance(column, int) else table.take(column)


def replaced(column: Column, at: Ints | None, new: Column, size: int) -> Column:
    if at is None:
        return new
    result = full(column, size) if isinstance(column, int) else column.copy()
    result[at] = new
    return result


def highest(column: Column) -> int:
    return column if isinstance(column, int) else int(column.max())


def packed(columns: Sequence[Column], size: int, spare: int = 0) -> tuple[Ints, int]:
    """One number a row, equal only for equal rows, and its bits. `spare` more will still fit."""
    room = 63 - size.bit_length()
    key, used = np.zeros(size, np.intp), 0
    for column in columns:
        if not isinstance(column, int):
            bits = highest(column).bit_length()
            if used + bits > room:
                key, used = _renumbered(key)
            key <<= bits
            key |= column
            used += bits
    return _renumbered(key) if used + spare > room else (key, used)


def _renumbered(key: Ints) -> tuple[Ints, int]:
    distinct, numbers = np.unique(key, return_inverse=True)
    return numbers, len(distinct).bit_length()


def _sorted(key: Ints, bits: int) -> tuple[Ints, Ints]:
    """The stable order of the keys, which are used up, and where each run of equals starts."""
    low = len(key).bit_length()
    if bits + low > 63:
        key, _ = _renumbered(key)
    # Sorting with the row's number in the low bits is several times faster than argsort.
    key <<= low
    key |= np.arange(len(key))
    key.sort()
    order = key & (1 << low) - 1
    key >>= low
    fresh = np.ones(len(key), bool)
    np.not_equal(key[1:], key[:-1], out=fresh[1:])
    return order, fresh.nonzero()[0]


def summed(key: Ints, bits: int, weights: Floats) -> tuple[Ints, Floats]:
    """The first row with each key, and the weight of all that have it."""
    if 1 << bits <= 4 * len(key):
        first = np.full(1 << bits, -1, np.intp)
        first[key[::-1]] = np.arange(len(key) - 1, -1, -1)
        present = (first >= 0).nonzero()[0]
        return first.take(present), np.bincount(key, weights).take(present).astype(
            float, copy=False
        )
    order, starts = _sorted(key, bits)
    return order.take(starts), np.add.reduceat(weights.take(order), starts)


def distinct(columns: Sequence[Column], size: int) -> tuple[Ints, Ints]:
    """The first row of each kind, in order, and for every row the number of its kind."""
    if all(isinstance(column, int) for column in columns):
        return np.zeros(1, np.intp), np.zeros(size, np.intp)
    order, starts = _sorted(*packed(columns, size))
    first = order.take(starts)
    by_appearance = first.argsort()
    kinds = np.empty(size, np.intp)
    kinds[order] = by_appearance.argsort().repeat(np.diff(starts, append=size))
    return first.take(by_appearance), kinds


class Index:
    """Remembers a number for each combination of codes, in plain arrays where they fit."""

    def __init__(self) -> None:
        self._tables: dict[tuple[int, ...], NDArray[np.int32]] = {}

    def find(
        self, columns: Sequence[Column], bounds: Sequence[int], solve: Callable[[Ints], list[int]]
    ) -> Column:
        """`solve` gives the numbers of some rows. Each column's codes are below its bound."""
        layout, varying, width = [], [], 0
        for column, bound in zip(columns, bounds, strict=True):
            if isinstance(column, int):
                layout.append(column)
            else:
                bits = (bound - 1).bit_length() or 1
                layout.append(-bits)
                varying.append((column, bits))
                width += bits
        if width > DENSE_BITS:
            first, kinds = distinct(columns, len(varying[0][0]))
            return ints(solve(first)).take(kinds)
        table = self._tables.get(tuple(layout))
        if table is None:
            if len(self._tables) == MOST_TABLES:
                self._tables.clear()
            # An entry is one more than its number, so that untouched pages cost no memory.
            table = self._tables[tuple(layout)] = np.zeros(1 << width, np.int32)
        if not varying:
            if not table[0]:
                table[0] = solve(np.zeros(1, np.intp))[0] + 1
            return int(table[0]) - 1
        index = varying[0][0]
        for column, bits in varying[1:]:
            index = index << bits
            index |= column
        found = table.take(index)
        if not found.all():
            missing = (found == 0).nonzero()[0]
            new, first = np.unique(index.take(missing), return_index=True)
            table[new] = ints(solve(missing.take(first))) + 1
            found = table.take(index)
        return np.subtract(found, 1, dtype=np.intp)


def by_verdict(verdicts: Sequence[T], kinds: Ints) -> dict[T, Ints]:
    """The rows that get each verdict, given that of each kind of row."""
    numbers: Codes[T] = Codes()
    labels = ints([numbers[verdict] for verdict in verdicts]).take(kinds)
    if len(numbers) <= 4:
        return {verdict: (labels == n).nonzero()[0] for verdict, n in numbers.items()}
    groups = np.split(labels.argsort(kind="stable"), np.bincount(labels).cumsum()[:-1])
    return dict(zip(numbers, groups, strict=True))
