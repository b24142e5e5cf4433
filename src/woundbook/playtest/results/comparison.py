"""Two rule sets side by side: what changed, and what is within the noise."""

from math import hypot
from statistics import NormalDist

from msgspec import Struct

from woundbook.playtest.results.report import Estimate, Report


class Change(Struct, frozen=True):
    """The members of a mob are averaged."""

    who: str
    measure: str
    before: Estimate
    after: Estimate
    beyond_noise: bool


class Comparison(Struct, frozen=True):
    base: Report
    against: Report
    changes: tuple[Change, ...]


def compared(base: Report, against: Report) -> Comparison:
    before, after = ({f.key: f for f in report.figures_by_mob()} for report in (base, against))
    pairs = [(figure, after[key].estimate) for key, figure in before.items() if key in after]
    changes = [
        Change(old.who, old.measure, old.estimate, new, differ(old.estimate, new, len(pairs)))
        for old, new in pairs
    ]
    return Comparison(base, against, tuple(changes))


def differ(one: Estimate, other: Estimate, among: int) -> bool:
    """Among dozens of pairs, some would pass a 95% test by luck. So they share its 5%."""
    enough = NormalDist().inv_cdf(1 - 0.025 / among)
    return abs(one.value - other.value) > enough * hypot(one.error, other.error)
