"""Plain replay: every rule is run on real characters, with nothing remembered or left out.

It answers small questions without numpy, and is the oracle for the fast engine.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Self

from woundbook.dice import TooBig
from woundbook.engine import Character, Step, Who
from woundbook.errors import Invalid
from woundbook.odds.crowd import Crowd, Probe, T, Tally, Values
from woundbook.odds.effort import MAX_WAVES, NEGLIGIBLE
from woundbook.odds.outcomes import Ending, EveryWay, OneWay, Refusal, Typed

MAX_CASTS = 500_000


class Held:
    """A character whose hash is worked out once."""

    __slots__ = ("_hash", "c")

    def __init__(self, c: Character) -> None:
        self.c, self._hash = c, hash(c)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Held) and self.c == other.c


Cast = tuple[Held | None, ...]
"""By id."""


class Possibility(NamedTuple):
    cast: Cast
    before: Cast | None = None
    run: int = 0
    """Keeps the runs of a simulation apart."""


Agenda = tuple[tuple[Who, Step], ...]


class Replay(Crowd):
    def __init__(self, dice: EveryWay, chances: Mapping[Possibility, float]) -> None:
        self.dice, self.chances = dice, chances

    @classmethod
    def of(cls, dice: EveryWay, cast: Mapping[Who, Character], runs: int = 1) -> Self:
        ids = map(Who, range(max(cast, default=0) + 1))
        held = tuple(Held(cast[who]) if who in cast else None for who in ids)
        return cls(dice, {Possibility(held, run=run): 1.0 for run in range(runs)})

    def do(self, who: Who, step: Step, typed: Typed) -> tuple[bool, dict[Ending, Self]]:
        ended: dict[Ending, dict[Possibility, float]] = defaultdict(lambda: defaultdict(float))
        busy: dict[tuple[Possibility, Agenda, Typed], float]
        busy = {(one, ((who, step),), typed): p for one, p in self.chances.items()}
        throws, stirred = self._throws(), False
        for _ in range(MAX_WAVES):
            wave, busy = busy, defaultdict(float)
            for (one, agenda, left), p in wave.items():
                self.dice.effort.check()
                who, step = agenda[0]
                c = _character(one, who)
                for after, orders, ending, q in self.dice.outcomes(c, step, left):
                    if p * q < NEGLIGIBLE:
                        continue
                    now = one if after is c or after == c else _with(one, who, after)
                    stirred |= now is not one
                    ahead = tuple([(who if on is None else on, order) for order, on in orders])
                    if isinstance(ending, Refusal):
                        ended[ending._replace(who=who)][now] += p * q
                    elif ahead or agenda[1:]:
                        busy[now, ahead + agenda[1:], ending] += p * q
                    else:
                        ended[ending][now] += p * q
                if len(busy) > MAX_CASTS:
                    raise TooBig("too many things can happen")
            if not busy:
                parts = {ending: self._holding(chances) for ending, chances in ended.items()}
                return stirred or self._throws() > throws, parts or {typed: self}
        raise Invalid(f"the rule for {step.rule} orders steps without end")

    def entered(self, who: Who, character: Character) -> Self:
        return self._mapped(lambda one: _with(one, who, character))

    def tally(self, probes: Sequence[Probe]) -> Tally:
        tally: Tally = defaultdict(float)
        for one, p in self.chances.items():
            tally[_values(one, probes)] += p
        return dict(tally)

    def split(self, probes: Sequence[Probe], verdict: Callable[[Values], T]) -> dict[T, Self]:
        parts: dict[T, dict[Possibility, float]] = defaultdict(dict)
        for one, p in self.chances.items():
            parts[verdict(_values(one, probes))][one] = p
        return {said: self._holding(chances) for said, chances in parts.items()}

    def begun(self, careful: bool) -> Self:
        if careful or isinstance(self.dice, OneWay):
            return self._mapped(lambda one: one._replace(before=one.cast))
        return self

    def undone(self) -> Self | None:
        if any(one.before is None for one in self.chances):
            return None
        return self._mapped(lambda one: Possibility(one.before or (), run=one.run))

    def merged(self, others: Sequence[Self]) -> Self:
        return self._mapped(lambda one: Possibility(one.cast, run=one.run), others)

    def _mapped(
        self, into: Callable[[Possibility], Possibility], others: Sequence[Self] = ()
    ) -> Self:
        chances: dict[Possibility, float] = defaultdict(float)
        for crowd in (self, *others):
            for one, p in crowd.chances.items():
                chances[into(one)] += p
        return self._holding(chances)

    def _holding(self, chances: Mapping[Possibility, float]) -> Self:
        return type(self)(self.dice, chances)

    def _throws(self) -> int:
        return self.dice.throws if isinstance(self.dice, OneWay) else 0


def _character(one: Possibility, who: Who) -> Character:
    held = one.cast[who]
    assert held is not None
    return held.c


def _values(one: Possibility, probes: Sequence[Probe]) -> Values:
    return tuple([ask(_character(one, who)) for who, ask in probes])


def _with(one: Possibility, who: Who, c: Character) -> Possibility:
    cast = one.cast + (None,) * (who - len(one.cast))
    return Possibility((*cast[:who], Held(c), *cast[who + 1 :]), one.before, one.run)
