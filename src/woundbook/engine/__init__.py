"""What games and house rules are built from. The engine itself knows no game."""

from woundbook.engine import moments
from woundbook.engine.body import AT, LIMBS, LOCATIONS, in_words
from woundbook.engine.book import Book
from woundbook.engine.character import Character, Skill, change
from woundbook.engine.clock import Time, counted
from woundbook.engine.commands import (
    AMOUNT,
    DAMAGE,
    DISTANCE,
    NAME,
    TARGETS,
    Command,
    Param,
    character,
    choice,
    command,
    damage_dice,
    flag,
    modifier,
    number,
    several,
    spelled,
    whole_number,
)
from woundbook.engine.damage import ATTACKER, deal_damage, roll_damage
from woundbook.engine.game import Game, House
from woundbook.engine.helpers import BASE, BY, Helper, assist, lend_a_hand, must_be_able
from woundbook.engine.rules import Rules
from woundbook.engine.scene import Scene
from woundbook.engine.sheet import Action, Bar, Boxes, Label, Mark, Sheet, Spot
from woundbook.engine.stats import HP, Stat, layers
from woundbook.engine.steps import (
    ACTOR,
    GM,
    Context,
    Rule,
    Step,
    Who,
    rule,
    rule_changing_only,
    rule_even_if_dead,
)
from woundbook.engine.timers import Countdown, countdown, keep_busy

__all__ = [
    "ACTOR",
    "AMOUNT",
    "AT",
    "ATTACKER",
    "BASE",
    "BY",
    "DAMAGE",
    "DISTANCE",
    "GM",
    "HP",
    "LIMBS",
    "LOCATIONS",
    "NAME",
    "TARGETS",
    "Action",
    "Bar",
    "Book",
    "Boxes",
    "Character",
    "Command",
    "Context",
    "Countdown",
    "Game",
    "Helper",
    "House",
    "Label",
    "Mark",
    "Param",
    "Rule",
    "Rules",
    "Scene",
    "Sheet",
    "Skill",
    "Spot",
    "Stat",
    "Step",
    "Time",
    "Who",
    "assist",
    "change",
    "character",
    "choice",
    "command",
    "countdown",
    "counted",
    "damage_dice",
    "deal_damage",
    "flag",
    "in_words",
    "keep_busy",
    "layers",
    "lend_a_hand",
    "modifier",
    "moments",
    "must_be_able",
    "number",
    "roll_damage",
    "rule",
    "rule_changing_only",
    "rule_even_if_dead",
    "several",
    "spelled",
    "whole_number",
]
