"""A result as sentences and tables of text, for the terminal and for pages alike."""

from collections.abc import Iterator

from msgspec import Struct

from woundbook.engine import counted
from woundbook.playtest.results.comparison import Comparison
from woundbook.playtest.results.findings import Result, findings
from woundbook.playtest.results.report import (
    AVERAGES,
    OF_THE_FIGHT,
    Estimate,
    Report,
    subject,
    written,
)
from woundbook.playtest.results.sweep import Sweep

FATES = {"dead": "Dies", "dropped": "Drops", "injured": "Lasting injury", "days": "Days to heal"}
HEADINGS = FATES | {"wins": "Wins", "any_dead": "Someone dies"}
HEADINGS |= {key: key.capitalize() for key in OF_THE_FIGHT}
LONGEST_HEADING = 20


class Entry(Struct, frozen=True):
    """A cell of a table. `aside` is its interval, in smaller print."""

    text: str
    aside: str = ""


class Grid(Struct, frozen=True):
    """Its first `labels` columns are words, and the others are numbers."""

    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[Entry, ...], ...]
    labels: int = 1


class Outline(Struct, frozen=True):
    title: str
    subtitle: str
    findings: tuple[str, ...]
    grids: tuple[Grid, ...]
    notes: tuple[str, ...]


def outline(result: Result) -> Outline:
    match result:
        case Report():
            first, rules, grids = result, result.rules, list(_grids(result))
        case Comparison():
            first, grids = result.base, [_side_by_side(result)]
            rules = f"{result.base.rules} against {result.against.rules}"
        case Sweep():
            first, grids = result.cells[0].report, list(_swept(result))
            rules = f"{result.rules} by {' and '.join(axis.name for axis in result.axes)}"
    each = "" if first is result else " each"
    subtitle = f"{rules} · {counted(first.fights, 'fight')}{each} · seed {first.seed}"
    return Outline(
        first.game, subtitle, tuple(findings(result)), tuple(grids), tuple(_notes(result, first))
    )


def _grids(report: Report) -> Iterator[Grid]:
    sides = [
        (Entry(name), _entry("wins", side.wins), _entry("any_dead", side.any_dead))
        for name, side in report.sides.items()
    ]
    yield Grid("Sides", ("Side", HEADINGS["wins"], HEADINGS["any_dead"]), tuple(sides))
    fight = tuple(_entry(key, getattr(report, key)) for key in OF_THE_FIGHT)
    yield Grid("The fight", tuple(HEADINGS[key] for key in OF_THE_FIGHT), (fight,), labels=0)
    fates = [
        (Entry(name), Entry(fate.side), *(_entry(key, getattr(fate, key)) for key in FATES))
        for name, fate in report.characters.items()
    ]
    yield Grid("Characters", ("Name", "Side", *FATES.values()), tuple(fates), labels=2)


def _side_by_side(comparison: Comparison) -> Grid:
    rows = []
    for change in comparison.changes:
        measure, gap = change.measure, change.after.value - change.before.value
        size = written(measure, abs(gap)) if measure in AVERAGES else f"{100 * abs(gap):.1f} points"
        verdict = f"{'+' if gap > 0 else '-'}{size}" if change.beyond_noise else "noise"
        labels = Entry(change.who), Entry(HEADINGS[measure])
        before, after = _entry(measure, change.before), _entry(measure, change.after)
        rows.append((*labels, before, after, Entry(verdict if gap else "same")))
    names = comparison.base.rules, comparison.against.rules
    if max(map(len, names)) > LONGEST_HEADING:
        names = "Before", "After"
    return Grid("Side by side", ("Who", "What", *names, "Change"), tuple(rows), labels=2)


def _swept(sweep: Sweep) -> Iterator[Grid]:
    first, last = sweep.axes[0], sweep.axes[-1]
    titles, columns = [], []
    for key in sweep.of:
        who, _, measure = key.rpartition(".")
        titles.append(subject(who, measure))
        columns.append([_entry(measure, estimate) for estimate in sweep.series(key)])
    if first is last:
        rows = zip(map(Entry, first.values), *columns, strict=True)
        yield Grid(f"By {first.name}", (first.name, *titles), tuple(rows))
        return
    width = len(last.values)
    for title, entries in zip(titles, columns, strict=True):
        lines = [
            (Entry(value), *entries[row * width : (row + 1) * width])
            for row, value in enumerate(first.values)
        ]
        yield Grid(title, (f"{first.name} \\ {last.name}", *last.values), tuple(lines))


def _entry(measure: str, estimate: Estimate | None) -> Entry:
    if estimate is None:
        return Entry("-")
    scale = 1 if measure in AVERAGES else 100
    for decimals in range(AVERAGES.get(measure, 1), 5):
        low, high = (f"{scale * end:.{decimals}f}" for end in (estimate.low, estimate.high))
        if low != high:
            return Entry(written(measure, estimate.value), f"{low}–{high}")
    return Entry(written(measure, estimate.value))


def _notes(result: Result, first: Report) -> Iterator[str]:
    yield from first.notes
    limit = counted(first.round_limit, "round")
    yield f"The range after a figure is its 95% interval. A fight is a draw after {limit}."
    shows_days = not isinstance(result, Sweep) or any(key.endswith(".days") for key in result.of)
    if shows_days and first.recoveries < first.fights:
        yield f"Days to heal are those of the survivors of the first {first.recoveries:,} fights."
