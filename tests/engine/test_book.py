import pytest

from tests.support import play, refused
from woundbook import Shelf


def table_with(text, folder):
    (folder / "mine.toml").write_text(text)
    return play("rules red; add A hp=40", shelf=Shelf(folder))


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("bonus_damag = 2", "'bonus_damag': did you mean bonus_damage"),
        ("[fire]\nstrog = 2", "did you mean fire.strong"),
        ("[injuries.brokn_leg]\nmove = 2", "did you mean injuries.broken_leg"),
        ("[injuries.broken_leg]\nmvoe = 2", "did you mean injuries.broken_leg.move"),
        (
            "[injuries.broken_leg]\nmove = 'far'",
            "injuries.broken_leg.move: expected a whole number",
        ),
        (
            "[injuries.whiplash]\ntreatment = { surgeon = 9 }",
            "mean injuries.whiplash.treatment.surg",
        ),
        ("[injuries.whiplash]\nroll = 2", "one row for each roll"),
        ("[injuries.stub]\nname = 'Stub'", "missing required field `location`"),
        ("bonus_damage = 99999999", "too big"),
        ("bonus_damage = -1", ">= 0"),
        ("fire = 3", "fire: expected a table"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_nearest(tmp_path, text, saying):
    refused(table_with(text, tmp_path), "rules red +mine", f"mine.toml: .*{saying}")


def test_a_new_row_can_take_the_place_of_another(tmp_path):
    text = """
    injuries.torn_muscle.roll = 0
    [injuries.stubbed_toe]
    name = "Stubbed Toe"
    location = "body"
    roll = 9
    move = -1
    quick_fix = { first_aid = 9 }
    treatment = { surgery = 20 }
    [hospital]
    20 = 5000
    """
    script = "rules red +mine; hit A 1 crit [9]; expect A move=5; hospital A; expect A debt=5000"
    play(script, table_with(text, tmp_path))
