"""Weapons, the kinds of damage that they do, and what Strength adds."""

from typing import get_args

from msgspec import Struct

from woundbook.engine import Param, choice, flag
from woundbook.errors import Illegal, Invalid, either
from woundbook.games.d20.book import Book, Grip, Kind

KIND = choice(
    "kind",
    "the kind of damage",
    get_args(Kind),
    {
        **dict.fromkeys(["cut", "slash", "slashing"], "cutting"),
        **dict.fromkeys(["crush", "bludgeoning"], "crushing"),
        **dict.fromkeys(["impale", "thrust", "thrusting", "piercing"], "impaling"),
    },
)
GRIP = choice(
    "grip",
    "how the weapon is held",
    get_args(Grip),
    {"off_hand": "offhand", "two_handed": "twohanded"},
)
LIGHT = flag("light", "a light weapon, which gains nothing from two hands")


def named(book: Book) -> Param:
    spellings = {"sabre": "saber", "smallsword": "small_sword", "ax": "axe"}
    return choice("weapon", "a weapon, which knows its kinds of damage", book.weapons, spellings)


class Weapon(Struct, frozen=True):
    """As much as has been said about one. `name` is a key of the book's weapons."""

    damage: str | None = None
    name: str | None = None
    kind: Kind | None = None
    grip: Grip | None = None
    light: bool = False

    def __str__(self) -> str:
        light = "light" if self.light else None
        return ":".join(filter(None, (self.name, self.damage, self.kind, self.grip, light)))

    def over(self, carried: "Weapon | None") -> "Weapon":
        """What was left unsaid comes from the weapon carried, unless this is another."""
        if carried is None:
            return self
        same = self.name == carried.name if self.name else not (self.damage and self.kind)
        if not same:
            return self
        return Weapon(
            self.damage or carried.damage,
            carried.name,
            self.kind or carried.kind,
            self.grip or carried.grip,
            self.light or carried.light,
        )

    def dice(self, book: Book) -> str:
        if self.damage is not None:
            return self.damage
        if self.name is None:
            raise Invalid("a weapon needs its dice or its name, such as 1d8 or rapier")
        return book.weapons[self.name].damage

    def kind_dealt(self, book: Book) -> Kind:
        if self.name is None:
            if self.kind is None:
                raise Invalid("say what kind of damage it is: cutting, crushing, impaling or gun")
            return self.kind
        weapon = book.weapons[self.name]
        kinds = f"the {weapon.name} does {either(weapon.kinds)} damage"
        if self.kind is None and len(weapon.kinds) > 1:
            raise Invalid(f"{kinds}: say which")
        if self.kind is not None and self.kind not in weapon.kinds:
            raise Illegal(f"{kinds}, not {self.kind}")
        return self.kind or weapon.kinds[0]

    def strength_added(self, book: Book, modifier: int) -> int:
        """A penalty applies in full."""
        weapon, share = book.weapons.get(self.name or ""), book.strength
        if weapon and weapon.firearm:
            return 0
        if modifier <= 0:
            return modifier
        if self.grip == "offhand":
            modifier = modifier * share.offhand // 100
        elif self.grip == "twohanded" and not (self.light or (weapon and weapon.light)):
            modifier = modifier * share.twohanded // 100
        if self.kind_dealt(book) == "impaling" and modifier:
            return max(1, modifier * share.impaling // 100)
        return modifier
