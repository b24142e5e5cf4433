"""What a sweep varies: `Rex.sp=0..18` as values, and each value as a change to the scenario."""

import re

from woundbook.engine import Rules, spelled
from woundbook.errors import Invalid, unknown
from woundbook.playtest.results.sweep import Axis
from woundbook.playtest.scenario import Setting

MAX_CELLS = 2_500
NUMBER = r"-?[0-9]{1,15}"
RANGE = re.compile(
    rf"(?P<first>{NUMBER})(?P<unit>[a-z][a-z0-9+]*)?"
    rf"(?:\.\.|-)(?P<last>{NUMBER})(?(unit)(?P=unit))(?:/(?P<step>[1-9][0-9]{{0,14}}))?"
)


def read_axis(text: str) -> Axis:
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
            check_cells(len(values) + len(numbers))
            values += [f"{number}{span['unit'] or ''}" for number in numbers]
        else:
            values.append(item)
    return Axis(name, tuple(dict.fromkeys(values)))


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise Invalid(
            f"a sweep of {cells:,} cells is too big: the limit is {MAX_CELLS:,}."
            " Take bigger steps, as in 0..100/10"
        )


def setting(axis: Axis, value: str, rules: Rules) -> Setting:
    """A key of the rules wins over a name. A stat with no name is everyone's."""
    if spelled(axis.name.partition(".")[0]) in vars(rules.book):
        return Setting("", spelled(axis.name), value)
    who, _, key = axis.name.rpartition(".")
    stats = [*rules.stats, "count", "tactics"]
    if spelled(key) not in stats:
        raise unknown("stat or key to sweep", key, [*stats, *vars(rules.book)])
    return Setting(who or "all", spelled(key), value)
