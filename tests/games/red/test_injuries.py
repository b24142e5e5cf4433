import pytest

from tests.games.red import red
from tests.support import play, refused
from woundbook import Refused

SKILLS = {"F": "first_aid", "P": "paramedic", "S": "surgery"}
# Each row: the roll, the injury, its effect on MOVE 8, its Quick Fix and its Treatment.
# A star marks a Quick Fix that is permanent.
TABLES = """
body 2  | dismembered_arm     | death_penalty=1                   |          | S17
body 3  | dismembered_hand    | death_penalty=1                   |          | S17
body 4  | collapsed_lung      | death_penalty=1 move=6            | P15      | S15
body 5  | broken_ribs         |                                   | P13      | P15 S13
body 6  | broken_arm          |                                   | P13      | P15 S13
body 7  | foreign_object      |                                   | F13 P13* | F13 P13
body 8  | broken_leg          | move=4                            | P13      | P15 S13
body 9  | torn_muscle         |                                   | F13 P13* | F13 P13
body 10 | spinal_injury       | death_penalty=1                   | P15      | S15
body 11 | crushed_fingers     |                                   | P13      | S15
body 12 | dismembered_leg     | death_penalty=1 move=2            |          | S17
head 2  | lost_eye            | death_penalty=1                   |          | S17
head 3  | brain_injury        | death_penalty=1 action_penalty=-2 |          | S17
head 4  | damaged_eye         |                                   | P15      | S13
head 5  | concussion          | action_penalty=-2                 | F13 P13* | F13 P13
head 6  | broken_jaw          |                                   | P13      | P13 S13
head 7  | foreign_object_head |                                   | F13 P13* | F13 P13
head 8  | whiplash            | death_penalty=1                   | P13      | P13 S13
head 9  | cracked_skull       | death_penalty=1                   | P15      | P15 S15
head 10 | damaged_ear         |                                   | P13      | S13
head 11 | crushed_windpipe    | death_penalty=1                   |          | S15
head 12 | lost_ear            | death_penalty=1                   |          | S17
"""
HANDBOOK = {
    "dismembered_hand": ("", "S15"),
    "collapsed_lung": ("P15", "P15 S13"),
    "broken_arm": ("P13", "F13 P13"),
    "torn_muscle": ("P13*", "P13"),
    "crushed_fingers": ("P13", "F13 P13"),
    "brain_injury": ("P15", "S13"),
    "damaged_eye": ("F13 P13*", "F13 P13"),
    "concussion": ("P13", "P13 S13"),
    "broken_jaw": ("F13 P13*", "F13 P13"),
    "foreign_object_head": ("P13", "P13 S13"),
    "cracked_skull": ("P13", "S13"),
    "damaged_ear": ("", "S15"),
}
ROWS = [[cell.strip() for cell in row.split("|")] for row in TABLES.strip().splitlines()]
NO_EFFECT = {"death_penalty": "0", "move": "8", "action_penalty": "0"}
PRICES = {13: 100, 15: 500, 17: 1000}


def effects(changes=""):
    values = NO_EFFECT | dict(pair.split("=") for pair in changes.split())
    return " ".join(f"{key}={value}" for key, value in values.items())


def dvs(listed):
    return {SKILLS[word[0]]: int(word[1:]) for word in listed.rstrip("*").split()}


@pytest.mark.parametrize("rules", ["red", "red +handbook"])
@pytest.mark.parametrize("row", ROWS, ids=[row[1] for row in ROWS])
def test_each_row_of_the_injury_tables(rules, row):
    place, injury, effect, fix, treatment = row
    if "handbook" in rules:
        fix, treatment = HANDBOOK.get(injury, (fix, treatment))
    location, roll = place.split()
    hurt = f"expect Rex injuries={injury} {effects(effect)}"
    cured = f"expect Rex injuries=none {effects()}"
    fixed = cured if fix.endswith("*") else f"expect Rex injuries={injury} {effects()}"
    table = red("add Rex hp=40 sp=11 move=8; add Doc tech=4", rules)
    play(f"hit Rex 1 {location} crit [{roll}]; expect Rex hp=35; {hurt}", table)

    for word, listed, success in (("quickfix", fix, fixed), ("treat", treatment, cured)):
        for skill in SKILLS.values():
            play(f"set Doc first_aid=0 paramedic=0 surgery=0; set Doc {skill}=5", table)
            attempt = f"{word} Rex {injury} by=Doc"
            if dv := dvs(listed).get(skill):
                play(f"{attempt} [{dv - 9}]; {hurt}\nundo", table)
                play(f"{attempt} [{dv - 8}]; {success}\nundo", table)
            else:
                with pytest.raises(Refused, match=r"no Quick Fix|takes a helper"):
                    table.send(attempt)
    play(f"hospital Rex; {cured} debt={PRICES[min(dvs(treatment).values())]}", table)


def test_effects_add_up_and_move_stays_at_one():
    red("""
        add Rex hp=10/40 injuries=broken_leg,collapsed_lung,brain_injury,concussion
        expect Rex hp=10 move=1 action_penalty=-6 death_penalty=2
    """)


@pytest.mark.parametrize("injury", ["broken_ribs", "foreign_object", "foreign_object_head"])
def test_moving_over_four_meters_hurts_at_the_end_of_the_turn(injury):
    red(f"""
        add Rex hp=40 sp=11; injure Rex {injury}
        move Rex 4m; wait 1 round; move Rex 4m; wait 1 round; expect Rex hp=40
        move Rex 3m; move Rex 2m; expect Rex hp=40
        wait 3 rounds; expect Rex hp=35 body_sp=11
    """)


def test_each_injury_that_is_in_effect_hurts_to_move():
    red("""
        add Rex hp=40 injuries=broken_ribs,foreign_object
        move Rex 5m; wait 1 round; expect Rex hp=30
        quickfix Rex broken_ribs base=20 [5]; move Rex 5m; wait 1 round; expect Rex hp=25
    """)


@pytest.mark.parametrize("injury", ["damaged_ear", "lost_ear"])
@pytest.mark.parametrize("start", ["", "fight Rex=10"])
def test_a_hurt_ear_costs_the_move_after_a_fast_one(injury, start):
    table = red(f"add Rex injuries={injury}\n{start}\nmove Rex 4m; wait 1 round")
    play("move Rex 5m; wait 1 round", table)
    refused(table, "move Rex 1m", "no Move")
    play("wait 1 round; move Rex 1m", table)


def test_a_spinal_injury_costs_the_next_action_unless_it_is_fixed():
    table = red("""
        add Rex weapon=1d6; add Doc; fight Rex=20 Doc=10
        injure Rex spinal_injury; attack Rex Doc dv=99; next; next; move Rex 2m
    """)
    refused(table, "attack Rex Doc dv=99", "no Action")
    play("next; next; attack Rex Doc dv=99\nundo", table)
    play("quickfix Rex spinal_injury base=20 [5]; attack Rex Doc dv=99", table)
