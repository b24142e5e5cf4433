"""Asks the odds of lines of the table language."""

import re
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from woundbook.engine import Character, Rules, Who
from woundbook.engine.world import Seat, World
from woundbook.errors import Invalid, Refused
from woundbook.odds import BUDGET, Distribution, Findings, Move, Progress, Question, answer
from woundbook.odds.methods import MOMENT, replayed
from woundbook.odds.question import REPEATS
from woundbook.odds.rolls import of_dice
from woundbook.table import question_charts as charts
from woundbook.table import question_words as words
from woundbook.table.calls import unrolled
from woundbook.table.language import Sentence, sentences
from woundbook.table.question_marks import marked
from woundbook.table.replies import Chances, Odds
from woundbook.table.state import State

SHEET_BUDGET = 0.1
UNTIL = re.compile(r"until\s+((?:\"[^\"]*\"|[^:\"])+):(.*\S.*)", re.IGNORECASE)


def odds_at_the_table(
    state: State,
    question: str,
    *,
    progress: Progress | None = None,
    budget: float = BUDGET,
    runs: int | None = None,
    seed: int | None = None,
) -> Odds:
    """The answer to `odds QUESTION`."""
    verb, rest = [*question.split(maxsplit=1), "", ""][:2]
    how: dict[str, Any] = {"runs": runs, "seed": seed, "budget": budget, "progress": progress}
    if verb.casefold() == "roll":
        dice = rest.partition("#")[0].strip()
        if not dice:
            raise Invalid("odds roll takes dice, as in: odds roll 4d6kh3")
        found = of_dice(dice, runs, seed, progress)
        return Odds(question, found.exact, found.method, (charts.spread(found.fields[0], found),))
    if verb.casefold() == "until":
        found = repeats_until(state, question, **how)
        groups = charts.repeats(found.fields[0].removeprefix("repeats "), found)
        return Odds(question, found.exact, found.method, tuple(groups))
    outlook = Outlook.of_line(state, question)
    return outlook.shown(question, answer(outlook.question, **how))


def preview(state: State, line: str) -> Odds | None:
    """The odds of a line that is being typed. None if it is unfinished, or would take a while."""
    try:
        outlook = Outlook.of_line(state, line)
        return outlook.shown(line, replayed(outlook.question, MOMENT))
    except Refused:
        return None


@lru_cache(maxsize=1024)
def chances_of_lasting(rules: Rules, c: Character, rounds: int) -> Sequence[float]:
    """The chance of being alive after 0, 1, ... `rounds` rounds. Empty if too costly to say."""
    who = Who(1)
    plan = [Move(lambda scene: None, "0")]
    plan += [Move(lambda scene: scene.wait(1), str(n + 1)) for n in range(rounds)]
    try:
        findings = replayed(Question(rules, World((Seat(who, ""),)), {who: c}, plan), SHEET_BUDGET)
    except Refused:
        return ()
    return tuple(findings.chance((move.mark, who), False) for move in plan)


def distribution(
    state: State,
    commands: str,
    of: Sequence[str],
    runs: int | None = None,
    seed: int | None = None,
    *,
    progress: Progress | None = None,
    budget: float = BUDGET,
) -> Distribution:
    """The joint distribution of some keys, such as `Rex.hp`, after some lines."""
    played = [s for line in commands.splitlines() for s in unrolled(sentences(line))]
    how: dict[str, Any] = {"runs": runs, "seed": seed, "budget": budget, "progress": progress}
    return joint(state, played, words.moves(played), of, **how)


def joint(
    state: State, commands: Sequence[Sentence], plan: Sequence[Move], of: Sequence[str], **how: Any
) -> Distribution:
    asked = of.split(",") if isinstance(of, str) else of
    fields, probes = zip(
        *words.keys(state.rules, words.seats_after(state, commands), asked), strict=True
    )
    question = words.asked(state, commands, plan, wanted={fields: probes})
    return answer(question, **how).distribution(fields, fields)


def repeats_until(state: State, question: str, **how: Any) -> Distribution:
    """For `until KEY: COMMANDS`. Besides numbers, its values may be `never` and `later`."""
    match = UNTIL.fullmatch(question.strip())
    if match is None:
        raise Invalid("until is written as in: odds until Rex.dead: hit Rex 5d6; wait 1 round")
    commands = unrolled(sentences(match[2]))
    label, probe = words.condition(state.rules, state.world.seats, match[1])
    asked = words.asked(state, commands, words.moves(commands), until=probe)
    return answer(asked, **how).distribution(REPEATS, (f"repeats until {label}",))


class Outlook:
    """What a GM wants to know of some commands, about everyone whom they affect."""

    def __init__(
        self, state: State, commands: Sequence[Sentence], plan: Sequence[Move], by: str = ""
    ) -> None:
        rules = state.rules
        self.state, self.by, self.seats = state, by, words.seats_after(state, commands)
        spread = {f".{key}": rules.keys[key] for key in rules.game.spread}
        self.asks = {**rules.headlines, **spread}
        wanted: dict[Hashable, Any] = {
            seat.who: [(seat.who, ask) for ask in self.asks.values()] for seat in self.seats
        }
        self.question = words.asked(state, commands, plan, wanted=wanted)

    @classmethod
    def of_line(cls, state: State, line: str) -> "Outlook":
        commands = unrolled(said := sentences(line))
        if not commands:
            raise Invalid("odds takes commands, as in: odds hit Rex 5d6; wait 3 rounds")
        return cls(state, commands, *marked(state.rules.character.time, said))

    def shown(self, question: str, findings: Findings) -> Odds:
        found = {seat: findings.distribution(seat.who, tuple(self.asks)) for seat in self.seats}
        groups = [
            group
            for seat, theirs in found.items()
            if self._affected(seat.who, theirs)
            for group in self._groups(seat, theirs, findings)
        ]
        method = next((theirs.method for theirs in found.values()), "Exact")
        nothing = Chances("Nobody is any worse or better off", ())
        return Odds(question, findings.runs is None, method, tuple(groups or [nothing]))

    def _affected(self, who: Who, found: Distribution) -> bool:
        c = self.state.cast.get(who)
        return c is None or list(found.outcomes) != [tuple(ask(c) for ask in self.asks.values())]

    def _groups(self, seat: Seat, found: Distribution, findings: Findings) -> Iterator[Chances]:
        yield from charts.about(self.state.rules, seat.name, found)
        marks = [(move.mark, seat.who) for move in self.question.moves]
        marks = [mark for mark in marks if mark in findings.tallies]
        if len(marks) > 1 and any((True,) in findings.tallies[mark] for mark in marks):
            chances = {mark[0]: findings.chance(mark, False) for mark in marks}
            yield charts.alive(f"{seat.name}: alive by {self.by}", chances, findings.runs)
