"""The way in: playtests, comparisons, sweeps and sample fights."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, field
from itertools import product
from math import prod
from pathlib import Path
from random import SystemRandom

from woundbook.errors import Invalid
from woundbook.playtest.fighting.sample import sample_fight
from woundbook.playtest.jobs import Job, jobs_for, play_all, recoveries
from woundbook.playtest.results.comparison import Comparison, compared
from woundbook.playtest.results.report import OF_A_CHARACTER, OF_A_SIDE, Report, report_of
from woundbook.playtest.results.sweep import Axis, Cell, Sweep, check_size, figures_named
from woundbook.playtest.scenario import Scenario, Source, set_up
from woundbook.shelf import Shelf
from woundbook.table.replies import Reply
from woundbook.table.state import State

MAX_FIGHTS = 1_000_000_000
MAX_ROUNDS = 1_000


@dataclass(frozen=True, kw_only=True)
class Lab:
    """How to run playtests. The same seed gives the same numbers, with any executor or none.

    A source is a script, or the state of a table. `rules` and `against` are words of a `rules`
    line, such as `+handbook ablation=2`. They add to the source's, unless they start with its game.
    """

    fights: int = 100_000
    seed: int = field(default_factory=lambda: SystemRandom().randrange(1_000_000))
    rounds: int = 100
    """A fight that lasts this long is a draw."""
    shelf: Shelf = field(default_factory=Shelf)
    executor: Executor | None = None
    code: tuple[Path, ...] = ()
    """The Python house rules on the shelf, for the executor's workers to load too."""
    progress: Callable[[float], None] = lambda fraction: None
    """Called often, with the fraction that is done. It may raise, to cancel."""

    def __post_init__(self) -> None:
        if not 1 <= self.fights <= MAX_FIGHTS:
            raise Invalid(f"the number of fights is from 1 to {MAX_FIGHTS:,}")
        if not 1 <= self.rounds <= MAX_ROUNDS:
            raise Invalid(f"the limit on rounds is from 1 to {MAX_ROUNDS:,}")
        if not 0 <= self.seed < 2**63:
            raise Invalid("a seed is a whole number from 0, of up to 18 digits")

    def playtest(self, source: Source, rules: str = "") -> Report:
        (report,) = self._reports([set_up(source, self.shelf, self.seed, rules)], 1)
        return report

    def compare(self, source: Source, against: str) -> Comparison:
        scenarios = [set_up(source, self.shelf, self.seed, rules) for rules in ("", against)]
        return compared(*self._reports(scenarios, 2))

    def sweep(
        self, source: Source, axes: Sequence[str], of: Sequence[str] = (), rules: str = ""
    ) -> Sweep:
        """Each axis is like `Rex.sp=0..18`, and each figure to show like `crew.wins`."""
        if not 1 <= len(axes) <= 2:
            raise Invalid("a sweep varies one or two values")
        parsed = tuple(map(Axis.parse, axes))
        count = prod(len(axis.values) for axis in parsed)
        check_size(count)
        if count * self.fights > MAX_FIGHTS:
            raise Invalid(f"{count:,} cells make too many fights: the limit is {MAX_FIGHTS:,}")
        usual = set_up(source, self.shelf, self.seed, rules).state
        if len({axis.setting(usual.rules, "") for axis in parsed}) < len(parsed):
            raise Invalid(f"both axes vary {parsed[0].name}")
        known = list(_keys(usual))
        shown = figures_named(of or known[:2], known)

        def scenario(values: Sequence[str]) -> Scenario:
            settings = [a.setting(usual.rules, v) for a, v in zip(parsed, values, strict=True)]
            return set_up(source, self.shelf, self.seed, rules, settings)

        grid = list(product(*(axis.values for axis in parsed)))
        for values in grid:  # A bad value is refused now, and not after an hour.
            if values[0] == grid[0][0] or values[-1] == grid[0][-1] or len(values) == 1:
                scenario(values)
                self.progress(0)
        reports = self._reports(map(scenario, grid), count)
        return Sweep(str(usual.rules), parsed, shown, tuple(map(Cell, grid, reports)))

    def sample(self, source: Source, rules: str = "") -> Reply:
        """The log of one fight and its aftermath, played at a table."""
        state = set_up(source, self.shelf, self.seed, rules).state
        return sample_fight(state, self.seed, self.rounds, lambda share: self.progress(0))

    def _reports(self, scenarios: Iterable[Scenario], count: int) -> list[Report]:
        started: list[Scenario] = []
        reports: list[Report] = []
        total = None

        def work() -> Iterator[tuple[State, Job]]:
            for scenario in scenarios:
                started.append(scenario)
                for job in jobs_for(scenario.state, self.fights, self.seed, self.rounds):
                    yield scenario.state, job

        def tick(more: float) -> None:
            done = len(reports) * self.fights + (total.fights if total else 0) + more
            self.progress(done / (count * self.fights))

        with closing(play_all(work(), self.executor, self.code, tick)) as tallies:
            for tally in tallies:
                total = tally if total is None else total + tally
                if total.fights == self.fights:
                    followed = recoveries(self.fights)
                    reports.append(report_of(started.pop(0), total, self.seed, followed))
                    total = None
                tick(0)
        return reports


def _keys(state: State) -> Iterator[str]:
    for side in dict.fromkeys(seat.side for seat in state.world.seats):
        yield from (f"{side}.{measure}" for measure in OF_A_SIDE)
    yield from ("draws", "rounds")
    for seat in state.world.seats:
        yield from (f"{seat.name}.{measure}" for measure in OF_A_CHARACTER)
