"""The words of Cyberpunk RED, and the steps that each makes."""

from woundbook.engine import Command
from woundbook.games.red.book import Book
from woundbook.games.red.commands import care, combat, hazards


def commands(book: Book) -> list[Command]:
    return [*combat.commands(book), *hazards.COMMANDS, *care.commands(book)]
