"""The commands of every game."""

from functools import lru_cache

from woundbook.engine import Command, Rules
from woundbook.table.commands import asides, expecting, notes, roster, sharing, turns


@lru_cache(maxsize=32)
def commands_of(rules: Rules | None) -> dict[str, Command]:
    """All that can be said under a rule set, in the order that `help` lists them."""
    if rules is None:
        return {command.word: command for command in asides.COMMANDS}
    common = [
        *roster.commands(rules),
        notes.note,
        *sharing.COMMANDS,
        expecting.expect,
        *turns.commands(rules),
        *asides.COMMANDS,
    ]
    return rules.commands | {command.word: command for command in common}
