"""Importing against itself: ten times the rows should take about ten times as long."""

from collections.abc import Callable
from time import process_time
from timeit import repeat

from woundbook import Table, importers
from woundbook.exporters import export
from woundbook.journal import archive
from woundbook.table.commands.roster import MAX_CHARACTERS

TARGET = 0.7
"""Ten small imports against one large one: 1 is exactly in proportion."""


def roster(rows: int) -> importers.File:
    lines = (f"Guard {n:x}z,{20 + n % 20},6,7/11,12,rifle\n" for n in range(rows))
    return "roster.csv", ("name,hp,body,sp,attack,weapon\n" + "".join(lines)).encode()


def adding(rows: int) -> Callable[[], object]:
    files = [roster(rows)]
    return lambda: importers.bring_in(files, Table(), "red")


def updating(rows: int) -> Callable[[], object]:
    files, table = [roster(rows)], Table()
    importers.bring_in(files, table, "red")
    return lambda: importers.bring_in(files, table, existing="update")


def restoring(entries: int) -> Callable[[], object]:
    table = Table(asks=False, seed=1)
    table.send("rules red; add Guard x8 hp=9000 sp=11")
    for n in range(entries):
        # Dice would pile up injuries, and make later entries bigger than early ones.
        table.send(f"hit g{n % 8 + 1} 14")
    data = export(table, "json").data
    return lambda: archive.read(data, "campaign.json")


def measure() -> list[tuple[str, float, float, float]]:
    """For each piece of work: its name, our seconds, ten times a tenth's, and the target ratio."""
    rows = []
    for work in (adding, updating, restoring):
        for size in (MAX_CHARACTERS // 10, MAX_CHARACTERS):
            whole, tenth = (
                min(repeat(work(n), timer=process_time, number=1, repeat=3))
                for n in (size, size // 10)
            )
            rows.append((f"{work.__name__} {size:,}", whole, 10 * tenth, TARGET))
    return rows


if __name__ == "__main__":
    print(f"{'work':20}{'whole':>12}{'ten tenths':>12}{'ratio':>8}{'target':>8}")
    for work, whole, tenths, target in measure():
        times = f"{whole * 1e3:9.1f} ms{tenths * 1e3:9.1f} ms"
        print(f"{work:20}{times}{tenths / whole:7.2f}x{target:7.2f}x")
