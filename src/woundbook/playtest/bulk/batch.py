"""A field of many fights at once, on the engine that gives exact odds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any
from weakref import proxy

import numpy as np

from woundbook.engine import ACTOR, Scene, Step, Who
from woundbook.engine.arena import Ask
from woundbook.engine.steps import Words
from woundbook.engine.world import World
from woundbook.odds.simulate import FIRST_STAND_IN
from woundbook.playtest.bulk.lookups import Troops
from woundbook.playtest.bulk.stepping import NONE, Drill
from woundbook.playtest.bulk.watches import Watch, Watches
from woundbook.playtest.fighting.arena import NARROW, TARGET, Ints

CELL_BITS = 32


class Batch:
    """It is as much of an arena as turns and time need. `cells` are by seat and fight."""

    def __init__(
        self,
        troops: Troops,
        world: World,
        cells: Ints,
        rng: np.random.Generator,
        ward: bool = False,
    ) -> None:
        self.rng, self.size, self.hurried = rng, cells.shape[1], False
        self.scene = Scene(troops.memo.rules, world, proxy(self))  # A cycle would hold memory.
        self.going: Ints = np.arange(self.size)
        self._troops, self._watches, self._asked = troops, Watches(troops), Counter[Ask[int]]()
        self._drill = Drill(troops, rng, None if ward else self._watches)
        self._cells: dict[Who, Ints] = dict(zip(world.cast, cells, strict=True))
        self._last = self.going, self.going, self.going

    # The arena

    def do(self, who: Who, step: Step) -> bool:
        return len(self.going) > 0 and self._drill.run(who, step, self._going)

    def possible(self, who: Who, ask: Ask[Any]) -> set[Any]:
        codes, values, _ = self._troops.answers(ask, self._going(who))
        present = [codes] if isinstance(codes, int) else np.bincount(codes).nonzero()[0].tolist()
        return {values[code] for code in present}

    def ranked(self, cast: Sequence[Who], rank: Ask[int]) -> tuple[Who, ...]:
        cells = np.stack([self._going(who) for who in cast], axis=1)
        ranks = self._troops.numbers(rank, cells.ravel(), np.intp)[0].reshape(cells.shape)
        cells -= ranks << CELL_BITS
        cells.sort()
        cells &= (1 << CELL_BITS) - 1
        places = tuple(Who(FIRST_STAND_IN - place) for place in range(len(cast)))
        for place, who in enumerate(places):
            self._cells[who] = np.zeros(self.size, np.intp)
            self._cells[who][self.going] = cells[:, place]
        return places

    def announce(self, who: Who, words: Words, secret: bool = False) -> None:
        """Nobody is listening."""

    # The field

    def ready(self, who: Who, ask: Ask[int], least: int) -> tuple[Ints, Ints]:
        cells = self._going(who)
        at = (self._watch(ask).values.take(cells) >= least).nonzero()[0]
        return self.going.take(at), cells.take(at) // self.size

    def ask(self, who: Who, ask: Ask[int]) -> Ints:
        return self._troops.numbers(ask, self._going(who))[0]

    def survey(self, ask: Ask[int], seats: Ints, fights: Ints) -> Ints:
        self._asked[ask] += len(seats) * len(fights)
        if ask not in self._watches and self._asked[ask] <= self._troops.size:  # Not worth a watch.
            cells = (seats[:, None] * self.size + fights).ravel()
            values = self._troops.numbers(ask, cells)[0] if len(cells) else cells
            return values.reshape(len(seats), len(fights))
        values = self._watch(ask).values.reshape(-1, self.size)
        if len(fights) < NARROW:
            return values[seats[:, None], fights]
        found = np.empty((len(seats), len(fights)), values.dtype)
        for row, seat in zip(found, seats.tolist(), strict=True):
            values[seat].take(fights, out=row, mode="wrap")  # The default mode makes a copy.
        return found

    def changed(self, ask: Ask[int]) -> tuple[Ints, Ints, Ints]:
        watch = self._watch(ask)
        if watch.news is None:
            watch.news = [watch.values.nonzero()[0]]
        cells, watch.news = np.concatenate([NONE, *watch.news]), []
        seats = cells // self.size
        return seats, cells - seats * self.size, watch.values.take(cells)

    def act(self, step: Step, fights: Ints, actors: Ints, targets: Ints) -> None:
        if len(fights):
            cells = {ACTOR: actors * self.size + fights, TARGET: targets * self.size + fights}
            self._drill.run(ACTOR, step, cells.__getitem__)

    def wards(self, seats: Ints, fights: Ints) -> Iterator[Batch]:
        if len(seats):
            self._watches.clear()  # They cannot see what the ward will write.
            world = World(self.scene.world.seats[:1], self.scene.world.clock)
            yield Batch(
                self._troops, world, (seats * self.size + fights)[None], self.rng, ward=True
            )

    def _watch(self, ask: Ask[int]) -> Watch:
        return self._watches.current(ask, partial(self._troops.numbers, ask))

    def _going(self, who: Who) -> Ints:
        """One id is usually asked for several times in a row."""
        cells, going = self._cells[who], self.going
        if self._last[0] is not cells or self._last[1] is not going:
            self._last = cells, going, cells if len(going) == self.size else cells.take(going)
        return self._last[2]
