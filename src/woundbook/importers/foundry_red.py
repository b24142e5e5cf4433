"""An actor of Foundry VTT's Cyberpunk RED system."""

import re
from collections.abc import Callable, Iterator
from operator import add, mul
from typing import Any

from woundbook.engine import Rules
from woundbook.importers.actors import Document, Node, arrival_of, slug
from woundbook.importers.arrival import Arrival, Values

ITEMS = ("armor", "criticalInjury", "cyberware", "role", "skill", "weapon")
STATS = ("body", "will", "int", "ref", "dex", "tech", "move")
SKILLS = {name: name for name in ("first_aid", "paramedic", "cybertech", "athletics", "evasion")}
SKILLS["resist"] = "resist_torture_drugs"
PARTS = {"cyberarms": "cyberArm", "cyberlegs": "cyberLeg", "cybereyes": "cyberEye"}
IMPLANTS = ("biomonitor", "pain_editor", "antibodies")
# A weapon is of the first kind whose word is in its type.
KINDS = {kind: kind for kind in ("pistol", "smg", "shotgun", "sniper", "rifle", "bow", "rocket")}
KINDS |= {"grenade": "grenade_launcher", "melee": "melee", "martial": "melee"}
KINDS |= {"unarmed": "brawling", "thrown": "thrown"}
MODES: dict[str, Callable[[int, int], int]] = {"1": mul, "2": add, "3": min, "4": max}
MODES["5"] = lambda stored, override: override


def read(actor: Document, rules: Rules) -> Arrival:
    arrival, sheet = arrival_of(actor, *ITEMS), _Sheet(actor)
    stats, derived = arrival.stats, actor.system["derivedStats"]
    arrival.hit_points(derived.number("hp.value"), derived.number("hp.max"))
    stats |= {stat: sheet.stat(stat) for stat in STATS}
    stats |= {key: sheet.skill(name) for key, name in SKILLS.items()}
    stats["surgery"] = _surgery(actor)
    _armor(actor, arrival)
    _injuries(actor, arrival, rules.book)
    _cyberware(sheet, arrival)
    _weapons(sheet, arrival)
    for gear in actor.items("gear"):
        if plan := re.search("trauma_team.*(silver|executive)", slug(gear.name[:100])):
            stats["plan"] = plan[1]
    # One that is still there at 0 HP is being played with death saves.
    stats["mook"] = actor.type == "mook" and not str(stats.get("hp")).startswith("0/")
    if stats["mook"]:
        arrival.assumed.append("as a mook, dies at 0 HP")
    return arrival


class _Sheet:
    """The actor's values, with the active effects that Foundry applies only as it loads them."""

    def __init__(self, actor: Document) -> None:
        self.actor = actor
        self.skills = {slug(skill.name): skill.system for skill in actor.items("skill")}
        holders = [actor, *actor.items("cyberware")]
        places = [place for holder in holders for place in holder.system["installedItems.list"]]
        self.installed = {str(place.value).rpartition(".")[2] for place in places}
        changes = [change for effect in self._effects() for change in effect["changes"]]
        self.changes: dict[str, list[Node]] = {}
        for change in sorted(changes, key=lambda change: change.text("mode")):
            key = re.sub(r"^(system|data)\.", "", change.text("key"))
            self.changes.setdefault(key.casefold(), []).append(change)

    def _effects(self) -> Iterator[Node]:
        """Older versions copy an item's effects to its actor, with the item as their origin."""
        items = [Document(item.value) for item in self.actor["items"]]
        by_id = {item.text("_id"): item for item in items if item.has("_id")}
        owned = [
            (by_id.get(effect.text("origin").rpartition(".")[2]), effect)
            for effect in self.actor["effects"]
        ]
        copied = {item for item, _ in owned}
        owned += [(item, e) for item in items if item not in copied for e in item["effects"]]
        return (e for item, e in owned if not e["disabled"] and (item is None or self.works(item)))

    def works(self, item: Document) -> bool:
        if item.type == "criticalInjury":
            return False  # Our own rules apply these.
        if item.type == "cyberware":
            said = item.system["isInstalled"].value
            return bool(said) if said is not None else item.text("_id") in self.installed
        usage, held = item.system.text("usage"), item.system.text("equipped")
        return not (usage in ("equipped", "carried") and held not in (usage, "equipped"))

    def _changed(self, value: int | None, key: str) -> int | None:
        for change in self.changes.get(key, ()):
            amount, mode = change.text("value"), change.text("mode")
            if mode in MODES and re.fullmatch("[-+]?[0-9]{1,4}", amount):
                value = min(10**6, max(0, MODES[mode](value or 0, int(amount))))
        return value

    def stat(self, name: str) -> int | None:
        path = f"stats.{name}.value"
        return self._changed(self.actor.system.number(path), path)

    def skill(self, name: str) -> int | None:
        level = self.skills[name].number("level") if name in self.skills else None
        return self._changed(level, f"bonuses.{name.replace('_', '')}")


def _surgery(actor: Document) -> int:
    """It is part of a Medtech's role, which older versions keep in the actor."""
    abilities = [ability for role in actor.items("role") for ability in role.system["abilities"]]
    ranks = [a.number("rank") for a in abilities if slug(a.text("name")).startswith("surgery")]
    medtech = actor.system["roleInfo.roleskills.medtech"]
    ranks += [medtech.number("surgery"), medtech.number("subSkills.surgery")]
    return max(rank or 0 for rank in ranks)


def _armor(actor: Document, arrival: Arrival) -> None:
    armor = actor.items("armor")
    worn = [item.system for item in armor if item.system.text("equipped") == "equipped"]
    for place in ("head", "body"):
        there = [item[f"{place}Location"] for item in worn if item[f"is{place.title()}Location"]]
        arrival.armor(place, [(piece.number("sp"), piece.number("ablation")) for piece in there])
    arrival.stats["armor_penalty"] = max([0, *(abs(item.number("penalty") or 0) for item in worn)])
    shields = [item["shieldHitPoints"] for item in worn if item["isShield"]]
    now, new = max([(0, 0), *((s.number("value") or 0, s.number("max") or 0) for s in shields)])
    arrival.stats |= {"max_shield": new, "shield": now}
    arrival.leave_out(
        "armor that is not worn", (i.name for i in armor if i.system.text("equipped") != "equipped")
    )


def _injuries(actor: Document, arrival: Arrival, book: Any) -> None:
    keys = set()
    for injury in actor.items("criticalInjury"):
        key = re.sub("_(h|head|b|body)$", "", slug(injury.name))
        on_head = injury.system.text("location") == "head" or "(h" in injury.name.casefold()
        key = f"{key}_head" if on_head and f"{key}_head" in book.injuries else key
        if key in book.injuries:
            keys.add(key)
        else:
            arrival.notes.append(injury.name)
            arrival.assumed.append(f"{injury.name} is on no injury table, and becomes a note")
    built_up = max(0, actor.system.number("derivedStats.deathSave.penalty") or 0)
    if built_up and (actor.system.number("derivedStats.hp.value") or 0) > 0:
        arrival.left_out.append(f"a death penalty of {built_up}, which ends above 0 HP")
        built_up = 0
    arrival.stats["injuries"] = ",".join(sorted(keys)) or "none"
    arrival.stats["quick_fixed"] = "none"
    arrival.stats["death_penalty"] = built_up + sum(book.injuries[key].death for key in keys)


def _cyberware(sheet: _Sheet, arrival: Arrival) -> None:
    installed = [item for item in sheet.actor.items("cyberware") if sheet.works(item)]
    bases = [item.system.text("type") for item in installed if item.system["isFoundational"]]
    arrival.stats |= {key: min(8, bases.count(kind)) for key, kind in PARTS.items()}
    arrival.stats["cyberaudio"] = "cyberAudioSuite" in bases
    arrival.stats |= {key: any(key in slug(item.name) for item in installed) for key in IMPLANTS}
    others = (
        item.name
        for item in installed
        if not (item.system["isFoundational"] or item.system["isWeapon"])
        and not any(key in slug(item.name) for key in IMPLANTS)
    )
    arrival.leave_out("cyberware with no rule of its own here", others)


def _weapons(sheet: _Sheet, arrival: Arrival) -> None:
    actor = sheet.actor
    weapons = sorted(actor.items("weapon"), key=lambda w: w.system.text("equipped") != "equipped")
    stored = [weapon for weapon in weapons if weapon.system.text("equipped") == "owned"]
    arrival.leave_out("weapons that are not carried", (weapon.name for weapon in stored))
    weapons = [weapon for weapon in weapons if weapon.system.text("equipped") != "owned"]
    weapons += [w for w in actor.items("cyberware") if w.system["isWeapon"] and sheet.works(w)]
    arrival.weapons = [(weapon.name, _weapon(weapon.system)) for weapon in weapons]
    if weapons and (skill := slug(weapons[0].system.text("weaponSkill"))) in sheet.skills:
        stat = sheet.stat(sheet.skills[skill].text("stat"))
        bonuses = stat, sheet.skill(skill), weapons[0].system.number("attackmod")
        arrival.stats["attack"] = sum(filter(None, bonuses))
        arrival.assumed.append(f"the attack with {weapons[0].name} serves for every weapon")


def _weapon(weapon: Node) -> Values:
    kind = weapon.text("weaponType").casefold()
    return {
        "damage": weapon.text("damage") or None,
        "kind": next((ours for word, ours in KINDS.items() if word in kind), None),
        "rof": weapon.number("rof") or None,
    }
