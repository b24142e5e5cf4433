"""Scuffle, a whole game in one file: blows cost grit, and those with none left may not get up."""

from dataclasses import dataclass

from woundbook import engine
from woundbook.dice import total
from woundbook.engine import (
    ATTACKER,
    DAMAGE,
    TARGETS,
    Bar,
    Game,
    Label,
    Sheet,
    Stat,
    change,
    command,
    countdown,
    deal_damage,
    moments,
    number,
    rule,
)

D6 = total("1d6")
PAGES = """
# The grit of someone who is fresh.
full_grit = 6
# The roll on a d6 that gets someone up again.
rally = 5
"""


class Book(engine.Book):
    full_grit: int
    rally: int


@dataclass(frozen=True)
class Brawler(engine.Character):
    grit: int = 0
    guard: int = 0

    @property
    def state(self):
        return "out" if self.dead else "up" if self.grit else "down"

    @property
    def conscious(self):
        return self.state == "up"

    @property
    def vitality(self):
        return self.grit

    @property
    def healed(self):
        return self.grit >= self.book.full_grit

    @property
    def initiative_dice(self):
        return D6

    @property
    def initiative_bonus(self):
        return 0


@rule
def take_blow(c, ctx, damage):
    grit = max(0, c.grit - max(0, damage - c.guard))
    ctx.say(lambda: f"grit {c.grit} → {grit}")
    return change(c, grit=grit) if grit else the_count.keep_running(change(c, grit=0), 2)


@countdown("count", "the count ends")
def the_count(c, ctx):
    needed = c.book.rally
    if ctx.test(D6, "rally", lambda roll: roll >= needed, lambda roll: f"needs {needed}"):
        return change(c, grit=1)
    return change(c, dead=True)


def strike(c, ctx, target, aim):
    ctx.then(take_blow(ctx.roll(D6, "damage")), on=target)
    return c


@command("hit", TARGETS, DAMAGE, ATTACKER, examples=["hit Rex 1d6"], group="Combat")
def hit(scene, targets, damage, by):
    """A blow, less the target's guard."""
    deal_damage(scene, targets, total(damage), by, take_blow)


SCUFFLE = Game(
    name="scuffle",
    title="Scuffle",
    character=Brawler,
    book=Book,
    pages=PAGES,
    states={
        "up": Label("up", "good"),
        "down": Label("down", "danger"),
        "out": Label("out", "dead"),
    },
    stats=[Stat(number("grit", "what blows cost", low=1)), Stat(number("guard", "off each blow"))],
    sample="guard=1",
    complete=lambda c, given: c if "grit" in given else change(c, grit=c.book.full_grit),
    keys={},
    commands=lambda book: [hit],
    moments={moments.strike: strike},
    countdowns=[the_count],
    sheet=lambda c: Sheet((Bar("Grit", c.grit, max(c.grit, c.book.full_grit)),)),
    headlines={"out": lambda c: c.dead},
    spread=("grit",),
    demo="rules scuffle\nadd Ox side=bar guard=1\nadd Wren side=street\nfight",
)
