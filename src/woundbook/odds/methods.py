"""Chooses how a question is answered: by replay, by the fast exact engine, or by simulation."""

from math import inf
from random import Random

from woundbook.dice import TooBig
from woundbook.errors import Invalid
from woundbook.odds.effort import Effort, Progress
from woundbook.odds.outcomes import EveryWay, OneWay
from woundbook.odds.question import Findings, Inquiry, Question
from woundbook.odds.replay import Replay

BUDGET = 1.0
"""The seconds of processor time that are spent on an exact answer before simulating instead."""
MOMENT = 0.015
RUNS = 20_000
SLOW_RUNS = 1_000
"""For dice with too many results to list, which are thrown one run at a time."""
MAX_RUNS = 10_000_000


def answer(
    question: Question,
    runs: int | None = None,
    seed: int | None = None,
    budget: float = BUDGET,
    progress: Progress | None = None,
) -> Findings:
    """Exact, unless `runs` are asked for or the question is too big."""
    if runs is not None:
        return simulated(question, checked_runs(runs), seed, progress)
    try:
        return replayed(question, budget, progress)
    except TooBig as reason:
        findings = simulated(question, None, seed, progress)
        findings.too_big = str(reason)
        return findings


def replayed(question: Question, budget: float = inf, progress: Progress | None = None) -> Findings:
    findings, effort = Findings(), Effort(budget, progress)
    crowd = Replay.of(EveryWay(question.rules, effort), question.cast)
    Inquiry(question, findings, effort).put_to(crowd)
    return findings


def simulated(
    question: Question, runs: int | None, seed: int | None, progress: Progress | None = None
) -> Findings:
    seed = some_seed(seed)
    return _thrown(question, runs or SLOW_RUNS, seed, Effort(progress=progress))


def _thrown(question: Question, runs: int, seed: int, effort: Effort) -> Findings:
    findings = Findings(runs=runs, seed=seed)
    dice = OneWay(question.rules, effort, Random(seed))
    for done in range(0, runs, SLOW_RUNS):
        size = min(SLOW_RUNS, runs - done)
        Inquiry(question, findings, effort, size / runs).put_to(
            Replay.of(dice, question.cast, size)
        )
    return findings


def checked_runs(runs: int) -> int:
    if not 1 <= runs <= MAX_RUNS:
        raise Invalid(f"a simulation has from 1 to {MAX_RUNS:,} runs")
    return runs


def some_seed(seed: int | None) -> int:
    """A simulation always has a seed, so that it can be repeated."""
    return Random().randrange(1_000_000) if seed is None else abs(seed)
