"""Rolling an expression."""

from functools import partial
from random import Random

from msgspec import Struct

from woundbook.dice.expression import Expression
from woundbook.dice.notation import as_expression
from woundbook.dice.render import working
from woundbook.dice.throwing import Draw, Throw, throw_die, throw_pool
from woundbook.dice.tree import Pool, evaluate


class Rolled(Struct, frozen=True):
    expression: Expression
    throws: tuple[Throw, ...]
    """One for each of the expression's pools."""
    total: int

    @property
    def faces(self) -> tuple[int, ...]:
        """Every face in the order thrown, those rerolled or dropped included."""
        return tuple([face for throw in self.throws for face in throw.faces])

    def __str__(self) -> str:
        return f"{working(self.expression.root, self.throws)} = {self.total}"


def roll(dice: str | Expression, rng: Random) -> Rolled:
    return resolve(as_expression(dice), partial(throw_die, rng))


def resolve(expression: Expression, draw: Draw) -> Rolled:
    throws: list[Throw] = []

    def value(pool: Pool) -> int:
        throws.append(throw := throw_pool(pool, draw))
        return throw.value

    total = evaluate(expression.root, value)
    return Rolled(expression, tuple(throws), total)
