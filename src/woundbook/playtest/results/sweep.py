"""A playtest for each value of one or two things."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec import Struct

from woundbook.engine import Rules, spelled
from woundbook.errors import Invalid, unknown
from woundbook.playtest.results.report import Estimate, Report
from woundbook.playtest.scenario import Setting

MAX_CELLS = 2_500
NUMBER = r"-?[0-9]{1,15}"
RANGE = re.compile(
    rf"(?P<first>{NUMBER})(?P<unit>[a-z][a-z0-9+]*)?"
    rf"(?:\.\.|-)(?P<last>{NUMBER})(?(unit)(?P=unit))(?:/(?P<step>[1-9][0-9]{{0,14}}))?"
)


class Axis(Struct, frozen=True):
    name: str
    values: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> Axis:
        """`Rex.sp=0..18`, with a step as `0..18/3`, or `Ganger.weapon=2d6..5d6`, or a list."""
        name, _, typed = (part.strip() for part in text.partition("="))
        items = [item.strip() for item in typed.split(",")]
        if not name or not all(items):
            raise Invalid(f"{text[:60]!r} is not a sweep, such as Rex.sp=0..18 or ablation=0,1,2")
        values: list[str] = []
        for item in items:
            if span := RANGE.fullmatch(item.casefold()):
                first, last, step = int(span["first"]), int(span["last"]), int(span["step"] or 1)
                way = 1 if first <= last else -1
                numbers = range(first, last + way, step * way)
                check_size(len(values) + len(numbers))
                values += [f"{number}{span['unit'] or ''}" for number in numbers]
            else:
                values.append(item)
        return cls(name, tuple(dict.fromkeys(values)))

    def setting(self, rules: Rules, value: str) -> Setting:
        """A key of the rules wins over a name. A stat with no name is everyone's."""
        who, _, key = self.name.rpartition(".")
        if spelled(self.name.partition(".")[0]) in vars(rules.book):
            return Setting("", spelled(self.name), value)
        stats = [*rules.stats, "count", "tactics"]
        if spelled(key) not in stats:
            raise unknown("stat or key to sweep", key, [*stats, *vars(rules.book)])
        return Setting(who or "all", spelled(key), value)


def check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise Invalid(
            f"a sweep of {cells:,} cells is too big: the limit is {MAX_CELLS:,}."
            " Take bigger steps, as in 0..100/10"
        )


class Cell(Struct, frozen=True):
    values: tuple[str, ...]
    report: Report


class Sweep(Struct, frozen=True):
    """The cells go through the last axis first. `of` are the keys of the figures to show."""

    rules: str
    axes: tuple[Axis, ...]
    of: tuple[str, ...]
    cells: tuple[Cell, ...]

    def series(self, key: str) -> list[Estimate | None]:
        """A figure in each cell. A character may be missing from some, or never survive."""
        return [
            next((figure.estimate for figure in cell.report.figures() if figure.key == key), None)
            for cell in self.cells
        ]


def figures_named(words: Sequence[str], known: Sequence[str]) -> tuple[str, ...]:
    keys = {key.casefold(): key for key in known}
    for word in words:
        if word.strip().casefold() not in keys:
            raise unknown("figure", word, known)
    return tuple(dict.fromkeys(keys[word.strip().casefold()] for word in words))
