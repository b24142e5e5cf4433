"""A roster: a row for each character, and a column for each key of `add`."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

from woundbook.engine import Param, Rules, number
from woundbook.errors import Ambiguous, Invalid
from woundbook.importers.arrival import Arrival, Source, blaming
from woundbook.importers.columns import COUNT, GAME, NAME, NOTES, key_of, name_column
from woundbook.importers.grids import DATE, Rows, header_of
from woundbook.journal import bestiary
from woundbook.shelf import game_names
from woundbook.table.commands.roster import MAX_CHARACTERS, SEAT

BLANK = ("", "-", "–", "—", "n/a")
TICKS = dict.fromkeys(["x", "y", "1", "✓", "✔"], "true") | dict.fromkeys(["n", "0"], "false")
TOTALS = ("total", "totals", "grand total", "sum")
OWN = (
    number(COUNT, "how many", high=MAX_CHARACTERS),
    *(Param(key, "text", "") for key in (NAME, GAME, NOTES)),
)


def source(sheet: str, rows: Rows) -> Source:
    top = header_of(rows) or 0
    told = [at for at, heading in enumerate(rows[top]) if key_of(heading, (GAME,))][:1]
    named = {row[at].casefold() for row in rows[top + 1 :] for at in told if at < len(row)}
    games = sorted(named.intersection(game_names()))
    if games[1:]:
        raise Invalid(f"its rows are for several games: {', '.join(games)}")
    game = next(iter(games), None)
    where = f"sheet {sheet}, " if sheet else ""
    return Source("roster", game, lambda rules: _Roster(rows, top, where, rules).read())


class _Roster:
    def __init__(self, rows: Rows, top: int, where: str, rules: Rules) -> None:
        self.rows, self.top, self.where, self.rules = rows, top, where, rules
        self.header = rows[top]
        stats = (stat.param for stat in rules.stats.values())
        self.params = {param.name: param for param in (*OWN, *SEAT, *stats)}
        self.columns = self._columns()

    def _columns(self) -> dict[str, int]:
        columns = {NAME: name_column(self.header) or 0}
        for at, heading in enumerate(self.header):
            key = key_of(heading, self.params)
            if key is None or key == NAME:
                continue
            if key == "hp" and key in columns and "max_hp" not in columns:
                # Beside `Current HP`, a plain `HP` is the maximum.
                pair = sorted([columns[key], at], key=self._is_current)
                if [*map(self._is_current, pair)] == [False, True]:
                    columns["max_hp"], columns[key] = pair
                    continue
            if key in columns:
                both = f"columns {self.header[columns[key]]} and {heading}"
                raise Ambiguous(f"{self._place(self.top)}, {both}: both mean {key}, so drop one")
            columns[key] = at
        return columns

    def _is_current(self, at: int) -> bool:
        return "current" in self.header[at].casefold()

    def _place(self, index: int) -> str:
        return f"{self.where}row {index + 1}"

    def read(self) -> Iterator[Arrival | str]:
        used = set(self.columns.values())
        unused = [heading for at, heading in enumerate(self.header) if heading and at not in used]
        has_stats = not self.columns.keys().isdisjoint(self.rules.stats)
        if unused and not has_stats:
            title, keys = self.rules.game.title, ", ".join(list(self.rules.stats)[:8])
            raise Invalid(f"{self._place(self.top)}: no column is one of {title}'s, such as {keys}")
        if unused:
            yield f"{self.where}columns that the game has no use for: {', '.join(unused)}"
        templates = {name.casefold() for name in bestiary.names(self.rules.game.name)}
        for index, row in enumerate(self.rows[self.top + 1 :], start=self.top + 1):
            if row == self.header or all(re.fullmatch(r"[-:=]*", cell) for cell in row):
                continue
            name = next(iter(row[self.columns[NAME] :]), "")
            if name.casefold().rstrip(":") in TOTALS and GAME not in self.columns:
                yield f"{self._place(index)}, a total"
            elif has_stats and sum(map(bool, row)) == 1 and name.casefold() not in templates:
                yield f"{self._place(index)}, which has only {max(row)[:60]!r}"
            else:
                arrival = self._arrival(row, self._place(index))
                yield arrival if arrival.count else f"{arrival.place}, whose count is 0"

    def _arrival(self, row: list[str], place: str) -> Arrival:
        if extra := next(filter(None, row[len(self.header) :]), None):
            raise Ambiguous(
                f"{place}, column {row.index(extra, len(self.header)) + 1}: {extra[:40]!r} is past"
                " the last heading. A cell that holds the separator needs quotes"
            )
        values = {}
        for key, at in self.columns.items():
            cell = row[at] if at < len(row) else ""
            if cell.casefold() not in BLANK or key == NAME:
                with blaming(f"{place}, column {self.header[at]}"):
                    values[key] = _value(cell, self.params[key])
        return _made(values, place)


def _value(cell: str, param: Param) -> str:
    """The cell as `add` would have it."""
    if cell == DATE:
        raise Ambiguous("the spreadsheet made a date of it: format the column as text")
    if not cell:
        raise Invalid("it is empty")
    cell = re.sub(r"^'(?='*[-=+@])", "", cell)  # The mark that keeps a formula from running.
    if param.kind == "text" or param.name == "side":
        return cell
    cell = re.sub(r"(?<=[0-9]) (?=[0-9]{3}\b)", "", unicodedata.normalize("NFKC", cell))
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", cell):
        raise Ambiguous(f"{cell!r} could be thousands or decimals: write only its digits")
    cell = re.sub(r"(?<=[0-9])[.,]0+$", "", re.sub("^[−–]", "-", cell))
    cell = re.sub(r" ?([/+,]) ?", r"\1", cell.replace(";", ","))
    if param.kind == "flag":
        cell = TICKS.get(cell.casefold(), cell)
    elif param.name == COUNT:
        cell = cell.strip("xX× ")
    param.read(cell)
    return cell


def _made(values: Mapping[str, str], place: str) -> Arrival:
    own = [param.name for param in OWN]
    return Arrival(
        values[NAME],
        {key: value for key, value in values.items() if key not in own},
        place,
        count=int(values.get(COUNT, 1)),
        notes=values[NOTES].split(" | ") if NOTES in values else [],
    )
