"""What many tests share."""

import subprocess
import sys

import pytest

from woundbook import Refused, Table


def play(script, table=None, **options):
    """A table after some lines, which state their expected values with `expect`."""
    table = table or Table(**{"asks": False, "seed": 1, **options})
    for line in script.strip().splitlines():
        table.send(line)
    return table


def refused(table, line, saying):
    """The line is refused with a message that matches, and changes nothing."""
    before = table.state, table.log(3)
    with pytest.raises(Refused, match=saying):
        table.send(line)
    assert (table.state, table.log(3)) == before


def woundbook(*arguments, stdin="", **options):
    """The command, as a whole process."""
    command = [sys.executable, "-m", "woundbook", *map(str, arguments)]
    return subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", timeout=120, **options
    )
