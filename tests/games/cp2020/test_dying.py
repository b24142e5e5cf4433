"""Death saves, stabilization and revival."""

import pytest

from tests.support import play, refused


def cp(script, options=""):
    return play(f"rules cp2020 {options}\n{script}")


@pytest.mark.parametrize("level", range(9))
@pytest.mark.parametrize(("saves", "body"), [("at_most", 5), ("under", 6)])
def test_a_death_save_is_body_less_the_level(level, saves, body):
    script = f"""
        add A body={body + level} mortal={level}
        wait 2 rounds [5] [5]; expect A dead=false
        wait 1 round [6]; expect A dead=true death_state=0
    """
    cp(script, f"saves={saves}")


def test_saves_under_applies_to_stun_saves_too():
    cp("add A body=6; hit A 1 torso [6]; expect A stunned=true", "saves=under")


def test_a_save_that_cannot_fail_is_still_rolled():
    cp("add A body=10 damage=13; wait 1 round [10]; expect A dead=false")


def test_only_the_mortal_make_death_saves():
    refused(cp("add A damage=12"), "wait 1 round [10]", "left over")


def test_the_death_save_comes_before_the_stun_save():
    table = cp("add A body=8 damage=13 stunned; wait 1 round [8] [5]; expect A conscious=true")
    refused(table, "set A stunned; wait 1 round [9] [1]", "left over")


def test_in_a_fight_a_failure_kills_as_the_round_ends_whatever_is_done():
    cp("""
        add A body=6 damage=13; add Doc
        fight A=20 Doc=10 [7]; expect A dead=false doomed=true
        next; stabilize A base=20 [5]; heal A 13; expect A dead=false
        next; expect A dead=true doomed=false
    """)


def test_ending_the_fight_ends_the_round():
    cp("add A body=6 damage=13; fight A=1 [7]; endfight; expect A dead=true")


def test_initiative_is_ref_as_it_is_now():
    cp("add A ref=9 damage=5; fight [4]; expect A initiative=11")


@pytest.mark.parametrize(
    ("words", "needs"),
    [("", 9), ("hospital", 4), ("ambulance", 6), ("tank", 6), ("tank hospital ambulance", 4)],
)
@pytest.mark.parametrize("skills", ["first_aid=4 medtech=2", "first_aid=1 medtech=4"])
def test_stabilizing_takes_the_better_skill_and_the_best_facility(words, needs, skills):
    cp(f"""
        add A damage=20; add Doc tech=7 {skills}
        stabilize A by=Doc {words} [{needs - 1}]; expect A stabilized=false
        stabilize A by=Doc {words} [{needs}]; expect A stabilized=true damage=20
    """)


def test_the_skill_die_is_open_or_plain():
    cp("""
        add A damage=20
        stabilize A base=30 [1]; stabilize A base=0 [10 9]; expect A stabilized=false
        stabilize A base=0 [10 10]; expect A stabilized=true
    """)
    script = """
        add A damage=20
        stabilize A base=9 [10]; expect A stabilized=false
        stabilize A base=19 [1]; expect A stabilized=true
    """
    cp(script, "skill_die=plain")


def test_the_stabilized_are_safe_until_wounded_again():
    cp("""
        add A body=2 damage=40 stabilized
        wait 30 days; expect A dead=false damage=40
        damage A 1; wait 1 round; expect A dead=true
    """)


def test_the_death_state_rises_each_full_minute_until_it_is_final():
    table = cp("""
        add A body=6 damage=13; wait 1 round [7]
        wait 19 rounds; expect A death_state=0
        wait 1 round; expect A death_state=2
        wait 3 minutes; expect A death_state=8
        revive A [8]; expect A dead=true
        wait 1 day; expect A death_state=10 damage=13
    """)
    refused(table, "revive A", "past reviving")


def test_revival_leaves_them_stabilized_and_stunned():
    cp("""
        add A body=1 damage=20; add Doc; wait 1 round; wait 2 minutes
        revive A by=Doc [4]; expect A dead=true
        revive A by=Doc [5]; expect A dead=false stabilized=true stunned=true death_state=0
        wait 10 minutes; expect A dead=false death_state=0 damage=20
    """)


def test_the_gm_overrules_death():
    cp("""
        add A dead; wait 1 minute; expect A death_state=2
        set A death_state=6; wait 1 minute; expect A death_state=8
        set A dead=false; wait 1 minute; expect A dead=false death_state=0
        set A damage=49; expect A dead=true death_state=10
        set A dead=false; expect A dead=false mortal=8
        set A doomed; expect A dead=true death_state=0
    """)


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("stabilize A", "themselves"),
        ("stabilize A by=A", "themselves"),
        ("stabilize A by=Out", "is stunned"),
        ("stabilize A by=Doc base=3", "not both"),
        ("stabilize Doc base=10", "unhurt"),
        ("stabilize A by=Doc [10]", "follow-up"),
        ("stabilize A by=Doc nokit", "unknown word"),
        ("revive A", "is alive"),
        ("revive Gone by=Gone", "is dead"),
    ],
)
def test_forbidden_attempts(line, saying):
    refused(cp("add A damage=20; add Doc; add Out stunned; add Gone dead"), line, saying)
