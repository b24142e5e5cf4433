"""Treatment, rest and neglect."""

import pytest

from tests.support import play, refused


def cp(script):
    return play(f"rules cp2020\nadd Doc tech=6 medtech=4; add Pal tech=6 first_aid=4\n{script}")


def test_treatment_must_beat_the_damage_and_has_one_try_a_day():
    table = cp("add A damage=15 stabilized; treat A by=Doc [5]; expect A treatment=none")
    refused(table, "treat A by=Doc", "today's try")
    play("rest 1 day; expect A damage=15; treat A by=Doc [6]; expect A treatment=medtech", table)


@pytest.mark.parametrize(
    ("treatment", "left"),
    [
        ("by=Doc", (11, 10, 9)),
        ("base=10", (11, 10, 9)),
        ("by=Pal", (12, 11, 11)),
        ("by=Doc first_aid", (12, 11, 11)),
        ("", (12, 11, 11)),
        ("by=Doc speedheal", (10, 8, 6)),
        ("by=Doc speedheal nanotech", (9, 6, 3)),
        ("by=Pal nanotech", (11, 9, 8)),
    ],
)
def test_each_day_of_rest(treatment, left):
    table = cp(f"add A damage=12 medtech=9; treat A {treatment} [9]")
    for damage in left:
        play(f"rest 1 day; expect A damage={damage}", table)


def test_the_better_treatment_stands():
    cp("""
        add A damage=12; treat A by=Pal [9]; wait 1 day
        treat A by=Doc [9]; wait 1 day
        treat A by=Pal [9]; expect A treatment=medtech damage=12
    """)


def test_only_whole_days_of_rest_heal():
    cp("""
        add A damage=4 treatment=medtech
        rest 23 hours; wait 2 hours; rest 23 hours; expect A damage=4
        rest 1 hour; expect A damage=3
    """)


def test_speedheal_needs_treatment_and_ends_with_the_wound_but_nanotech_stays():
    cp("""
        add A damage=4; speedheal A; nanotech A; rest 2 days; expect A damage=4
        treat A by=Doc [5]; rest 1 day; expect A damage=1
        rest 30 days; expect A state=unhurt speedheal=false nanotech=true
    """)


def test_a_rest_can_have_its_own_speedheal_and_nanotech():
    cp("""
        add A damage=12 treatment=medtech
        rest 2 days speedheal nanotech; expect A damage=6
        rest 1 day; expect A damage=5
    """)


def test_a_new_wound_needs_new_treatment():
    cp("add A damage=2; treat A by=Doc [5]; damage A 1; rest 3 days; expect A damage=3")


@pytest.mark.parametrize(
    ("wound", "after"),
    [("4", 4), ("5", 11), ("5 stabilized", 5), ("5 treatment=first_aid", 5)],
)
def test_neglect_worsens_all_but_light_wounds(wound, after):
    cp(f"add A damage={wound}; wait 3 days; expect A damage={after}")


def test_neglect_kills_in_the_end():
    cp("""
        add A body=10 damage=5; wait 5 days; expect A damage=15 dead=false
        wait 2 days; expect A dead=true damage=17
    """)


def test_a_lost_limb_outlasts_healing():
    cp("""
        add A damage=9 lost_limbs=larm treatment=medtech
        rest 9 days; expect A state=unhurt lost_limbs=left_arm
    """)


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("treat A medtech", "on themselves"),
        ("treat A by=Pal medtech", "no Medical Tech"),
        ("treat Pal by=Doc", "unhurt"),
    ],
)
def test_forbidden_treatments(line, saying):
    refused(cp("add A damage=3 medtech=5"), line, saying)


def test_neglect_counts_whole_days_and_not_midnights():
    play("""
        rules cp2020; add A body=6; clock 23:59; damage A 6
        wait 23 hours; expect A damage=6
        wait 1 hour; expect A damage=8
        wait 20 hours; stabilize A base=20 [5]; wait 2 days; expect A damage=8
    """)
