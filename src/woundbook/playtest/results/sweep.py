"""A report for each value of one or two things."""

from msgspec import Struct

from woundbook.playtest.results.report import Estimate, Report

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
        """A figure in each cell. A character may be missing from some, or never survive."""
        return [
            next((figure.estimate for figure in cell.report.figures() if figure.key == key), None)
            for cell in self.cells
        ]
