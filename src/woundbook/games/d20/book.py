"""The shape of book.toml."""

from typing import Annotated, Literal

from msgspec import Meta

from woundbook import engine
from woundbook.engine import Count, Positive, Row, damage_dice

Kind = Literal["cutting", "crushing", "impaling"]
Grip = Literal["offhand", "twohanded"]
Blow = Literal["ordinary", "nat20", "crit", "double"]


class Strength(Row, frozen=True):
    offhand: Count
    twohanded: Count
    impaling: Count


class Multiples(Row, frozen=True):
    hp: Count
    con: Count


class SystemShock(Row, frozen=True):
    chances: Annotated[tuple[Count, ...], Meta(min_length=1)]

    def at(self, con: int) -> int:
        return self.chances[min(con, len(self.chances)) - 1]


class TreatInjury(Row, frozen=True):
    dc: int
    nokit: int
    restores: str


class Surgery(Row, frozen=True):
    dc: int
    hours: str
    die: Annotated[int, Meta(ge=1, le=100)]


class Rest(Row, frozen=True):
    night_hours: Annotated[int, Meta(ge=1, le=24)]
    hp: Count
    con: Count
    day: Positive
    day_in_care: Positive


class WeaponType(Row, frozen=True):
    name: str
    damage: str
    kinds: Annotated[tuple[Kind, ...], Meta(min_length=1)]
    firearm: bool = False
    light: bool = False


class Book(engine.Book):
    armor: Literal["before_vitals", "after_vitals"]
    crit_death: Literal["below_zero", "minus_con"]
    vitals: Count
    least_damage: Count
    sever_chance: Count
    blood_loss: Positive
    base_defense: int
    default_kind: Kind
    strength: Strength
    blows: dict[Blow, Multiples]
    system_shock: SystemShock
    treat_injury: TreatInjury
    surgery: Surgery
    rest: Rest
    weapons: dict[str, WeaponType]

    def check(self) -> None:
        damages = [weapon.damage for weapon in self.weapons.values()]
        for dice in (self.treat_injury.restores, self.surgery.hours, *damages):
            damage_dice(dice)
