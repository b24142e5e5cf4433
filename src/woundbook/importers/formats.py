"""Tells what a file is by what is in it."""

import re
from pathlib import PurePath

from woundbook.errors import Invalid
from woundbook.importers import chummer, foundry, grids, roster, stat_blocks
from woundbook.importers.arrival import Source
from woundbook.journal.archive import is_archive

MAX_IMPORT = 20_000_000
KNOWN = "a Foundry VTT actor, a Chummer 4 character, d20 Modern stat blocks or a roster"


def recognize(name: str, data: bytes) -> list[Source]:
    if len(data) > MAX_IMPORT:
        raise Invalid(f"it is too big: the limit is {MAX_IMPORT:,} bytes")
    # Past any byte order mark, and the zeros of UTF-16. The XML and JSON parsers decode for us.
    start = data[:4000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    if not start:
        raise Invalid("it is empty")
    if start.startswith(b"SQLite format"):
        raise Invalid("it is a database: a campaign's own file is opened, and not imported")
    if start.startswith(b"PK\3\4"):
        return [roster.source(title, rows) for title, rows in grids.sheets(data)]
    if start.startswith(b"<"):
        return [chummer.source(data, PurePath(name).stem)]
    if re.match(rb"(\[\s*)?\{|\[\s*\]", start):
        if is_archive(data):
            raise Invalid("it is a whole campaign, which is imported alone, as a new one")
        return foundry.sources(data)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Invalid(f"it is not {KNOWN} in UTF-8: save a roster as CSV UTF-8 or xlsx") from None
    if stat_blocks.found_in(text):
        return [stat_blocks.source(text)]
    if (rows := grids.delimited(text)) is not None:
        return [roster.source("", rows)]
    raise Invalid(f"it is not {KNOWN} with a column called Name")
