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
from woundbook.odds.agendas import Agendas, Task
from woundbook.odds.columns import Column, Ints, full, highest, looked_up, part, replaced
from woundbook.odds.effects import Effects
from woundbook.odds.effort import MAX_WAVES
from woundbook.odds.outcomes import NOTHING_TYPED
from woundbook.playtest.troops import Flipped, Troops

EVERY_TURN = frozenset({count_down(1), start_turn(), end_turn(), run_out(), end_round()})
LONGEST_UNSEEN = 500
FEW_THENS = 16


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
        self._starts: dict[tuple[Who, Step], tuple[int, Task, Column]] = {}
        self._afters: dict[int, Ints] = {}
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
        agenda: Column
        if (who, step) not in self._starts:
            self._starts[who, step] = self._start(who, step)
        agenda, task, order = self._starts[who, step]
        if self._is_always_idle(task.plain, order):
            return False
        rows, cells = None, cells_of(who)
        if step in EVERY_TURN:
            rows, cells, effect = self._not_idle(step, task.plain, order, cells)
            if not len(rows):
                return False
        else:
            effect = self.troops.find(task.effects, cells, order)
        stirred, agenda = self._advance(task, effect, cells, agenda)
        for _ in range(MAX_WAVES):
            rows, agenda = _unfinished(rows, agenda)
            following, at = self.agendas.next(agenda)
            if following is None:
                return stirred
            assert following.who is not None
            cells, theirs = _some(cells_of(following.who), _within(rows, at)), part(agenda, at)
            effect = self.troops.find(following.effects, cells, self.agendas.orders(theirs))
            changed, left = self._advance(following, effect, cells, theirs)
            stirred, agenda = stirred or changed, replaced(agenda, at, left, 0)
        raise Invalid(f"the rule for {step.rule} orders steps without end")

    def _start(self, who: Who, step: Step) -> tuple[int, Task, Column]:
        agenda = self.agendas.of([(step, who)], NOTHING_TYPED)
        task, _ = self.agendas.next(agenda)
        assert task is not None
        return agenda, task, self.agendas.orders(agenda)

    def _is_always_idle(self, effects: Effects, order: Column) -> bool:
        effect = self.troops.constant(effects, order)
        return effect is not None and not self._does_anything(effects)[effect]

    def _not_idle(
        self, step: Step, effects: Effects, order: Column, cells: Ints
    ) -> tuple[Ints, Ints, Column]:
        """The rows in which the step does anything, with their cells and effects."""
        if step not in self._routines:
            self._routines[step] = Routine(self.troops.size)
        routine = self._routines[step]
        rows = routine.may_matter.take(cells).nonzero()[0]
        if not len(rows):
            return rows, rows, 0
        cells = cells.take(rows)
        effect = full(self.troops.find(effects, cells, order), len(cells))
        routine.fields = self.troops.fields_read(effects)
        routine.may_matter[cells] = busy = self._does_anything(effects).take(effect)
        at = busy.nonzero()[0]
        return rows.take(at), cells.take(at), effect.take(at)

    def _advance(
        self, task: Task, effect: Column, cells: Ints, agenda: Column
    ) -> tuple[bool, Column]:
        """Whether anything happened, and what is left to do."""
        effects = task.effects
        has_dice = len(effects.chance) > len(effects.count)
        if rolls := has_dice and highest(looked_up(effects.count, effect)) > 1:
            outcome: Column = self.troops.sampler(effects).draw(effect, len(cells), self.rng)
        else:
            outcome = looked_up(effects.start, effect)
        if flipped := self.troops.write(effects, cells, outcome):
            self._notice(flipped)
        return rolls or bool(flipped), self._after(task, agenda, effects.thens_of(outcome))

    def _after(self, task: Task, agenda: Column, then: Column) -> Column:
        effects = task.effects
        if not isinstance(agenda, int) or len(effects.thens) > FEW_THENS:
            return self.agendas.after(task, effects, agenda, then)
        if len(self._afters.get(agenda, ())) < len(effects.thens):
            every = np.arange(len(effects.thens))
            self._afters[agenda] = full(self.agendas.after(task, effects, agenda, every), 1)
        return looked_up(self._afters[agenda], then)

    def _notice(self, flipped: Flipped) -> None:
        """Pass on the cells whose change may matter to each routine and watch."""
        for routine in self._routines.values():
            if (some := flipped.among(routine.fields)) is not None:
                routine.may_matter[some] = True
        for ask, watch in list(self._watches.items()):
            if (some := flipped.among(watch.fields)) is not None:
                watch.stale.append(some)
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


def _some(values: Ints, at: Ints | None) -> Ints:
    return values if at is None else values.take(at)


def _within(rows: Ints | None, at: Ints | None) -> Ints | None:
    """Some of some rows. None means all."""
    return at if rows is None else _some(rows, at)


def _unfinished(rows: Ints | None, agenda: Column) -> tuple[Ints | None, Column]:
    if isinstance(agenda, int):
        return rows, agenda
    at = (agenda != Agendas.NOTHING).nonzero()[0]
    if not len(at):
        return at, Agendas.NOTHING
    if len(at) < len(agenda):
        rows, agenda = _within(rows, at), agenda.take(at)
    alike = agenda[0] == agenda[-1] and not np.count_nonzero(agenda != agenda[0])
    return rows, int(agenda[0]) if alike else agenda
