"""Treat Injury, surgery and rest."""

import pytest

from tests.support import play, refused


def d20(script):
    return play(f"rules d20\nadd Doc treat_injury=6\n{script}")


@pytest.mark.parametrize(("words", "needs"), [("by=Doc", 9), ("by=Doc nokit", 13), ("base=2", 13)])
@pytest.mark.parametrize(
    ("word", "key", "before", "after"),
    [
        ("stabilize", "bleeding", "true", "false"),
        ("revive", "conscious", "false", "true"),
        ("care", "care", "false", "true"),
    ],
)
def test_treat_injury_is_dc_15(words, needs, word, key, before, after):
    d20(f"""
        add A hp=0/9 bleeding conscious=false
        {word} A {words} [{needs - 1}]; expect A {key}={before}
        {word} A {words} [{needs}]; expect A {key}={after}
    """)


def test_a_new_wound_starts_the_bleeding_again():
    d20("""
        add A hp=0/9 con=10 bleeding; wait 5 rounds; stabilize A by=Doc [9]
        damage A 1; wait 9 rounds; expect A con=9
        wait 1 round; expect A con=8
    """)


def test_treatment_succeeds_once_a_day():
    table = d20("add A hp=1/9; treat A by=Doc [8]; treat A by=Doc [9] [3]; expect A hp=4")
    refused(table, "treat A by=Doc", "already been treated")
    play("wait 1 day; treat A [15] [4]; expect A hp=8", table)


def test_surgery_takes_hours_whether_or_not_it_works():
    table = d20("""
        add A hp=1/30 con=5/10 level=3
        surgery A by=Doc [13] [2]; expect A hp=1
        surgery A by=Doc [14] [3] [6 2 1]; expect A hp=10 con=5
    """)
    assert "day 1, 05:00" in table.send("clock").text


@pytest.mark.parametrize(
    ("lines", "nights"),
    [
        ("wait 3 days", 0),
        ("rest 7 hours", 0),
        ("rest 4 hours; wait 1 minute; rest 4 hours", 0),
        ("rest 4 hours; rest 4 hours", 1),
        ("rest 8 hours", 1),
        ("rest 23 hours", 1),
        ("rest 8 hours; rest 8 hours", 1),
        ("rest 8 hours; wait 1 hour; rest 8 hours", 1),
        ("clock 12:00; rest 8 hours; rest 8 hours", 1),
        ("rest 8 hours; wait 16 hours; rest 8 hours", 2),
        ("clock 23:00; rest 8 hours; clock 22:00; rest 8 hours", 2),
        ("rest 1 day", 2),
        ("repeat 3: rest 8 hours", 2),
        ("rest 32 hours", 3),
        ("clock 19:00; rest 3 days", 6),
        ("care A; rest 8 hours", 1),
        ("care A; rest 2 days", 6),
        ("rest A 1 day care; rest 1 day", 5),
        ("set A bleeding con=9000/9999; rest 8 hours; set A con=5/18", 0),
    ],
)
def test_rest(lines, nights):
    d20(f"add A hp=1/40 con=5/18 level=3\n{lines}\nexpect A hp={1 + 3 * nights} con={5 + nights}")


def test_leaving_a_coma_is_not_waking():
    d20("""
        add A hp=4 con=10; damage A 15; stabilize A by=Doc [20]
        rest 1 day; expect A con=1 coma=false conscious=false state=wounded
        revive A by=Doc [9]; expect A conscious=true
    """)


def test_limbs_heal_and_sleepers_wake_once_all_is_full():
    d20("""
        add A hp=8/10 con=9/10 maimed=larm shattered=lleg severed=rarm conscious=false care
        rest 8 hours; expect A con=10 hp=9 maimed=left_arm shattered=left_leg
        rest 1 day; expect A state=unhurt maimed=none shattered=none severed=right_arm
        expect A conscious=true care=false
    """)


def test_heal_fills_hp_and_then_constitution():
    d20("""
        add A hp=1/5 con=4/10
        heal A 3; expect A hp=4 con=4
        heal A 2 con; expect A hp=4 con=6
        heal A 3; expect A hp=5 con=8
        heal A 99; expect A state=unhurt
    """)


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("stabilize A", "themselves"),
        ("stabilize A by=A", "themselves"),
        ("stabilize Doc by=A", "not bleeding"),
        ("stabilize A by=Out", "coma"),
        ("stabilize A by=Doc hospital", "unknown word"),
        ("revive Out by=Doc", "coma"),
        ("revive A by=Doc", "awake"),
        ("treat Doc", "full HP"),
        ("surgery A by=Doc", "stabilize first"),
        ("care A by=A", "own care"),
    ],
)
def test_forbidden_attempts(line, saying):
    refused(d20("add A hp=0/9 bleeding; add Out con=0/10"), line, saying)
