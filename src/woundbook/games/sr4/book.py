"""The shape of book.toml."""

from functools import lru_cache
from typing import Annotated, Literal, TypeVar

from msgspec import Meta

from woundbook import engine
from woundbook.engine import Count, Positive, Row
from woundbook.errors import Invalid
from woundbook.games.sr4.pools import D6s

T = TypeVar("T")


class StabilizeSpell(Row, frozen=True):
    threshold: Count
    drain: int
    least_drain: Count


class Rest(Row, frozen=True):
    stun_hours: Positive
    physical_days: Positive
    dice_per_body: Count


class Falling(Row, frozen=True):
    meters: tuple[Positive, ...]
    damage: tuple[Count, ...]
    step: Positive


class Book(engine.Book):
    lowest_hit: Annotated[int, Meta(ge=2, le=6)]
    base_boxes: Annotated[int, Meta(ge=0, le=100)]
    boxes_per_modifier: Positive
    armor_turns_to_stun: bool
    reopened_by: Literal["hit", "any"]
    stabilize_threshold: Count
    retry_penalty: int
    first_aid_threshold: Count
    wounds_slow_rest: bool
    stabilize_spell: StabilizeSpell
    rest: Rest
    falling: Falling

    def check(self) -> None:
        meters, damage = self.falling.meters, self.falling.damage
        if not meters or len(meters) != len(damage) or list(meters) != sorted(set(meters)):
            raise Invalid("falling.meters must rise, with one falling.damage for each")

    def dice(self, kind: type[D6s[T]], size: int, sixes_roll_on: bool = False) -> D6s[T]:
        """A pool, which penalties can empty but no more."""
        return _kept(kind, max(0, size), self.lowest_hit, sixes_roll_on)


@lru_cache(maxsize=1024)
def _kept(kind: type[D6s[T]], size: int, lowest_hit: int, sixes_roll_on: bool) -> D6s[T]:
    """Dice remember their odds."""
    return kind(size, lowest_hit, sixes_roll_on)
