"""The shape of book.toml."""

from functools import cached_property
from typing import Literal

from woundbook import engine
from woundbook.engine import Count, Positive, Row, damage_dice
from woundbook.errors import Invalid

Location = Literal["body", "head"]
CareSkill = Literal["first_aid", "paramedic", "surgery"]
TWO_D6_RESULTS = range(2, 13)


class Injury(Row, frozen=True):
    name: str
    location: Location
    roll: int
    quick_fix: dict[CareSkill, int]
    treatment: dict[CareSkill, int]
    permanent: bool = False
    death: int = 0
    move: int = 0
    actions: int = 0
    ranged: int = 0
    melee: int = 0
    head_multiplier: Count = 0
    hurts_to_move: bool = False
    dizzy: bool = False
    loses_action: bool = False
    no_dodge: bool = False
    dismembers: bool = False
    lodged: bool = False
    part: Literal["", "cyberarms", "cyberlegs", "cybereyes", "cyberaudio"] = ""
    note: str = ""

    @property
    def cure(self) -> dict[CareSkill, int]:
        """The DVs to be rid of it. Some have no Treatment but their Quick Fix."""
        return self.treatment or self.quick_fix


class WeaponKind(Row, frozen=True):
    name: str
    damage: str
    dvs: tuple[int, ...] = ()
    twice: tuple[str, ...] = ()
    autofire_cap: Count = 0
    autofire_dvs: tuple[int, ...] = ()
    close: bool = False
    halves_armor: bool = False


class Toxin(Row, frozen=True):
    dv: int
    damage: str
    drug: str


class Hazards(Row, frozen=True):
    shock: str
    exposure: str
    vacuum: str


class Fall(Row, frozen=True):
    dv: int
    step: Positive
    dice: Positive
    cyberlegs: Count
    fatal: Count
    each_turn: Positive


class Care(Row, frozen=True):
    quick_fix_minutes: Positive
    treatment_hours: Positive
    antibodies: Count
    antibiotic: Count
    antibiotic_days: Positive
    hospital_night: Count
    trauma_team: str


class Ranges(Row, frozen=True):
    meters: tuple[int, ...]


class Book(engine.Book):
    bonus_damage: Count
    critical_sixes: Positive
    head_multiplier: Count
    ablation: Count
    ap_ablation: Count
    serious_penalty: int
    mortal_penalty: int
    mortal_move: int
    aimed_penalty: int
    dodge_ref: int
    default_dv: int
    save_penalty: Count
    dying_hits: Literal["damaging", "any"]
    dying_hazards: bool
    safe_move: Count
    unconscious_minutes: Positive
    choke_rounds: Positive
    fire: dict[str, Count]
    radiation: dict[str, Count]
    toxins: dict[str, Toxin]
    hazards: Hazards
    fall: Fall
    stabilize_dv: dict[str, int]
    care: Care
    hospital: dict[int, Count]
    plans: dict[str, Count]
    ranges: Ranges
    weapons: dict[str, WeaponKind]
    injuries: dict[str, Injury]

    @cached_property
    def injury_tables(self) -> dict[str, dict[int, str]]:
        """For each location, the injury that each roll gives."""
        rows = [(key, row) for key, row in self.injuries.items() if row.roll]
        return {
            location: {row.roll: key for key, row in rows if row.location == location}
            for location in ("body", "head")
        }

    def check(self) -> None:
        for location in ("body", "head"):
            rows = [row for row in self.injuries.values() if row.location == location and row.roll]
            if sorted(row.roll for row in rows) != list(TWO_D6_RESULTS):
                raise Invalid(f"the {location} injuries need one row for each roll from 2 to 12")
        for key, injury in self.injuries.items():
            if not injury.cure:
                raise Invalid(f"injuries.{key} needs a quick_fix or a treatment")
        hazards = self.hazards
        for dice in (hazards.shock, hazards.exposure, hazards.vacuum, self.care.trauma_team):
            damage_dice(dice)
        rolled: list[Toxin | WeaponKind] = [*self.toxins.values(), *self.weapons.values()]
        for row in rolled:
            damage_dice(row.damage)
