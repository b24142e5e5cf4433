"""Spreadsheets and delimited text, as rows of text."""

import csv
import re
import zlib
from collections.abc import Iterator
from datetime import date, time, timedelta
from io import BytesIO, StringIO
from itertools import islice
from zipfile import BadZipFile, ZipFile

from woundbook.errors import Invalid
from woundbook.importers.arrival import plain_text
from woundbook.importers.columns import name_column

MAX_ROWS = 20_000
"""With the empty ones."""
MAX_COLUMNS = 1024
MAX_UNPACKED = 100_000_000
HEADER_WITHIN = 100
DATE = "\0date"
"""Stands for a cell that a spreadsheet took for a date, as it does 7/11."""
FAR_CELL = re.compile(rb'c r="(?=[A-Z]{3}|[A-Z]+[0-9]{5})([A-Z]{1,3})([0-9]{1,9})"[^<>/]*>')
"""A filled cell of an xlsx sheet, far to the right or far down. Column AMJ is number 1,024."""
Rows = list[list[str]]


def header_of(rows: Rows) -> int | None:
    """A title such as `NPC` may look like a header, so one with several columns comes first."""
    found = [at for at, row in enumerate(rows[:HEADER_WITHIN]) if name_column(row) is not None]
    return min(found, key=lambda at: sum(map(bool, rows[at])) == 1, default=None)


def delimited(text: str) -> Rows | None:
    """The delimiter is the one that gives the widest header. None if there is no header."""
    widths = {}
    for delimiter in ",;\t|":
        start = list(islice(_rows(text[:100_000], delimiter, strict=False), HEADER_WITHIN))
        if (header := header_of(start)) is not None:
            widths[delimiter] = sum(map(bool, start[header]))
    if not widths:
        return None
    rows = list(islice(_rows(text, max(widths, key=widths.__getitem__)), MAX_ROWS + 1))
    _must_fit(len(rows), max(map(len, rows)))
    *whole, last = [row for row in rows[header_of(rows) :] if any(row)]
    unfinished = not text.endswith(("\n", "\r")) and sum(map(bool, last)) > 1
    if unfinished and whole and all(len(last) < len(row) for row in whole):
        raise Invalid(f"row {len(rows)} stops short: the file seems to be cut off")
    return rows


def _rows(text: str, delimiter: str, strict: bool = True) -> Iterator[list[str]]:
    # Spaces after a closing quote are harmless, unlike a quote that is never closed.
    text = re.sub(rf'(?<=") +(?=[{delimiter}\r\n]|\Z)', "", text)
    lines = StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, row in enumerate(reader, start=1):
            _must_fit(number, len(row))
            yield [plain_text(cell) for cell in row]
    except csv.Error as error:
        raise Invalid(f"row {number + 1} has a stray quote or is cut off: {error}") from None


def sheets(data: bytes) -> list[tuple[str, Rows]]:
    """The sheets of a workbook that are rosters. They have titles only if there are several."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _must_be_small(ZipFile(BytesIO(data)))
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        found = []
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                _must_fit(*(sheet.end or (0, 0)))
                cells = sheet.to_python(skip_empty_area=False)
                found.append((about.name, [[_text(cell) for cell in row] for row in cells]))
    except (BadZipFile, CalamineError, EOFError, RuntimeError, ValueError, zlib.error) as error:
        raise Invalid(f"it is cut off, too big, or not an xlsx or ods workbook: {error}") from None
    rosters = [(title, rows) for title, rows in found if header_of(rows) is not None]
    if not rosters:
        raise Invalid("no sheet of it has a column called Name")
    return [(title if found[1:] else "", rows) for title, rows in rosters]


def _must_be_small(workbook: ZipFile) -> None:
    """calamine makes room for every cell up to the farthest, before we could count them."""
    if sum(part.file_size for part in workbook.infolist()) > MAX_UNPACKED:
        raise Invalid(f"it is too big: the limit is {MAX_UNPACKED:,} bytes, unpacked")
    for part in workbook.namelist():
        for letters, row in FAR_CELL.findall(workbook.read(part)) if "sheet" in part else ():
            _must_fit(int(row), int(letters, 36) - int("AMJ", 36) + MAX_COLUMNS)


def _text(cell: object) -> str:
    if isinstance(cell, date | time | timedelta):
        return DATE
    return f"{cell:.15g}" if isinstance(cell, float) else plain_text(str(cell))


def _must_fit(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        raise Invalid(f"it is too big: the limit is {MAX_ROWS:,} rows of {MAX_COLUMNS:,} columns")
