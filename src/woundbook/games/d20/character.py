"""A character, and what follows from their wounds."""

from dataclasses import dataclass
from typing import ClassVar

from woundbook import engine
from woundbook.dice import Dice, total
from woundbook.engine import Skill, Time
from woundbook.games.d20.book import Book
from woundbook.games.d20.weapons import Weapon

D20 = total("1d20")
D100 = total("1d100")
BLEEDING = "bleeding"


def ability_modifier(score: int) -> int:
    return (score - 10) // 2


@dataclass(frozen=True)
class Character(engine.Character):
    book: ClassVar[Book]
    time: ClassVar[Time] = Time(seconds_a_round=6)

    level: int = 1
    hit_die: int = 8
    strength: int = 10
    dex: int = 10
    treat_injury: int = 0
    attack: int = 0
    weapon: Weapon | None = None

    dr: int = 0
    class_bonus: int = 0
    equipment: int = 0
    size: int = 0
    given_defense: int | None = None
    given_touch: int | None = None

    hp: int = 0
    max_hp: int = 0
    con: int = 0
    max_con: int = 0
    undead: bool = False
    """Has no Constitution."""
    unconscious: bool = False
    maimed: frozenset[str] = frozenset()
    shattered: frozenset[str] = frozenset()
    severed: frozenset[str] = frozenset()

    care: bool = False
    treated_today: bool = False
    slept_today: bool = False
    nights_counted: int = 0
    """How much of this day of rest has been paid out."""

    @property
    def state(self) -> str:
        if self.dead:
            return "dead"
        if self.coma:
            return "coma"
        if self.con < self.max_con:
            return "wounded"
        return "hurt" if self.hp < self.max_hp else "unhurt"

    @property
    def coma(self) -> bool:
        return not self.dead and not self.undead and self.con <= 0

    @property
    def bleeding(self) -> bool:
        return any(timer.name == BLEEDING for timer in self.timers)

    @property
    def system_shock(self) -> int:
        return self.book.system_shock.at(self.con)

    @property
    def whole(self) -> bool:
        return self.hp >= self.max_hp and self.con >= self.max_con

    @property
    def str_mod(self) -> int:
        return ability_modifier(self.strength)

    @property
    def defense(self) -> int:
        if self.given_defense is not None:
            return self.given_defense
        bonuses = ability_modifier(self.dex) + self.class_bonus + self.equipment + self.size
        return self.book.base_defense + bonuses

    @property
    def touch(self) -> int:
        return self.defense - self.equipment if self.given_touch is None else self.given_touch

    # What the engine asks

    @property
    def conscious(self) -> bool:
        return not (self.dead or self.unconscious or self.coma)

    @property
    def hindrance(self) -> str:
        return "is in a coma" if self.coma else super().hindrance

    @property
    def skills(self) -> tuple[Skill, ...]:
        return (Skill("treat_injury", self.treat_injury, self.treat_injury),)

    @property
    def dying(self) -> bool:
        return not self.dead and self.bleeding

    @property
    def vitality(self) -> int:
        return self.hp + self.con

    @property
    def lasting_injury(self) -> bool:
        return bool(self.severed)

    @property
    def healed(self) -> bool:
        return self.whole and not (self.maimed or self.shattered or self.unconscious)

    @property
    def initiative_dice(self) -> Dice[int]:
        return D20

    @property
    def initiative_bonus(self) -> int:
        return ability_modifier(self.dex)
