"""The roll to hit."""

from msgspec import Struct

from woundbook.dice import Dice, Expression, parse, total
from woundbook.engine import ACTOR, Context, Who, must_be_able, roll_damage, rule_even_if_dead
from woundbook.errors import Illegal, Invalid
from woundbook.games.cp2020.character import Character, Weapon
from woundbook.games.cp2020.checks import check
from woundbook.games.cp2020.damage import Hit, take_hit


class Attack(Struct, frozen=True):
    """What is None is taken from the attacker's sheet."""

    hit: Hit = Hit()
    damage: str | None = None
    point_blank: bool = False
    dv: int | None = None
    base: int | None = None
    skill: int | None = None
    modifier: int = 0


def weapon_dice(damage: Expression | str, point_blank: bool) -> Dice[int]:
    if not point_blank:
        return total(damage)
    most = parse(str(damage)).highest
    if most is None:
        raise Invalid(f"{damage} has no maximum to do at point-blank range")
    return total(str(most))


@rule_even_if_dead
def make_attack(c: Character, ctx: Context, attack: Attack, target: Who, by: Who) -> Character:
    must_be_able(c)
    book, aimed = c.book, attack.hit
    weapon = c.weapon if attack.damage is None else Weapon(attack.damage)
    if weapon is None:
        raise Illegal("has no weapon: give its dice, as in `attack NAME TARGET 3d6 dv=15`")
    dice = weapon_dice(weapon.damage, attack.point_blank)
    hit = Hit(aimed.at, aimed.ap or weapon.ap, aimed.blade or weapon.blade)
    bonus = _base(c, attack) + attack.modifier + (book.called_penalty if hit.at else 0)
    if check(book, ctx, "attack", bonus, _dv(c, attack)):
        ctx.then(roll_damage(dice, by, take_hit, (hit,), ()), on=target)
    return c


def _base(c: Character, attack: Attack) -> int:
    if attack.base is None:
        return c.attack_base if attack.skill is None else c.ref + attack.skill
    if attack.skill is not None:
        raise Invalid("give either base= or skill=, not both")
    return attack.base


def _dv(c: Character, attack: Attack) -> int:
    if attack.dv is not None:
        return attack.dv
    if attack.point_blank:
        return c.book.point_blank_dv
    return c.book.default_dv if c.usual_dv is None else c.usual_dv


def strike(c: Character, ctx: Context, target: Who, aim: str | None) -> Character:
    if c.weapon and not c.hindrance:
        ctx.then(make_attack(Attack(Hit(aim)), target, ACTOR))
    return c
