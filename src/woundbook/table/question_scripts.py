"""The odds of a whole script. It is played for real up to its first roll that is not typed."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

from woundbook.dice import Answer, Dice
from woundbook.errors import Invalid
from woundbook.odds import Distribution, Move, answer
from woundbook.table import question_words as words
from woundbook.table.calls import unrolled
from woundbook.table.dealer import Dealer
from woundbook.table.language import Sentence, sentences
from woundbook.table.play import Choose, Play
from woundbook.table.questions import Outlook, joint
from woundbook.table.replies import Odds, Prompt
from woundbook.table.scripts import Script
from woundbook.table.state import State


class _Untyped(BaseException):
    """No `Exception`, so that a house rule cannot swallow it."""


class _NoDealer(Dealer):
    def deal(self, dice: Dice[Any], prompt: Callable[[], Prompt] | None) -> Answer:
        raise _Untyped


def distribution_of_script(
    script: Script, choose: Choose, of: Sequence[str], **how: Any
) -> Distribution:
    return joint(*_uncertain_part(script, choose), of, **how)


def odds_of_script(script: Script, choose: Choose, **how: Any) -> Odds:
    outlook = Outlook(*_uncertain_part(script, choose))
    return outlook.shown(script.source, answer(outlook.question, **how))


def _uncertain_part(script: Script, choose: Choose) -> tuple[State, list[Sentence], list[Move]]:
    state = State()
    commands: list[Sentence] = []
    plan: list[Move] = []
    for number, line in script.lines():
        with script.at(number):
            said = [s for s in unrolled(sentences(line)) if s.verb not in words.PASSED_OVER]
            while said and not commands and (after := _played(state, said[0], choose)):
                state, said = after, said[1:]
            if any(sentence.verb == "rules" for sentence in said):
                raise Invalid(
                    "in a question, the rules cannot change after a roll that is not typed"
                )
        commands += said
        plan += words.moves(said, where=partial(script.at, number))
    if state.chosen is None:
        raise Invalid(f"{script.source} chooses no game: start with a line such as `rules red`")
    return state, commands, plan


def _played(state: State, sentence: Sentence, choose: Choose) -> State | None:
    play = Play(state, _NoDealer(Random()), choose)
    try:
        play.run([sentence])
    except _Untyped:
        return None
    return play.state
