"""A report for each value of one or two things."""

from itertools import chain

from msgspec import Struct

from woundbook.playtest.results.report import EACH, Estimate, Report

RULES_AXIS = "rules"
"""The name of the axis whose values are two rule sets."""


class Axis(Struct, frozen=True):
    name: str
    values: tuple[str, ...]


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
        """A figure in each cell, or a mob's average. Someone may be missing, or never survive."""

        def found(report: Report) -> Estimate | None:
            figures = chain(report.figures(), report.figures_by_mob())
            return next((f.estimate for f in figures if f.key in (key, f"{EACH}{key}")), None)

        return [found(cell.report) for cell in self.cells]
