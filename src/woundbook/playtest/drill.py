"""Runs a step, and all that it orders, on many cells at once.

No choice here is made by a code's value, so the dice fall the same whatever was already learnt.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from woundbook.engine import Step, Who
from woundbook.engine.arena import Ask
from woundbook.engine.moments import end_round, end_turn, start_turn
from woundbook.engine.timers import count_down, run_out
from woundbook.errors import Invalid
from woundbook.odds.agendas import Task
from woundbook.odds.columns import Column, Ints, highest, looked_up, part
from woundbook.odds.effects import Effects
from woundbook.odds.effort import MAX_WAVES
from woundbook.odds.outcomes import NOTHING_TYPED
from woundbook.playtest.troops import Troops

EVERY_TURN = frozenset({count_down(1), start_turn(), end_turn(), run_out(), end_round()})
LONGEST_UNSEEN = 500


class Watch:
    """An answer for every cell. It is worked out again only where its `fields` were written."""

    def __init__(self, size: int) -> None:
        self.values, self.fields = np.zeros(size, np.int16), 0
        self.stale = [np.arange(size)]
        self.news: list[Ints] | None = None
        """The cells whose answer has changed, if anyone wants to know."""


class Routine:
    """A step that comes every turn. Where it did nothing, it will not until its `fields` change."""

    def __init__(self, size: int) -> None:
        self.may_matter, self.fields = np.ones(size, bool), 0


class Drill:
    def __init__(self, troops: Troops, rng: np.random.Generator) -> None:
        self.troops, self.agendas, self.rng = troops, troops.memo.agendas, rng
        self._watches: dict[Ask[int], Watch] = {}
        self._routines: dict[Step, Routine] = {}
        self._busy: dict[Effects, NDArray[np.bool]] = {}

    def watch(self, ask: Ask[int]) -> Watch:
        if ask not in self._watches:
            self._watches[ask] = Watch(self.troops.size)
        watch = self._watches[ask]
        if watch.stale:
            cells, watch.stale = np.concatenate(watch.stale), []
            values, watch.fields = self.troops.numbers(ask, cells)
            at = (watch.values.take(cells) != values).nonzero()[0]
            cells = cells.take(at)
            watch.values[cells] = values.take(at)
            if watch.news is not None:
                watch.news.append(cells)
        return watch

    def run(self, who: Who, step: Step, cells_of: Callable[[Who], Ints]) -> bool:
        """`cells_of` gives an id's cell in each row. False means that nothing happened."""
        agendas = self.agendas
        agenda: Column = agendas.of([(step, who)], NOTHING_TYPED)
        task, _ = agendas.next(agenda)
        assert task is not None
        effect = self.troops.constant(task.plain, agendas.orders(agenda))
        if effect is not None and not self._does_anything(task.plain)[effect]:
            return False
        rows, stirred, at = None, False, None
        if step in EVERY_TURN:
            rows, effect = self._not_idle(step, task.plain, agendas.orders(agenda), cells_of(who))
            if not len(rows):
                return False
        else:
            effect = None
        for _ in range(MAX_WAVES):
            assert task.who is not None
            cells, mine = (
                part(cells_of(task.who), at if rows is None else part(rows, at)),
                part(agenda, at),
            )
            if effect is None:
                effect = self.troops.find(task.effects, cells, agendas.orders(mine))
            changed, left = self._advance(task, effect, cells, mine)
            stirred, effect = stirred or changed, None
            if at is None:
                agenda = left
            else:
                agenda[at] = left
            if not isinstance(agenda, int):
                more = (agenda != agendas.NOTHING).nonzero()[0]
                if not len(more):
                    return stirred
                if len(more) < len(agenda):
                    agenda, rows = agenda.take(more), more if rows is None else rows.take(more)
                if agenda[0] == agenda[-1] and not np.count_nonzero(agenda != agenda[0]):
                    agenda = int(agenda[0])
            task, at = agendas.next(agenda)
            if task is None:
                return stirred
        raise Invalid(f"the rule for {step.rule} orders steps without end")

    def _not_idle(
        self, step: Step, effects: Effects, order: Column, cells: Ints
    ) -> tuple[Ints, Column]:
        if step not in self._routines:
            self._routines[step] = Routine(self.troops.size)
        routine = self._routines[step]
        rows = routine.may_matter.take(cells).nonzero()[0]
        if not len(rows):
            return rows, 0
        cells = cells.take(rows)
        effect = self.troops.find(effects, cells, order)
        routine.fields = self.troops.fields_read(effects)
        routine.may_matter[cells] = busy = self._does_anything(effects).take(effect)
        at = (
            np.broadcast_to(busy, len(rows)).nonzero()[0]
            if isinstance(effect, int)
            else busy.nonzero()[0]
        )
        return rows.take(at), part(effect, at)

    def _advance(
        self, task: Task, effect: Column, cells: Ints, agenda: Column
    ) -> tuple[bool, Column]:
        effects = task.effects
        rolls = (
            len(effects.chance) > len(effects.count)
            and highest(looked_up(effects.count, effect)) > 1
        )
        if rolls:
            outcome: Column = effects.sample(effect, self.rng.random(len(cells)))
        else:
            outcome = looked_up(effects.start, effect)
        if fields := self.troops.write(effects, cells, outcome):
            self._notice(fields, cells)
        left = self.agendas.after(task, effects, agenda, effects.thens_of(outcome))
        return rolls or fields > 0, left

    def _notice(self, fields: int, cells: Ints) -> None:
        for routine in self._routines.values():
            if routine.fields & fields:
                routine.may_matter[cells] = True
        for ask, watch in list(self._watches.items()):
            if watch.fields & fields:
                watch.stale.append(cells)
                if len(watch.stale) > LONGEST_UNSEEN:
                    del self._watches[ask]

    def _does_anything(self, effects: Effects) -> NDArray[np.bool]:
        """For each effect."""
        busy = self._busy.get(effects)
        if busy is None or len(busy) < len(effects.count):
            busy = (effects.count > 1) | (effects.then.take(effects.start) > 0)
            for writes in effects.writes.values():
                busy |= writes.take(effects.start) > 0
            self._busy[effects] = busy
        return busy
