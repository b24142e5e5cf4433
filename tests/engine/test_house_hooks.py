"""House rules combine, and a faulty one changes nothing."""

from dataclasses import dataclass

import pytest

from tests.support import play, refused
from woundbook import Shelf, Table
from woundbook.engine import House, change, countdown, flag, moments, rule
from woundbook.games.red.character import Character
from woundbook.games.red.health import lose_hp


@dataclass(frozen=True)
class Scarred(Character):
    scars: int = 0

    @property
    def action_penalty(self):
        return super().action_penalty - self.scars


@dataclass(frozen=True)
class Shaken(Character):
    shaken: bool = False

    @property
    def action_penalty(self):
        return super().action_penalty - 10 * self.shaken


@countdown("calm_down", "calms down")
def calm_down(c, ctx):
    return change(c, shaken=False)


SCARS = House("scars", "red", character=Scarred, keys={"scars": "scars"})
NERVES = House("nerves", "red", character=Shaken, countdowns=[calm_down])


@SCARS.after(lose_hp)
def scar(c, ctx, amount, spare):
    return change(c, scars=c.scars + 1)


@NERVES.wrap(lose_hp)
def flinch(c, ctx, usual, amount, spare):
    return usual(calm_down.start(change(c, shaken=True), 2), ctx, amount + 1, spare)


@NERVES.extend("damage", flag("twice", "do it twice"))
def damage(scene, usual, twice, **words):
    for _ in range(1 + twice):
        usual(scene, **words)


def shelf_with(*houses):
    shelf = Shelf()
    for house in houses:
        shelf.add(house)
    return shelf


@pytest.mark.parametrize("houses", ["+scars +nerves", "+nerves +scars"])
def test_two_house_rules_add_state_and_hook_one_step(houses, tmp_path):
    options = {"shelf": shelf_with(SCARS, NERVES), "campaign": tmp_path / "c.woundbook"}
    play(f"rules red {houses}; add A hp=40; damage A 3 twice", **options).close()
    with play("expect A hp=32 scars=2 action_penalty=-12", **options) as table:
        play("wait 2 rounds; expect A action_penalty=-2", table)


def test_rules_said_again_apply_from_then_on():
    table = play("rules red; add A hp=40; damage A 1", shelf=shelf_with(SCARS, NERVES))
    play("rules red +nerves; damage A 1; expect A hp=37 action_penalty=-10", table)
    play("rules red +scars; wait 3r; expect A hp=37 scars=0 action_penalty=0", table)
    refused(table, "rules d20", "another campaign")


def test_a_rule_for_each_turn_or_midnight_is_not_skipped_by_a_long_wait():
    house = House("ticks", "red", character=Scarred, keys={"scars": "scars"})
    house.after(moments.end_turn)(lambda c, ctx: change(c, scars=min(50, c.scars + 1)))
    house.after(moments.midnight)(lambda c, ctx: change(c, debt=c.debt + 1))
    play(
        "rules red +ticks; add A; wait 30 days; expect A scars=50 debt=30", shelf=shelf_with(house)
    )


@rule
def again(c, ctx):
    ctx.then(again())
    return c


@pytest.mark.parametrize(
    ("faulty", "saying"),
    [
        (lambda c, ctx, *values: None, "must return the character"),
        (lambda c, ctx, *values: ctx.then(again()) or c, "without end"),
    ],
)
def test_a_faulty_rule_is_named(faulty, saying):
    house = House("faulty", "red")
    house.replace(lose_hp)(faulty)
    table = play("rules red +faulty; add A", Table(shelf=shelf_with(house)))
    refused(table, "damage A 1", saying)
