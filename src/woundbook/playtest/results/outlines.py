"""A result as words and tables of text, for the terminal and for pages alike."""

from collections.abc import Iterator

from msgspec import Struct

from woundbook.engine import counted
from woundbook.playtest.results.comparison import Comparison
from woundbook.playtest.results.report import AVERAGES, Estimate, Report, subject, written
from woundbook.playtest.results.sweep import Sweep
from woundbook.table.drawing import Paint, unpainted

Result = Report | Comparison | Sweep
FATES = {"dead": "Dies", "dropped": "Drops", "injured": "Lasting injury", "days": "Days to heal"}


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
            first, rules = result, result.rules
            findings, grids = list(_findings(result)), list(_grids(result))
        case Comparison():
            first, rules = result.base, f"{result.base.rules} against {result.against.rules}"
            findings = [f"From {result.base.rules} to {result.against.rules}:", *result.in_words()]
            grids = [_side_by_side(result)]
        case Sweep():
            first = result.cells[0].report
            rules = f"{result.rules} by {' and '.join(axis.name for axis in result.axes)}"
            findings, grids = [], list(_swept(result))
    each = "" if first is result else " each"
    subtitle = f"{rules} · {counted(first.fights, 'fight')}{each} · seed {first.seed}"
    return Outline(first.game, subtitle, tuple(findings), tuple(grids), tuple(_notes(first)))


def _findings(report: Report) -> Iterator[str]:
    name, side = max(report.sides.items(), key=lambda item: item[1].wins.value)
    rounds = f"{report.rounds.value:.1f} rounds on average"
    if side.wins.value:
        yield f"{name} wins {written('wins', side.wins.value)} of fights, which take {rounds}."
    else:
        yield f"Nobody wins: every fight is a draw, after {rounds}."
    name, side = next(iter(report.sides.items()))
    yield f"Someone on the side of {name} dies in {written('dead', side.any_dead.value)} of them."
    for name, fate in report.characters.items():
        if fate.never_well and fate.never_well.value >= 0.005:
            share = written("never_well", fate.never_well.value)
            yield f"A year of rest does not mend {name} after {share} of the fights they survive."


def _grids(report: Report) -> Iterator[Grid]:
    sides = [
        (Entry(name), _entry("wins", side.wins), _entry("any_dead", side.any_dead))
        for name, side in report.sides.items()
    ]
    yield Grid("Sides", ("Side", "Wins", "Someone dies"), tuple(sides))
    fight = (_entry("rounds", report.rounds), _entry("draws", report.draws))
    yield Grid("The fight", ("Rounds", "Draws"), (fight,), labels=0)
    fates = [
        (Entry(name), Entry(fate.side), *(_entry(key, getattr(fate, key)) for key in FATES))
        for name, fate in report.characters.items()
    ]
    yield Grid("Characters", ("Name", "Side", *FATES.values()), tuple(fates), labels=2)


def _side_by_side(comparison: Comparison) -> Grid:
    rows = []
    for change in comparison.changes:
        measure, gap = change.measure, change.after.value - change.before.value
        size = f"{gap:+.1f}" if measure in AVERAGES else f"{100 * gap:+.1f} points"
        verdict = Entry(size) if change.beyond_noise else Entry("noise" if gap else "same")
        before, after = _entry(measure, change.before), _entry(measure, change.after)
        rows.append((Entry(subject(change.who, measure)), before, after, verdict))
    header = ("", comparison.base.rules, comparison.against.rules, "Change")
    return Grid("Side by side", header, tuple(rows))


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
    interval = f"{scale * estimate.low:.1f}–{scale * estimate.high:.1f}"
    return Entry(written(measure, estimate.value), interval)


def _notes(report: Report) -> Iterator[str]:
    yield from report.notes
    limit = counted(report.round_limit, "round")
    yield f"Ranges are 95% intervals. A fight is a draw after {limit}."
    if report.recoveries < report.fights:
        yield f"Days to heal are those of the survivors of the first {report.recoveries:,} fights."


def as_text(result: Result, paint: Paint = unpainted) -> str:
    page = outline(result)
    heading = [f"{paint(page.title, 'strong')} · {page.subtitle}"]
    notes = [paint(note, "faint") for note in page.notes]
    parts = [heading, *(_aligned(grid, paint) for grid in page.grids), page.findings, notes]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def _aligned(grid: Grid, paint: Paint) -> list[str]:
    from rich.cells import cell_len

    def pad(text: str, width: int, left: bool) -> str:
        gap = " " * (width - cell_len(text))
        return text + gap if left else gap + text

    columns = []
    for number, (heading, *entries) in enumerate(zip(grid.header, *grid.rows, strict=True)):
        width = max(cell_len(entry.text) for entry in entries)
        aside = max(len(entry.aside) for entry in entries)
        whole = max(width + bool(aside) + aside, cell_len(heading))
        cells = [
            pad(entry.text, width, number < grid.labels)
            + paint(entry.aside and f" {entry.aside}", "faint")
            + " " * (whole - width - bool(entry.aside) - len(entry.aside))
            for entry in entries
        ]
        columns.append([paint(heading, "strong") + " " * (whole - cell_len(heading)), *cells])
    title = [paint(grid.title, "strong")] if "\\" in grid.header[0] else []
    return title + ["  ".join(line).rstrip() for line in zip(*columns, strict=True)]
