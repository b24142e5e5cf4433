"""Hit locations, for the games that have them."""

from woundbook.engine.commands import choice

LIMBS = ("left_arm", "right_arm", "left_leg", "right_leg")
LOCATIONS = ("head", "torso", *LIMBS)
SHORT = {
    "body": "torso",
    "chest": "torso",
    **{limb[0] + limb[-3:]: limb for limb in LIMBS},
    **{f"{limb[0]}_{limb[-3:]}": limb for limb in LIMBS},
    **{limb.replace("_", ""): limb for limb in LIMBS},
}

AT = choice("at", "where it lands", LOCATIONS, SHORT)


def in_words(name: str) -> str:
    return name.replace("_", " ")
