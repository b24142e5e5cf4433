"""A character saved by Chummer for Shadowrun, fourth edition."""

import re
from xml.etree.ElementTree import Element, ParseError

from woundbook.errors import Invalid
from woundbook.importers.arrival import Arrival, Source, Values

ATTRIBUTES = {"body": "BOD", "willpower": "WIL", "logic": "LOG", "reaction": "REA"}
ATTRIBUTES |= {"intuition": "INT", "charisma": "CHA", "edge": "EDG"}
SKILLS = {"first_aid": "First Aid", "medicine": "Medicine", "spellcasting": "Spellcasting"}
# A weapon takes the skill of the first word here that is in its category.
WEAPON_SKILLS = {
    "Automatics": ("Machine Pistols", "Submachine", "Assault Rifles"),
    "Pistols": ("Pistols", "Holdouts", "Tasers"),
    "Longarms": ("Rifles", "Shotguns"),
    "Heavy Weapons": ("Machine Guns", "Cannons", "Launchers"),
    "Archery": ("Bows", "Crossbows"),
    "Throwing Weapons": ("Throwing", "Gear"),
    "Blades": ("Blades",),
    "Clubs": ("Clubs",),
    "Unarmed Combat": ("Unarmed", "Cyberware"),
}


def source(data: bytes, file_name: str) -> Source:
    from defusedxml.ElementTree import fromstring

    try:
        root = fromstring(data, forbid_dtd=True)
    except (ParseError, ValueError, LookupError) as error:
        raise Invalid(f"it is cut off, or is not a Chummer 4 file's XML: {error}") from None
    if root.tag != "character" or root.find("attributes/attribute[name='BOD']") is None:
        raise Invalid("it is XML, but not a character saved by Chummer 4")
    fifth = _text(root, "appversion").startswith("5.")
    edition = _text(root, "gameedition") or ("SR5" if fifth else "SR4")
    if edition != "SR4":
        raise Invalid(f"it is a Chummer character for {edition[:20]}, and only SR4 is read")
    return Source("Chummer 4", "sr4", lambda rules: [_Character(root).arrival(file_name)])


def _text(element: Element, path: str) -> str:
    return (element.findtext(path) or "").strip()


def _number(element: Element, path: str) -> int:
    """Chummer writes `-` or nothing for 0."""
    text = _text(element, path)
    if not re.fullmatch(r"[-+]?[0-9]{0,9}", text):
        raise Invalid(f"{element.tag} {path} is {text[:40]!r}, which is not a whole number")
    return int(text) if text.strip("+-") else 0


def _half(number: int) -> int:
    return (number + 1) // 2


class _Character:
    def __init__(self, root: Element) -> None:
        self.root = root
        self.attributes = {_text(a, "name"): a for a in root.iterfind("attributes/attribute")}
        self.skills = {_text(skill, "name"): skill for skill in root.iterfind("skills/skill")}

    def attribute(self, name: str) -> int:
        return _number(self.attributes[name], "totalvalue") if name in self.attributes else 0

    def skill(self, name: str, part: str = "rating") -> int:
        return _number(self.skills[name], part) if name in self.skills else 0

    def improvement(self, kind: str) -> int:
        """Of those that share a `unique` name, only the highest counts."""
        best: dict[object, int] = {}
        for one in self.root.iterfind("improvements/improvement"):
            if _text(one, "improvementttype") == kind and _text(one, "enabled") != "False":
                group, value = _text(one, "unique") or one, _number(one, "val")
                best[group] = max(value, best.get(group, value))
        return sum(best.values())

    def arrival(self, file_name: str) -> Arrival:
        root, body = self.root, self.attribute("BOD")
        name = _text(root, "name") or _text(root, "alias")
        arrival = Arrival(name or file_name, {"pc": _text(root, "iscritter") != "True"})
        if arrival.stats["pc"]:
            arrival.assumed.append("a player's character")
        if not name:
            arrival.assumed.append("the name is the file's")
        stats = arrival.stats
        stats |= {key: self.attribute(theirs) or None for key, theirs in ATTRIBUTES.items()}
        stats |= {key: self.skill(theirs) for key, theirs in SKILLS.items()}
        # Old saves keep pain tolerance as a rise in the threshold.
        threshold = self.improvement("CMThreshold")
        stats |= {
            "magic": self.attribute("MAG") if _text(root, "magenabled") == "True" else 0,
            "ballistic": self.armor("b") + self.improvement("BallisticArmor"),
            "impact": self.armor("i") + self.improvement("ImpactArmor"),
            "physical_boxes": 8 + _half(body) + self.improvement("PhysicalCM"),
            "stun_boxes": 8 + _half(self.attribute("WIL")) + self.improvement("StunCM"),
            "overflow": body + self.improvement("CMOverflow"),
            "pain_tolerance": max(0, self.improvement("CMThresholdOffset")) + max(0, threshold),
            "soak_bonus": self.improvement("DamageResistance"),
            "passes": min(4, 1 + self.improvement("InitiativePass")),
            "physical": _number(root, "physicalcmfilled"),
            "stun": _number(root, "stuncmfilled"),
        }
        if threshold < 0:
            arrival.left_out.append("low pain tolerance")
        stored = [a for a in root.iterfind("armors/armor") if _text(a, "equipped") == "False"]
        arrival.leave_out("armor that is not worn", (_text(armor, "name") for armor in stored))
        weapons = [(_text(w, "name"), self.weapon(w)) for w in root.iterfind("weapons/weapon")]
        arrival.weapons = sorted(weapons, key=lambda weapon: bool(weapon[1]["melee"]))
        return arrival

    def armor(self, kind: str) -> int:
        """The best that is worn, and whatever is rated with a plus, such as a helmet."""
        best = added = 0
        for armor in self.root.iterfind("armors/armor"):
            if _text(armor, "equipped") != "False":
                mods = armor.iterfind("armormods/armormod")
                fitted = sum(_number(m, kind) for m in mods if _text(m, "equipped") != "False")
                rating = max(0, _number(armor, kind) + fitted - _number(armor, f"{kind}damage"))
                if _text(armor, kind).startswith("+"):
                    added += rating
                else:
                    best = max(best, rating)
        return best + added

    def weapon(self, weapon: Element) -> Values:
        damage, ap = re.sub(r"[()\s]", "", _text(weapon, "damage")), _text(weapon, "ap")
        if match := re.fullmatch(r"(STR/2|STR)?([-+]?[0-9]{1,3})?([PS])(?:e|f)?", damage):
            strength = self.attribute("STR")
            base = {"STR": strength, "STR/2": _half(strength)}.get(match[1], 0)
            damage = f"{base + int(match[2] or 0)}{match[3]}"
        category = _text(weapon, "category")
        usual = (s for s, words in WEAPON_SKILLS.items() if any(w in category for w in words))
        skill = _text(weapon, "useskill") or next(usual, "")
        return {
            "weapon": damage,
            "ap": ap if re.fullmatch("[-+]?[0-9]+", ap) else 0,
            "melee": _text(weapon, "type") == "Melee",
            "attack": self.skill(skill, "totalvalue") or max(0, self.attribute("AGI") - 1),
        }
