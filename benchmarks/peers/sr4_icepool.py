"""Two 8P hits with Severe Wounds, then 40 rounds of bleeding, written for icepool.

A state is (physical, stun, wound levels). Every timer starts in the same round, so they all run
out together each Body rounds and need no place in it. The dead are collapsed to one state.
"""

from functools import cache

from icepool import Die, Vector, d6

SETUP = "rules sr4 +severe-wounds\nadd Sam body=4 willpower=3 armor=6"
QUESTION = "hit Sam 8P; hit Sam 8P; wait 40 rounds"
KEY = "Sam.dead"

BODY, ARMOR, DAMAGE, ROUNDS = 4, 6, 8, 40
PHYSICAL_BOXES = STUN_BOXES = 10
DEAD = (PHYSICAL_BOXES + BODY + 1, 0, ())


@cache
def hits(dice):
    return dice @ (d6 >= 5).simplify()


def with_wound(resisted, ones):
    """The boxes of one hit, and the level of its wound or 0."""
    boxes, glitch = max(0, DAMAGE - resisted), 2 * ones >= BODY + ARMOR
    level = (boxes + 1) // 2
    if glitch and not resisted:
        return boxes, level
    return (hits(boxes) >= 2 - glitch).if_else((boxes, level), (boxes, 0))


@cache
def one_hit():
    resistance = (BODY + ARMOR) @ d6.map(lambda face: Vector((int(face >= 5), int(face == 1))))
    return resistance.map(with_wound, star=True).simplify()


def filled(physical, stun, wounds):
    return DEAD if physical >= DEAD[0] else (physical, stun, wounds)


@cache
def hit(state):
    physical, stun, wounds = state

    def lands(boxes, level):
        return filled(physical + boxes, stun, tuple(sorted((*wounds, level))) if level else wounds)

    return one_hit().map(lands, star=True)


@cache
def bleeding(wounds):
    """The Stun boxes that these wounds cause in one go."""
    return sum(((hits(level) >= 1).simplify() for level in wounds), Die([0]))


@cache
def timers_run_out(state):
    physical, stun, wounds = state
    physical += physical > PHYSICAL_BOXES

    def bleeds(boxes):
        spilled = max(0, stun + boxes - STUN_BOXES)
        return filled(physical + spilled, stun + boxes - spilled, wounds)

    return bleeding(wounds).map(bleeds) if wounds else filled(physical, stun, wounds)


def answer() -> float:
    states = Die([(0, 0, ())])
    for stage in [hit] * 2 + [timers_run_out] * (ROUNDS // BODY):
        states = states.map(stage, star=False)
    return float(states.probability(DEAD))
