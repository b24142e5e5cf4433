"""System Shock, coma, bleeding and death."""

import pytest

from tests.support import play, refused

SYSTEM_SHOCK = {
    **{con: 20 + 5 * con for con in range(1, 14)},
    **{14: 88, 15: 90, 16: 95, 17: 97},
    **dict.fromkeys(range(18, 25), 99),
}


def d20(script, options=""):
    return play(f"rules d20 {options}\n{script}")


@pytest.mark.parametrize(("con", "chance"), SYSTEM_SHOCK.items())
def test_each_row_of_system_shock(con, chance):
    d20(f"""
        add A x2 hp=1 con={con + 1}
        damage A1-2 2 [{chance}] [{chance + 1}]
        expect A1 conscious=true; expect A2 conscious=false; expect A1-2 bleeding=true
    """)


@pytest.mark.parametrize("con", [25, 40])
def test_a_system_shock_roll_that_cannot_fail_is_still_made(con):
    d20(f"add A hp=1 con={con}; damage A 1 [100]; expect A conscious=true")


@pytest.mark.parametrize(
    ("stats", "amount"),
    [("hp=5", 4), ("hp=0/5", 0), ("hp=5 conscious=false", 6), ("hp=5", 15)],
)
def test_when_there_is_no_system_shock_roll(stats, amount):
    refused(d20(f"add A con=10 {stats}"), f"damage A {amount} [1]", "left over")


def test_each_wound_to_constitution_calls_for_a_roll_at_the_new_score():
    d20("""
        add A hp=5 con=10
        damage A 5 [70]; damage A 1 [65]; expect A conscious=true
        damage A 1 [61]; expect A conscious=false
    """)


def test_damage_passes_armor_and_says_so():
    table = d20("add A hp=9 dr=3")
    assert "past DR 3" in table.send("damage A 2").text
    play("expect A hp=7", table)


@pytest.mark.parametrize(
    ("option", "hit", "state"),
    [
        ("below_zero", "8 crit", "coma"),
        ("below_zero", "9 crit", "dead"),
        ("below_zero", "3 double", "dead"),
        ("below_zero", "27 nat20", "coma"),
        ("minus_con", "15 crit", "coma"),
        ("minus_con", "16 crit", "dead"),
    ],
)
def test_when_a_critical_kills(option, hit, state):
    d20(f"add A hp=40 con=8; hit A {hit} crushing; expect A state={state}", f"crit_death={option}")


def test_bleeding_takes_constitution_each_minute_from_when_it_began():
    table = d20("""
        add A hp=20 con=10; wait 3 rounds; hit A 1 club crit [1]
        wait 9 rounds; hit A 1 club crit [1]; expect A con=8
        wait 1 round; expect A con=7 hp=18 conscious=true
    """)
    refused(table, "wait 1 minute [100]", "left over")
    script = """
        wait 7 minutes; expect A con=0 coma=true conscious=false
        wait 9 minutes; expect A con=-9 dead=false
        wait 30 days; expect A con=-10 hp=18 dead=true coma=false
    """
    play(script, table)


def test_bleeding_goes_on_through_a_fight():
    d20("""
        add A hp=1 con=10; add B; fight B=20 A=10; damage A 1 [1]
        wait 9 rounds; expect A con=10
        endfight; wait 1 round; expect A con=9
    """)


@pytest.mark.parametrize("con", ["none", "0"])
def test_with_no_constitution_hp_take_everything(con):
    table = d20(f"""
        add A hp=6 con={con}; expect A state=unhurt con=none coma=false conscious=true
        hit A 2 club crit; wait 1 hour; expect A hp=2 state=hurt bleeding=false
        rest 8 hours; expect A hp=3
    """)
    refused(table, "set A bleeding", "never bleeds")
    play("damage A 3; expect A hp=0 dead=true; set A hp=1 dead=false; expect A dead=false", table)


def test_the_gm_overrules_anything():
    d20("""
        add A hp=12 con=14
        set A con=0; expect A coma=true max_con=14
        set A coma=false; expect A con=1 conscious=true
        set A con=-20; expect A con=-14 dead=true
        set A dead=false; expect A state=coma
        set A con=16/16 hp=3 bleeding; wait 1 minute; expect A con=15 hp=3
        set A bleeding=false max_con=12; wait 1 minute; expect A con=12
        set A defense=19 shattered=lleg; expect A defense=19 shattered=left_leg
        set A hp=12; expect A shattered=none
        set A con=none; expect A max_con=none
    """)
