import pytest

from tests.support import play, refused
from woundbook import Refused, Table

SET_UP = "rules red; add Rex pc hp=40 body=6 sp=0; add Thug hp=40 sp=0"


@pytest.fixture
def table():
    return play(SET_UP, asks=True)


def test_a_prompt_says_what_is_needed(table):
    prompt = table.send("damage Rex 40; wait 1 round").prompt
    assert (prompt.owner_name, prompt.purpose, prompt.pad) == ("Rex", "death save", (10,))
    assert (prompt.needs, prompt.chance) == ("5 or less", pytest.approx(0.5))
    assert table.characters["Rex"]["hp"] == 40
    assert table.answer([6]).prompt is None
    assert table.characters["Rex"]["dead"]


def test_a_prompt_survives_a_restart_with_the_dice_already_rolled(tmp_path):
    with Table(tmp_path / "c.woundbook") as table:
        before = play(SET_UP, table).send("hit Thug 30d2; hit Rex 2 crit")
    with Table(tmp_path / "c.woundbook") as table:
        assert table.pending() == before
        assert table.answer("4 4").blocks[0] == before.blocks[0]
        assert table.characters["Rex"]["injuries"] == ["broken_leg"]


def test_meanwhile_reading_works_and_changes_are_held_back(table):
    table.send("hit Rex 2 crit")
    assert table.send("show").prompt
    for line in ("hit Thug 3", "undo"):
        refused(table, line, "`answer` or `cancel`")
    refused(table, "answer [7 1]", "7")
    refused(table, "answer [4 4] [4 4]", "left over")
    table.send("cancel")
    assert (table.prompt, table.characters["Rex"]["hp"]) == (None, 40)


def test_nobody_rolls_for_a_line_with_a_typo(table):
    refused(table, "hit Rex 2 crit; add New; hit New 3 haed", "did you mean head")
    assert table.prompt is None


def test_damage_belongs_to_the_attacker_then_the_turn_then_the_gm(table):
    assert table.send("hit Thug 1d6").prompt is None
    assert table.send("hit Thug 1d6 by=Rex").prompt.owner_name == "Rex"
    assert table.send("answer roll; fight Rex=9 Thug=1; hit Thug 1d6").prompt.owner_name == "Rex"
    assert table.send("cancel; dice real; hit Thug 1d6").prompt.owner_name == "GM"
    assert table.send("cancel; dice Rex auto; hit Thug 1d6 by=Rex").prompt is None


def test_a_long_wait_asks_only_for_death_saves(table):
    assert table.send("dice real; expose Rex; wait 2 days").prompt is None
    assert table.send("damage Rex 40; wait 1 hour").prompt.purpose == "death save"


def test_a_late_answer_does_not_go_to_the_next_roll(table):
    first = table.send("damage Rex 40; wait 2 rounds").prompt
    second = table.answer([1], prompt=first.id).prompt
    with pytest.raises(Refused, match="no longer asked for"):
        table.answer([9], prompt=first.id)
    assert table.prompt == second


def test_a_request_sent_twice_counts_once(table):
    assert table.send("damage Rex 5", request="a") == table.send("damage Rex 5", request="a")
    assert table.characters["Rex"]["hp"] == 35
