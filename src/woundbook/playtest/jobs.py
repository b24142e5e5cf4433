"""Fights in batches, here or on an executor. A batch's dice depend on the seed and its number."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, wait
from functools import partial
from pathlib import Path

import numpy as np
from msgspec import Struct

from woundbook.errors import Unusable
from woundbook.playtest.fight import Battle
from woundbook.playtest.one_fight import OneFight
from woundbook.playtest.tally import Tally
from woundbook.shelf import Shelf
from woundbook.table.state import State, StoredRules, changes, restore

BATCH_CHARACTERS = 2**19
RECOVERIES = 10_000
IN_FLIGHT = 256


class Job(Struct, frozen=True):
    fights: int
    seed: int
    number: int
    most_rounds: int
    followed: int


def jobs_for(state: State, fights: int, seed: int, most_rounds: int) -> Iterator[Job]:
    size = max(1, BATCH_CHARACTERS // len(state.cast))
    for number, done in enumerate(range(0, fights, size)):
        yield Job(min(size, fights - done), seed, number, most_rounds, max(0, RECOVERIES - done))


def play(state: State, job: Job, tick: Callable[[float], None] = lambda share: None) -> Tally:
    rng = np.random.default_rng([job.seed, job.number])
    total = None
    for n in range(job.fights):
        one = Battle(OneFight(state, int(rng.integers(2**62)))).play(job.most_rounds, 1)
        total = one if total is None else total + one
        tick(n / job.fights)
    assert total is not None
    return total


def play_stored(
    stored: StoredRules, documents: dict[str, str], code: tuple[Path, ...], job: Job
) -> Tally:
    """In a worker, which finds the rules by name as a campaign does."""
    shelf = Shelf()
    for path in code:
        shelf.load(path)
    rules, missing = shelf.reopen(stored)
    if missing:
        raise Unusable(f"a worker lacks the house rule {missing[0]}: install it, or load its file")
    return play(restore(rules, documents), job)


def play_all(
    work: Iterable[tuple[State, Job]],
    executor: Executor | None,
    code: tuple[Path, ...],
    tick: Callable[[float], None],
) -> Generator[Tally, None, None]:
    """The tallies in order. `tick` is told how many fights of the next one are done."""
    if executor is None:
        for state, job in work:
            yield play(state, job, partial(_scaled, tick, job.fights))
        return
    running: deque[Future[Tally]] = deque()

    def oldest() -> Tally:
        while not wait([running[0]], timeout=0.1).done:
            tick(0)
        return running.popleft().result()

    try:
        for state, job in work:
            documents = {key: text for key, text in changes(State(), state).items() if text}
            stored = StoredRules.of(state.rules)
            running.append(executor.submit(play_stored, stored, documents, code, job))
            while running and (len(running) == IN_FLIGHT or running[0].done()):
                yield oldest()
        while running:
            yield oldest()
    finally:
        for future in running:
            future.cancel()


def _scaled(tick: Callable[[float], None], fights: int, share: float) -> None:
    tick(fights * share)
