"""Cyberpunk RED fights as one would write them by hand, on the d20 dice library.

It shares no code with Woundbook, so the tests use it as an oracle too.
Run it as `python red_hand_loop.py SCENARIO FIGHTS`.
"""

import random
import sys
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import d20  # type: ignore[import-untyped]

DICE = {(n, sides): d20.parse(f"{n}d{sides}") for n in range(1, 9) for sides in (6, 10)}
REF, FIRST_AID, DV, MOST_ROUNDS = 6, 8, 15, 100
DEADLY = {"body": {2, 3, 4, 10, 12}, "head": {2, 3, 8, 9, 11, 12}}
SPINAL, CRACKED_SKULL = 10, 9
HEAD_ACTIONS, HEAD_RANGED = {3: -2, 5: -2}, {2: -4, 4: -2}


class Sheet(NamedTuple):
    """`count` characters, who share one roll for initiative."""

    name: str
    side: str
    count: int
    hp: int
    body: int
    sp: int
    attack: int
    dice: int
    aim: str = "body"


SCENARIOS = {
    "duel": [Sheet("A", "crew", 1, 40, 6, 11, 12, 5), Sheet("B", "gang", 1, 40, 6, 11, 12, 5)],
    "4v8": [Sheet("A", "crew", 4, 40, 6, 11, 12, 5), Sheet("B", "gang", 8, 25, 5, 7, 10, 4)],
    "mixed": [
        Sheet("A", "crew", 1, 40, 6, 11, 14, 5),
        Sheet("B", "crew", 1, 35, 5, 11, 10, 3),
        Sheet("C", "crew", 1, 35, 4, 7, 13, 4),
        Sheet("D", "crew", 1, 50, 10, 13, 12, 6),
        Sheet("E", "gang", 4, 25, 5, 7, 10, 3),
        Sheet("F", "gang", 3, 30, 6, 4, 11, 4),
        Sheet("G", "gang", 1, 45, 8, 12, 13, 5),
    ],
    "heads": [
        Sheet("A", "crew", 4, 40, 6, 11, 18, 5, "head"),
        Sheet("B", "gang", 8, 25, 5, 7, 16, 4, "head"),
    ],
}


@dataclass(slots=True, eq=False)
class Fighter:
    name: str
    sheet: Sheet
    initiative: float
    hp: int
    sp: dict[str, int]
    injuries: dict[str, set[int]] = field(default_factory=lambda: {"body": set(), "head": set()})
    built_up: int = 0
    injury_penalty: int = 0
    dead: bool = False
    unconscious: bool = False
    no_action: bool = False
    dropped: bool = False


def total(count: int, sides: int) -> int:
    return int(d20.roll(DICE[count, sides]).total)


def check(f: Fighter, bonus: int) -> bool:
    roll = total(1, 10)
    if roll in (1, 10):
        roll += total(1, 10) if roll == 10 else -total(1, 10)
    wounds = -4 if f.hp == 0 else -2 if f.hp < (f.sheet.hp + 1) // 2 else 0
    injuries = sum(HEAD_ACTIONS.get(injury, 0) for injury in f.injuries["head"])
    return roll + bonus + wounds + injuries > DV


def death_save(f: Fighter) -> None:
    roll = total(1, 10)
    f.dead = roll == 10 or roll + f.built_up + f.injury_penalty >= f.sheet.body
    f.built_up += 1


def attack(f: Fighter, foe: Fighter) -> None:
    at = f.sheet.aim
    sight = sum(HEAD_RANGED.get(injury, 0) for injury in f.injuries["head"])
    if not check(f, f.sheet.attack + sight - 8 * (at == "head")):
        return
    faces = [die.number for die in d20.roll(DICE[f.sheet.dice, 6]).expr.roll.values]
    through, critical = max(0, sum(faces) - foe.sp[at]), faces.count(6) >= 2
    if at == "head":
        through *= 3 if CRACKED_SKULL in foe.injuries["head"] else 2
    if foe.hp == 0 and (through or critical):
        critical = True
        foe.built_up += 1
    if through:
        foe.sp[at] = max(0, foe.sp[at] - 1)
    foe.hp = max(0, foe.hp - through - 5 * critical)
    foe.dropped |= foe.hp == 0
    if critical and len(foe.injuries[at]) < 11:
        while (injury := total(2, 6)) in foe.injuries[at]:
            pass
        foe.injuries[at].add(injury)
        foe.injury_penalty += injury in DEADLY[at]
        foe.no_action |= at == "body" and injury == SPINAL


def fight(cast: list[Fighter]) -> tuple[str, int]:
    """The winning side, and the rounds that it took."""
    order = sorted(cast, key=lambda f: -f.initiative)
    foes = {f.sheet.side: [foe for foe in cast if foe.sheet.side != f.sheet.side] for f in cast}
    for rounds in range(1, MOST_ROUNDS + 1):
        for f in order:
            if f.hp == 0 and not f.dead:
                death_save(f)
                for side, left in foes.items() if f.dead else ():
                    left[:] = [foe for foe in left if foe is not f]
                    if not left:
                        return side, rounds
            if not f.dead and not f.no_action:
                left = foes[f.sheet.side]
                attack(f, random.choice([foe for foe in left if foe.hp] or left))
            f.no_action = False
    return "draw", MOST_ROUNDS


def aftermath(cast: list[Fighter]) -> None:
    while dying := [f for f in cast if f.hp == 0 and not f.dead]:
        for helper in cast:
            friends = [f for f in dying if f.hp == 0 and f.sheet.side == helper.sheet.side]
            if friends and not helper.dead and not helper.unconscious and check(helper, FIRST_AID):
                saved = random.choice([f for f in friends if f is not helper] or friends)
                saved.hp, saved.built_up, saved.unconscious = 1, 0, True
        for f in dying:
            if f.hp == 0:
                death_save(f)


def playtest(sheets: list[Sheet], fights: int) -> Counter[str]:
    """Totals, under keys such as `crew.wins`, `A1.dead` and `rounds`."""
    tally: Counter[str] = Counter()
    for _ in range(fights):
        cast = []
        for sheet in sheets:
            initiative = total(1, 10) + REF + random.random()  # The fraction settles ties.
            for n in range(1, sheet.count + 1):
                name = f"{sheet.name}{n if sheet.count > 1 else ''}"
                armor = {"body": sheet.sp, "head": sheet.sp}
                cast.append(Fighter(name, sheet, initiative, sheet.hp, armor))
        winner, rounds = fight(cast)
        aftermath(cast)
        tally[f"{winner}.wins"] += 1
        tally["rounds"] += rounds
        tally["deaths"] += sum(f.dead for f in cast)
        for f in cast:
            tally[f"{f.name}.dropped"] += f.dropped
            if f.dead:
                tally[f"{f.name}.dead"] += 1
            else:
                tally[f"{f.name}.injured"] += any(f.injuries.values())
                tally[f"{f.name}.days"] += -((f.hp - f.sheet.hp) // f.sheet.body)
    return tally


def script(sheets: list[Sheet]) -> str:
    """The same characters, for Woundbook."""
    lines = [
        f"add {s.name} {f'x{s.count}' * (s.count > 1)} side={s.side} hp={s.hp} body={s.body}"
        f" sp={s.sp} attack={s.attack} weapon={s.dice}d6 {'tactics=head' * (s.aim == 'head')}"
        for s in sheets
    ]
    return "\n".join(["rules red", *lines])


if __name__ == "__main__":
    print(dict(playtest(SCENARIOS[sys.argv[1]], int(sys.argv[2]))))
