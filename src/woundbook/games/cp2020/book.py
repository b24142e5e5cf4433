"""The shape of book.toml."""

from functools import cached_property
from typing import Literal

from woundbook import engine
from woundbook.engine import Count, Positive, Row
from woundbook.errors import Invalid

CareSkill = Literal["first_aid", "medtech"]
WoundState = Literal["unhurt", "light", "serious", "critical", "mortal"]


class Wound(Row, frozen=True):
    stun: int
    ref: int
    divisor: Positive


class Boosts(Row, frozen=True):
    speedheal: Count
    nanotech: Count


class Book(engine.Book):
    last_mortal: Literal[8, 6]
    saves: Literal["at_most", "under"]
    skill_die: Literal["open", "plain"]
    head: Literal["after_btm", "before_btm"]
    head_multiplier: Positive
    limb_threshold: Count
    ablation: Count
    least_damage: Positive
    boxes: Positive
    called_penalty: int
    default_dv: Count
    point_blank_dv: Count
    death_state_rise: Positive
    final_death_state: Positive
    neglect: Count
    wounds: dict[WoundState, Wound]
    locations: dict[str, tuple[int, ...]]
    btm: dict[int, Count]
    layering: dict[int, Count]
    facilities: dict[str, int]
    days_a_point: dict[CareSkill, Positive]
    boosts: Boosts

    @cached_property
    def location_at(self) -> dict[int, str]:
        return {face: location for location, faces in self.locations.items() for face in faces}

    @cached_property
    def last_box(self) -> int:
        return self.first_box(self.last_mortal + 1) - 1

    def first_box(self, mortal: int) -> int:
        """The Mortal levels follow Light, Serious and Critical."""
        return self.boxes * (3 + mortal) + 1

    def combined(self, layers: tuple[int, ...]) -> int:
        """The SP of layers, from the inside out."""
        sp = 0
        for layer in layers:
            sp = max(sp, layer) + (look_up(self.layering, abs(sp - layer)) if sp and layer else 0)
        return sp

    def check(self) -> None:
        faces = sorted(face for faces in self.locations.values() for face in faces)
        if faces != list(range(1, 11)):
            raise Invalid("the locations need each face from 1 to 10 once")


def look_up(table: dict[int, int], number: int) -> int:
    """The row that a number falls in, where each key is the start of a row."""
    return table[max([start for start in table if start <= number])]
