"""The words of Shadowrun, and the steps that each makes."""

from woundbook.games.sr4.commands import care, combat

COMMANDS = (*combat.COMMANDS, *care.COMMANDS)
