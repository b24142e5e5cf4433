"""Whom a fighter attacks or tends to. Each choice is a rank, lowest first, with ties by lot."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from woundbook.engine import ACTOR, Character, Step, moments
from woundbook.engine.arena import Ask
from woundbook.engine.world import Seat
from woundbook.errors import Invalid
from woundbook.playtest.fighting.arena import NARROW, TARGET, BattleArena, Ints

NEVER = 30_000
LAST_RESORT = 15_000
AID, OWN_AID = moments.give_aid(TARGET), moments.give_aid(ACTOR)
OPPOSITES = (("focus", "spread"), ("finish", "leave"))


@cache
def priority(focus: bool, finish: bool) -> Ask[int]:
    def rank(c: Character) -> int:
        if not c.able and not (finish and c.dying):
            return NEVER
        weakness = min(max(0, c.vitality), LAST_RESORT - 1) if focus else 0
        return weakness + (0 if c.dying == finish else LAST_RESORT)

    return rank


standing = priority(False, False)
"""0 for those who have not dropped, and NEVER for those who cannot fight."""


def need(c: Character) -> int:
    return 0 if c.dying else NEVER


def urgency(c: Character) -> int:
    """After the fight, there is time for the others too."""
    return 0 if c.dying else 1 if c.needs_first_aid else NEVER


class Squad(NamedTuple):
    """Those of one side who fight in the same way."""

    members: Ints
    """For each seat, whether it is one of them."""
    friends: Ints
    foes: Ints
    rank: Ask[int]
    attack: Step
    medic: bool


def squads(seats: Sequence[Seat]) -> Iterator[Squad]:
    for seat in seats:
        for one, other in OPPOSITES:
            if {one, other} <= seat.tactics:
                raise Invalid(f"{seat.name} has the tactics {one} and {other}: keep one of them")
    for side, tactics in dict.fromkeys((seat.side, seat.tactics) for seat in seats):
        friendly = np.array([seat.side == side for seat in seats])
        yield Squad(
            friendly & np.array([seat.tactics == tactics for seat in seats]),
            np.flatnonzero(friendly),
            np.flatnonzero(~friendly),
            priority("focus" in tactics, "finish" in tactics),
            moments.strike(TARGET, "head" if "head" in tactics else None),
            "medic" in tactics,
        )


def take_action(arena: BattleArena, squads: Sequence[Squad], fights: Ints, actors: Ints) -> None:
    """A medic tends to a dying friend if there is one. Everyone else attacks."""
    if not len(fights):
        return
    deeds: dict[Step, list[tuple[Ints, Ints, Ints]]] = {}
    for squad in squads:
        theirs = squad.members.take(actors).nonzero()[0]
        where, who = fights.take(theirs), actors.take(theirs)
        if squad.medic and len(who):
            needs = arena.survey(need, squad.friends, where)
            needs[squad.friends[:, None] == who] = NEVER
            patients, busy = choose(arena, squad.friends, needs), needs.min(axis=0) != NEVER
            deeds.setdefault(AID, []).append((where[busy], who[busy], patients[busy]))
            where, who = where[~busy], who[~busy]
        if len(who):
            deeds.setdefault(squad.attack, []).append((where, who, _foes(arena, squad, where)))
    for step, parts in deeds.items():
        arena.act(step, *map(np.concatenate, zip(*parts, strict=True)))


def give_first_aid(arena: BattleArena, side: Ints, helper: Ints, fights: Ints) -> None:
    """The dying come first, and oneself last. Not every game lets one tend to oneself."""
    ranks = arena.survey(urgency, side, fights) + LAST_RESORT * (side == helper)[:, None]
    patients = choose(arena, side, ranks)
    for step, these in (AID, patients != helper), (OWN_AID, patients == helper):
        arena.act(step, fights[these], helper.repeat(these.sum()), patients[these])


def _foes(arena: BattleArena, squad: Squad, fights: Ints) -> Ints:
    if len(squad.foes) == 1:
        return squad.foes.repeat(len(fights))
    return choose(arena, squad.foes, arena.survey(squad.rank, squad.foes, fights))


def choose(arena: BattleArena, seats: Ints, ranks: Ints) -> Ints:
    """In each fight, one of the seats that rank best."""
    best = ranks.min(axis=0)
    so_far = (ranks == best).astype(np.int16)  # becomes a running count of the tied seats
    if len(best) < NARROW:
        so_far.cumsum(axis=0, out=so_far)
    else:
        for row in range(1, len(seats)):
            so_far[row] += so_far[row - 1]
    lot = (arena.rng.random(len(best), np.float32) * so_far[-1]).astype(np.int16)
    chosen: Ints = seats.take((so_far[:-1] <= lot).sum(axis=0, dtype=np.int16))
    return chosen
