import pytest

from tests.support import play, refused

SET_UP = "rules red\nadd G x4 hp=25 body=5 sp=7\nadd Rex pc hp=40 body=6 sp=0\n"


def test_later_entries_keep_their_dice():
    table = play(SET_UP + "hit g3 17\nhit g4 3d6 [4 4 4]\nhit g1 20d2")
    untouched = table.characters["G1"]
    reply = table.send("amend 4 hit g4 17")
    play("expect g3 hp=25 body_sp=7; expect g4 hp=9 body_sp=5", table)
    assert table.characters["G1"] == untouched
    assert "hp 15 → 25" in reply.text
    assert [entry.line for entry in table.log(4)][:2] == ["hit g4 17", "hit g4 3d6 [4 4 4]"]


def test_the_amended_line_keeps_its_own_dice():
    table = play(SET_UP + "hit g3 3d6 [6 6 1] [4 4]\namend 4 hit g4 3d6")
    play("expect g4 hp=14 injuries=broken_leg; expect g3 injuries=none", table)


def test_one_undo_takes_it_back_and_redo_brings_it_again():
    table = play(SET_UP + "hit g3 17\nhit g3 10")
    before, log = table.state, table.log()
    after = play("amend 4 nothing", table).state
    assert (play("undo", table).state, table.log()) == (before, log)
    assert play("redo", table).state == after
    play("expect g3 hp=22\nundo 2\nexpect g3 hp=15", table)


def test_a_roll_that_is_newly_needed_is_asked_for():
    table = play(SET_UP + "damage Rex 4\nwait 1 round", asks=True)
    assert table.send("amend 4 damage Rex 40").prompt.purpose == "death save"
    assert table.characters["Rex"]["hp"] == 36
    table.answer([9])
    assert table.characters["Rex"]["dead"]


def test_a_line_that_no_longer_applies_is_shown_and_can_come_back():
    table = play(SET_UP + "injure Rex broken_leg\ntreat Rex broken_leg base=14 [5]")
    assert "Entry 5 no longer applies" in table.send("amend 4 injure g1 broken_leg").text
    play("amend 4 injure Rex broken_leg\nexpect Rex,g1 injuries=none", table)


def test_characters_are_followed_by_id():
    table = play(SET_UP + "hit g2 17; hit Rex 1\namend 2 add Thug x6 hp=30 sp=7")
    play("expect Thug2 hp=20; expect Thug6 hp=30; expect Rex hp=39", table)


def test_changing_the_rules_replays_under_them():
    table = play(SET_UP + "hit Rex 2d6 [6 6] [4 4]\namend 1 rules red bonus_damage=1")
    assert table.characters["Rex"]["hp"] == 27


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("amend 9 hit g1 3", "no entry 9"),
        ("amend hit g1 3", "number"),
        ("amend 4 hit Nobody 3", "unknown name"),
        ("amend 5 hit g1 3", "is an amendment"),
        ("amend 4 undo", "cannot be part of"),
    ],
)
def test_refusals(line, saying):
    refused(play(SET_UP + "hit g3 17\namend 4 hit g4 17"), line, saying)
