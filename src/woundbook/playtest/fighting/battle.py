"""A fight from initiative to recovery, played by the table's own turn loop on any field."""

from collections.abc import Callable
from operator import attrgetter

import numpy as np

from woundbook.engine import GM, Character, moments
from woundbook.engine.arena import Ask
from woundbook.engine.scene import is_dead
from woundbook.playtest.fighting.arena import Field, Ints
from woundbook.playtest.fighting.tactics import NEVER, give_first_aid, squads, standing, take_action
from woundbook.playtest.fighting.tally import Tally
from woundbook.table.forecasts import LONGEST_RECOVERY
from woundbook.table.state import State

AID_ROUNDS = 10

is_able: Ask[int] = attrgetter("able")
needs_first_aid: Ask[int] = attrgetter("needs_first_aid")


def passes_to_act(c: Character) -> int:
    return c.initiative_passes if c.able else 0


def lives_injured(c: Character) -> bool:
    return not c.dead and c.lasting_injury


def skill_at_care(c: Character) -> int:
    return max([skill.total for skill in c.skills], default=0)


def is_mending(c: Character) -> bool:
    return not c.dead and not c.healed


class Battle:
    """The field holds `state`. `tick` is told often what share of the fights have ended."""

    def __init__(
        self, state: State, field: Field, tick: Callable[[float], None] = lambda share: None
    ) -> None:
        self.field, self.scene, self.tick = field, field.scene, tick
        seats = state.world.seats
        self.everyone, self.all_fights = np.arange(len(seats)), np.arange(field.size)
        self.squads = list(squads(seats))
        order = np.argsort([-skill_at_care(state.cast[seat.who]) for seat in seats], kind="stable")
        self.sides = [
            order[[seats[seat].side == side for seat in order]]
            for side in dict.fromkeys(seat.side for seat in seats)
        ]
        """The seats of each, with the best at first aid first."""
        self.winner = np.full(field.size, len(self.sides))
        """The number after the last side's is a draw."""
        self.rounds = np.zeros(field.size, np.int64)
        self.dropped = np.zeros((len(seats), field.size), bool)

    def play(self, most_rounds: int, followed: int) -> Tally:
        """Recovery is `followed` in only the first so many fights."""
        self.fight(most_rounds)
        self.aftermath()
        dead = self._survey(is_dead)
        return Tally(
            self.field.size,
            np.bincount(self.winner, minlength=len(self.sides) + 1),
            np.bincount(self.rounds, minlength=most_rounds + 1),
            np.array([np.count_nonzero(dead[side].any(axis=0)) for side in self.sides]),
            np.count_nonzero(dead, axis=1),
            np.count_nonzero(self.dropped | (dead > 0), axis=1),
            np.count_nonzero(self._survey(lives_injured), axis=1),
            self.recovery(*np.nonzero(dead[:, :followed] == 0)),
        )

    def fight(self, most_rounds: int) -> None:
        field, scene = self.field, self.scene
        if scene.world.fight is None:
            scene.start_fight({})
        before, announced = scene.fight.round - 1, 0
        self._judge(0)
        while len(field.going):
            if scene.fight.current == GM:
                if scene.fight.round - before == most_rounds and self._round_is_over():
                    self.rounds[field.going] = most_rounds
                    break
                scene.begin_next_turn()
            turn = scene.fight
            if turn.round > announced:
                announced = turn.round
                scene.arena.announce(GM, f"Round {announced}".__str__)
            fights, actors = field.ready(turn.current, passes_to_act, turn.initiative_pass)
            take_action(field, self.squads, fights, actors)
            scene.end_turn()
            self._judge(turn.round - before)
            self.tick(max(1 - len(field.going) / field.size, (turn.round - before) / most_rounds))
        field.going = self.all_fights
        scene.end_fight()

    def aftermath(self) -> None:
        """Whoever is able tends to their own side. Those still in need then lie for an hour."""
        field, scene = self.field, self.scene
        scene.arena.announce(GM, lambda: "The fight is over")
        for _ in range(AID_ROUNDS):
            tended = np.zeros(field.size, bool)
            for side in self.sides:
                tended[self._tend(side)] = True
            field.going = tended.nonzero()[0]
            if not len(field.going):
                break
            scene.wait(1)
            self.tick(1)
        for ward in field.wards(*np.nonzero(self._survey(needs_first_aid))):
            self._leave_alone(ward)

    def recovery(self, seats: Ints, fights: Ints) -> Ints:
        """For each seat, how many of these survivors were well after each number of days."""
        tally = np.zeros((len(self.everyone), LONGEST_RECOVERY + 2), np.int64)
        if days := [self._rest(ward) for ward in self.field.wards(seats, fights)]:
            np.add.at(tally, (seats, np.concatenate(days)), 1)
        return tally

    def _rest(self, ward: Field) -> Ints:
        scene, days = ward.scene, np.full(ward.size, LONGEST_RECOVERY + 1)
        (patient,) = scene.world.cast
        scene.do(patient, moments.convalesce())
        for day in range(LONGEST_RECOVERY + 1):
            mending = ward.ask(patient, is_mending) > 0
            days[ward.going[~mending & (ward.ask(patient, is_dead) == 0)]] = day
            ward.going = ward.going[mending]
            if not len(ward.going):
                break
            scene.rest([patient], scene.time.day)
            self.tick(1)
        return days

    def _tend(self, side: Ints) -> Ints:
        """One round of first aid. Returns the fights in which there was any."""
        field = self.field
        tended = field.going[field.survey(needs_first_aid, side, field.going).any(axis=0)]
        fights = tended = tended[field.survey(is_able, side, tended).any(axis=0)]
        for helper in side[:, None]:
            fights = fights[field.survey(needs_first_aid, side, fights).any(axis=0)]
            if not len(fights):
                break
            helped = fights[field.survey(is_able, helper, fights)[0] > 0]
            give_first_aid(field, side, helper, helped)
        return tended

    def _leave_alone(self, ward: Field) -> None:
        scene, waited = ward.scene, 0
        (patient,) = scene.world.cast
        while len(ward.going) and waited < scene.time.hour:
            rounds = min(max(1, waited // 4), scene.time.hour - waited)
            scene.wait(rounds)
            waited += rounds
            ward.going = ward.going[ward.ask(patient, needs_first_aid) > 0]
            self.tick(1)

    def _judge(self, rounds: int) -> None:
        """End the fights in which at most one side has anybody able."""
        field = self.field
        seats, fights, standings = field.changed(standing)
        self.dropped[seats, fights] = True  # It is news only of those who are, or were, down.
        fights = fights[standings == NEVER]
        if not len(fights):
            return
        able = field.survey(standing, self.everyone, fights) != NEVER
        holding = np.array([able[side].any(axis=0) for side in self.sides])
        over = (holding.sum(axis=0, dtype=np.int16) < 2).nonzero()[0]
        if len(over):
            ended = fights.take(over)
            for side, holds in enumerate(holding):
                self.winner[ended.take(holds.take(over).nonzero()[0])] = side
            self.rounds[ended] = rounds
            going = np.ones(field.size, bool)
            going[ended] = False
            field.going = field.going.take(going.take(field.going).nonzero()[0])

    def _round_is_over(self) -> bool:
        field, turn = self.field, self.scene.fight
        passes = field.survey(passes_to_act, self.everyone, field.going)
        return not turn.waiting and bool(passes.max() <= turn.initiative_pass)

    def _survey(self, ask: Ask[int]) -> Ints:
        return self.field.survey(ask, self.everyone, self.all_fights)
