"""d20 Constitution in icepool: twenty rounds of attacks, and then five minutes of bleeding.

It is written as an expert would: the whole attack is one die, worked out once, each stage is
cached, every dead state is made one, and nothing is kept that cannot bear on death.
"""

from functools import cache

from icepool import Die, d8, d20

ROUNDS, MINUTES = 20, 5
HP, CON, DR, DEFENSE, BONUS, STRENGTH = 45, 16, 2, 15, 5, 3

SETUP = f"rules d20\nadd Sam hp={HP} con={CON} dr={DR} defense={DEFENSE}\nadd Bo str=16"
QUESTION = (
    f"repeat {ROUNDS}: attack Bo Sam 1d8 cutting bonus={BONUS}; wait 1 round\n"
    f"wait {MINUTES} minutes"
)
KEY = "Sam.dead"

State = tuple[int, int, int]
"""HP, Constitution, and the rounds until they next bleed, or 0."""
DEAD: State = (0, -CON, 0)
MINUTE = 10


def hits(roll: int) -> bool:
    return roll == 20 or (roll != 1 and roll + BONUS >= DEFENSE)


@cache
def attack() -> Die[tuple[int, int]]:
    """The damage to HP and to Constitution."""
    damage = d8 + STRENGTH - DR

    def times(hp: int, con: int) -> Die[tuple[int, int]]:
        return damage.map(lambda dealt: (dealt * hp, dealt * con))

    threat = d20.map(lambda roll: times(1, 3 if roll == 20 else 1) if hits(roll) else times(2, 0))
    return d20.map(
        lambda roll: threat if roll == 20 else times(1, 0) if hits(roll) else (0, 0)
    ).simplify()


def land(state: State, damage: tuple[int, int]) -> State:
    (hp, con, due), (to_hp, to_con) = state, damage
    lost = to_con + max(0, to_hp - hp)
    if con - lost <= -CON or (to_con and con - lost < 0):
        return DEAD
    bleeds = lost or 0 < hp <= to_hp
    return max(0, hp - to_hp), con - lost, due or (MINUTE if bleeds else 0)


def wait(state: State, rounds: int) -> State:
    hp, con, due = state
    if not due:
        return state
    minutes, into = divmod(MINUTE - due + rounds, MINUTE)
    return DEAD if con - minutes <= -CON else (hp, con - minutes, MINUTE - into)


@cache
def one_round(state: State) -> State | Die[State]:
    if state == DEAD:
        return state
    return attack().map(lambda damage: wait(land(state, damage), 1), star=False)


def answer() -> float:
    states: Die[State] = Die([(HP, CON, 0)])
    for _ in range(ROUNDS):
        states = states.map(one_round, star=False)
    states = states.map(lambda state: wait(state, MINUTES * MINUTE), star=False)
    return float(states.probability(DEAD))
