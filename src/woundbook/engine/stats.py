"""The values that `add` and `set` take, and how each goes into a character."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from msgspec import Struct

from woundbook.engine.character import Character, change
from woundbook.engine.commands import Param, whole_number
from woundbook.errors import Invalid

C = TypeVar("C", bound=Character)


class Stat(Struct, frozen=True):
    param: Param
    into: str | Callable[[Any, Any], Any] = ""
    """A field, or a function of the character and the value. By default, the param's name."""
    assumed: bool = False
    """If it is not given, the sheet says that its value is assumed."""
    essential: bool = False
    """Forms ask for it first."""
    out: str | Callable[[Any], Any] = ""
    """How a roster reads it back, if neither its field nor the key of its name does."""

    @property
    def field(self) -> str | None:
        return (self.into or self.param.name) if isinstance(self.into, str) else None

    def put(self, c: C, value: Any) -> C:
        if callable(self.into):
            return cast(C, self.into(c, value))
        return change(c, **{self.into or self.param.name: value})


def hit_points(text: str) -> tuple[int, int | None]:
    """`25`, or `25/40` with the maximum."""
    now, slash, most = text.partition("/")
    return whole_number(now), whole_number(most, low=1) if slash else None


def put_hit_points(c: Any, value: tuple[int, int | None]) -> Any:
    """For a character with `hp` and `max_hp`, where a maximum of 0 is one not yet known."""
    hp, most = value[0], value[1] or c.max_hp or value[0]
    if not most:
        raise Invalid("hp=0 needs a maximum too, as in hp=0/40")
    if hp > most:
        raise Invalid(f"hp={hp} is over the maximum of {most}: hp={hp}/{hp} raises both")
    return change(c, hp=hp, max_hp=most)


def layers(text: str) -> tuple[int, ...]:
    """Armour worn in layers, as `11+7`."""
    if text.count("+") >= 10:
        raise Invalid("armor has at most 10 layers")
    return tuple(whole_number(layer) for layer in text.split("+"))


def as_new(armor: tuple[int, ...], new: tuple[int, ...]) -> tuple[int, ...]:
    """What `repair` goes back to. Lower numbers on the same layers are wear, not other armor."""
    worn = len(armor) == len(new) and all(a <= b for a, b in zip(armor, new, strict=True))
    return new if worn else armor


HP = Stat(
    Param("hp", "value", "hit points; 25/40 gives the maximum too", hit_points),
    put_hit_points,
    essential=True,
)
