from textwrap import fill

import pytest

from tests.importers.files import assert_has, looked_at
from woundbook import Refused

EEL = (
    "Dr. Marsh Eel: CR 1/2; Small animal; HD 2d8+2 plus 1d6; hp 14; Mas 12; Init +2; Spd 10 ft.;"
    " Defense 14, touch 13, flat-footed 12 (+1 size, +2 Dex); BAB +1; Atk –1 melee (1d4–1, bite);"
    " SV Fort +4, Ref +5, Will +1; Str 6, Dex 15, Con 12, Int 1, Wis 12, Cha 3."
)
HUSK = (
    "**Clay Husk:** CR 3; Medium-size construct; HD 3d10; hp 26; Mas —; Defense 16, touch 9;"
    " Atk +4 ranged (2d6, flare gun); SQ damage reduction 5/+1; Str 17, Dex 8, Con —, Int —,"
    " Wis 10, Cha 1."
)


@pytest.mark.parametrize("width", [9, 23, 41, 78, 999])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_page_of_blocks_wrapped_anywhere(width, newline):
    paragraphs = ["It hides in the reeds.", EEL, "**Skills:** Hide +9, Treat Injury +3.", HUSK]
    page = "\n\n".join(
        fill(p, width, break_long_words=False, break_on_hyphens=False) for p in paragraphs
    )
    found = looked_at(f"# Marsh life\n{page}".replace("\n", newline)).characters
    assert list(found) == ["Dr. Marsh Eel", "Clay Husk"]
    eel, husk = found.values()
    assert_has(eel, hp=14, con=12, str=6, dex=15, defense=14, touch=13, level=3, treat_injury=3)
    # The block's -1 is +1 for the bite and -2 for Strength.
    assert_has(eel, attack=-1, weapon="1d4+1:impaling", dr=0)
    assert_has(husk, hp=26, con=None, dr=5, weapon="gun:2d6:impaling", dead=False, treat_injury=0)


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        (f"{HUSK}\n\n{EEL[: EEL.index('2, Int')]}", "Dr. Marsh Eel: .*cut off"),
        (f"{HUSK}\n\n{EEL[:30]}", "Dr. Marsh Eel: .*cut off"),
        (EEL.replace("Defense", "AC"), "no Defense"),
        (EEL.partition(": ")[2], "needs a name"),
    ],
)
def test_what_is_refused(text, saying):
    with pytest.raises(Refused, match=saying):
        looked_at(text)
