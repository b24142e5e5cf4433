"""d20 Modern stat blocks, as text or Markdown. A line may wrap anywhere."""

import re
from collections.abc import Iterator

from woundbook.errors import Invalid
from woundbook.importers.arrival import Arrival, Source, Values, blaming

MARKS = str.maketrans("–—−\N{NON-BREAKING HYPHEN}", "----", "*_\\")
START = re.compile(r"\bCR\s+[-0-9/½¼⅓]{1,5}\s*;(?=[^;]{0,200};\s*HD\b)", re.IGNORECASE)
# Where a name can start: after an empty line, a heading or a sentence.
BREAK = re.compile(r"\n\s*\n|^[ \t]*#.*\n|(?<!\b[DM][rs])(?<!\b[SL]t)[.!?]\s", re.MULTILINE)
ATTACK = re.compile(
    r"([-+]\d+)[-+/\d]* (melee|ranged)[^(;]{0,20}\((\d+d\d+) ?([-+] ?\d+)?([^)]*)\)"
)
KINDS = {
    "cutting": "claw|talon|sword|axe|machete|katana|cleaver|saber|sabre|scythe|chain saw|slashing",
    "impaling": "bite|gore|sting|horn|spear|knife|dagger|rapier|bayonet|piercing",
}
LONGEST = 20_000


def found_in(text: str) -> bool:
    return START.search(text.translate(MARKS)) is not None


def source(text: str) -> Source:
    text = re.sub(r"\r\n?", "\n", text.translate(MARKS))
    return Source("d20 Modern stat block", "d20", lambda rules: _blocks(text))


def _blocks(text: str) -> Iterator[Arrival]:
    starts = [match.start() for match in re.finditer(r":\s*CR\s+[-0-9½¼⅓]", text, re.IGNORECASE)]
    starts = starts or [match.start() for match in START.finditer(text)]
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        lead_in = text[max(0, start - 300) : start].rstrip()
        name = " ".join(BREAK.split(lead_in)[-1].split()).strip("#> ")
        with blaming(name):
            arrival = _read(name, " ".join(text[start : min(end, start + LONGEST)].split()))
        yield arrival


def _read(name: str, block: str) -> Arrival:
    def find(pattern: str) -> str | None:
        match = re.search(rf"\b{pattern}", block, re.IGNORECASE)
        return match[1].replace(" ", "") if match else None

    needed = {
        "hp": find(r"hp:? (\d{1,5})"),
        "Defense": find(r"Defen[sc]e:? (\d+)"),
        "Con": find(r"Con:? (\d+|-)"),
        "Cha": find(r"Cha:? (\d+|-)"),
    }
    for what, value in needed.items():
        if value is None:
            raise Invalid(f"the stat block has no {what}: it is cut off, or is not d20 Modern's")
    if not name:
        raise Invalid("a stat block needs a name before it, as in `Guard: CR 1; ...`")
    dice = re.findall(r"(\d{1,3})d\d", find(r"HD:? ([^;]*)") or "")
    strength = find(r"Str:? (\d{1,3}), Dex")
    arrival = Arrival(
        name,
        {
            "hp": f"{needed['hp']}/{needed['hp']}",
            "con": "none" if needed["Con"] == "-" else f"{needed['Con']}/{needed['Con']}",
            "str": strength,
            "dex": find(r"Dex:? (\d+), Con"),
            "level": min(100, sum(map(int, dice))) or None,
            "defense": needed["Defense"],
            "touch": find(r"touch:? (\d+)"),
            "dr": find(r"(?:DR|damage reduction):? (\d+) ?/") or 0,
            "treat_injury": find(r"Treat Injury ([-+] ?\d+)"),
        },
    )
    attacks = re.search(r"\bAtk:? ([^;]*)", block, re.IGNORECASE)
    strength_bonus = (int(strength or 10) - 10) // 2
    for attack in ATTACK.finditer(attacks[1][:1000] if attacks else ""):
        arrival.weapons.append(_weapon(attack, strength_bonus))
    if arrival.weapons:
        arrival.assumed.append("a weapon's kind of damage goes by its name")
    return arrival


def _weapon(attack: re.Match[str], strength_bonus: int) -> tuple[str, Values]:
    """A block's damage includes Strength, which the rules here add in their own way."""
    to_hit, reach, dice, bonus, rest = attack.groups("0")
    name = rest.rpartition(",")[2].strip() or reach
    extra = int(bonus.replace(" ", "")[:6])
    if reach == "melee":
        extra -= strength_bonus
        kind = next((k for k, words in KINDS.items() if re.search(words, rest.lower())), "crushing")
    else:
        kind = "gun"
    damage = f"{dice}{extra:+}" if extra else dice
    return name, {"weapon": f"{damage}:{kind}", "attack": to_hit}
