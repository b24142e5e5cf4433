import json

import pytest

from tests.importers.files import chum, red_actor
from tests.support import play, woundbook
from woundbook import Refused, Table, importers

CREW = "crew.csv", b"name,count,hp\nRex,,12/40\nThug,3,20/25\n"
THERE = "rules red; add Rex hp=40 body=9; add Thug x2 hp=25"


def hp(table):
    return {name: character["hp"] for name, character in table.characters.items()}


def test_all_the_files_are_one_entry():
    table = play("rules red")
    importers.bring_in([CREW, ("v.json", red_actor())], table)
    assert hp(table) == {"Rex": 12, "Thug1": 20, "Thug2": 20, "Thug3": 20, "Vesper": 35}
    assert hp(play("undo", table)) == {}


@pytest.mark.parametrize(
    ("existing", "after"),
    [
        ("update", {"Rex": 12, "Thug1": 20, "Thug2": 20, "Thug3": 20}),
        ("add", {"Rex 2": 12, "Thug3": 20, "Thug4": 20, "Thug5": 20}),
        ({"Rex": "add", "Thug": "update"}, {"Rex 2": 12, "Thug1": 20, "Thug2": 20, "Thug3": 20}),
    ],
)
def test_a_name_that_is_there_is_updated_or_added_as_chosen(existing, after):
    table = play(THERE)
    before, found = hp(table), importers.preview([CREW], table, existing=existing)
    found.send(table)
    assert hp(table) == before | after
    assert found.characters == {name: table.characters[name] for name in after}
    assert table.characters["Rex"]["body"] == 9


def test_a_preview_says_what_an_update_changes():
    rex, _ = importers.preview([CREW], play(THERE), existing="update").arrivals
    assert (rex.action, "hp 40 → 12" in rex.changes) == ("update", True)


@pytest.mark.parametrize(
    ("files", "rules", "saying"),
    [
        ([CREW], None, "already has Rex, Thug: choose"),
        ([("v.json", red_actor()), ("w.json", b"{")], None, "w.json: it is cut off"),
        ([("m.chum", chum())], None, "m.chum: it is for Shadowrun"),
        ([("v.json", red_actor())], "d20", "this campaign is Cyberpunk RED"),
        ([("v.json", red_actor())], "red; remove all", "a game and its house rules"),
    ],
)
def test_a_refusal_changes_nothing(files, rules, saying):
    table = play(THERE)
    before = table.revision
    with pytest.raises(Refused, match=saying):
        importers.bring_in(files, table, rules)
    assert table.revision == before


@pytest.mark.parametrize(
    "name", ['A"; remove all #', "x8", "pc", "hp=1", "[6 6]", "a,b", "a\\", "<b>&", "undo", "R*"]
)
def test_a_name_is_only_ever_a_name(name):
    table = play(THERE)
    for existing in (None, "update"):
        importers.bring_in([("v", red_actor(name))], table, existing=existing)
    assert hp(table) == {"Rex": 40, "Thug1": 25, "Thug2": 25, name: 35}


def test_a_name_is_made_fit_to_show():
    found = importers.preview([("v", red_actor("A\x1b[2J\nB\u202e" + "c" * 99))])
    assert list(found.characters) == ["A [2J B " + "c" * 47]


def test_newcomers_join_a_fight():
    table = play("rules red; add Boss; fight")
    importers.bring_in([CREW], table)
    assert len(table.state.world.fight.order) == 5


def test_from_a_shell(tmp_path, home):
    crew = tmp_path / "crew.csv"
    crew.write_bytes(CREW[1])
    unknown = woundbook("import", crew, "--into", "night")
    assert (unknown.returncode, "--rules" in unknown.stderr) == (2, True)
    shown = woundbook("import", "-", "--rules", "red", stdin=CREW[1].decode())
    assert "Thug1 to Thug3" in shown.stdout and "BODY 6" in shown.stdout
    assert not home.exists()

    done = woundbook("import", crew, "--rules", "red +handbook", "--into", "night", "--json")
    with Table("night") as table:
        assert json.loads(done.stdout)["characters"] == table.characters
        assert str(table.state.rules) == "red +handbook"
        assert woundbook("import", crew, "--into", "night").returncode == 2
        assert woundbook("import", crew, "--into", "night", "--add", "--preview").returncode == 0
        assert len(table.characters) == 4
