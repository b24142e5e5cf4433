"""An evening's log as Markdown."""

import re
import sys
from datetime import datetime, timedelta

from woundbook.engine import Who
from woundbook.errors import Invalid
from woundbook.journal.table import Table
from woundbook.table.replies import Line, Logged, clipped

BREAK = timedelta(hours=6)
"""A pause that long ends an evening."""


def as_markdown(table: Table, title: str, evening: int | None, viewer: Who) -> str:
    evenings = _evenings(table.log(sys.maxsize, viewer))
    if evening is not None and evenings:
        if not 1 <= evening <= len(evenings):
            raise Invalid(f"there is no evening {evening}: this campaign has had {len(evenings)}")
        evenings = [evenings[-evening]]
    paragraphs = [f"# {_escaped(title)}"]
    for entries in evenings:
        paragraphs.append(
            f"## {_time(entries[0]):%A %Y-%m-%d, %H:%M} to {_time(entries[-1]):%H:%M}"
        )
        paragraphs += map(_entry, entries)
    return "\n\n".join(paragraphs) + "\n"


def _time(entry: Logged) -> datetime:
    return datetime.fromisoformat(entry.at).astimezone()


def _evenings(log: list[Logged]) -> list[list[Logged]]:
    evenings: list[list[Logged]] = []
    for entry in log:
        if not evenings or _time(entry) - _time(evenings[-1][-1]) >= BREAK:
            evenings.append([])
        evenings[-1].append(entry)
    return evenings


def _entry(entry: Logged) -> str:
    sender = f" ({entry.sender})" if entry.sender else ""
    heading = f"**{entry.number}.** {_escaped(clipped(entry.line) + sender)}".rstrip()
    return "\n\n".join(filter(None, [heading, "\n".join(map(_said, entry.said))]))


def _said(line: Line) -> str:
    return f"- {_escaped(str(line))}"


def _escaped(text: str) -> str:
    """Nothing in it is left to be read as markup, a link or the start of a list."""
    text = " ".join(text.split()).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    text = re.sub(r"[\\`*_\[\]|~#$@]|^[-+]|:(?=//)|(?<=www)\.", r"\\\g<0>", text)
    return re.sub(r"^([0-9]+)([.)])", r"\1\\\2", text)
