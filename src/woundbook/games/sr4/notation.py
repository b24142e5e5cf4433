"""How damage is written: `8P`, `6S` or `2d6P`."""

from woundbook.dice import Expression
from woundbook.engine import damage_dice, whole_number
from woundbook.errors import Invalid
from woundbook.games.sr4.character import Damage, Kind

KINDS: dict[str, Kind] = {"p": "physical", "s": "stun"}


def _split(text: str) -> tuple[str, Kind | None]:
    kind = KINDS.get(text[-1:].casefold())
    return text[:-1] if kind else text, kind


def boxes(text: str) -> tuple[int, Kind | None]:
    """A number, and its kind if it has one."""
    number, kind = _split(text)
    if not number.isdecimal():
        raise _not_damage(text)
    return whole_number(number), kind


def damage_value(text: str, usually: Kind = "physical") -> Damage:
    value, kind = boxes(text)
    return Damage(value, kind or usually)


def rolled_damage(text: str) -> tuple[Expression, Kind]:
    dice, kind = _split(text)
    if "d" not in dice.casefold() and not dice[-1:].isdecimal():
        raise _not_damage(text)
    return damage_dice(dice), kind or "physical"


def _not_damage(text: str) -> Invalid:
    return Invalid(f"{text[:40]!r} is not a number of boxes, such as 8P or 6S")
