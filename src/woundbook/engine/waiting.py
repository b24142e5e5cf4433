"""Turns, and the passing of time at a cost in proportion to what happens in it."""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush

from woundbook.engine.arena import Arena
from woundbook.engine.moments import end_round, end_turn, midnight, start_turn
from woundbook.engine.steps import Who
from woundbook.engine.timers import count_down, next_due, run_out


def begin_turn(arena: Arena, who: Who) -> bool:
    arena.do(who, count_down(1))
    return arena.do(who, start_turn())


def finish_turn(arena: Arena, who: Who) -> bool:
    return arena.do(who, end_turn()) | arena.do(who, run_out())


def pass_time(
    arena: Arena, cast: Sequence[Who], clock: int, rounds: int, day: int, fighting: bool = False
) -> None:
    """Give everyone a turn in each round, but skip the turns in which nothing can happen."""
    end = clock + rounds
    # Each entry: the round that ends with someone's next turn, their place, and their last turn.
    queue = [(clock + 1, place, clock) for place in range(len(cast)) if rounds]
    heapify(queue)
    untouched_by_midnight: set[Who] = set()
    while queue:
        now, place, last = heappop(queue)
        who = cast[place]
        if now - last > 1:
            arena.do(who, count_down(now - last - 1))
        stirred = begin_turn(arena, who) | finish_turn(arena, who)
        if fighting:
            stirred |= arena.do(who, end_round())
        if now % day == 0:
            stirred |= arena.do(who, midnight())
            untouched_by_midnight.add(who)
        if now == end:
            continue
        if stirred:
            untouched_by_midnight.discard(who)
            heappush(queue, (now + 1, place, now))
            continue
        stops = [end, *(now + due for due in arena.possible(who, next_due) if due)]
        if who not in untouched_by_midnight:
            stops.append(now + day - now % day)
        heappush(queue, (min(stops), place, now))
