"""What applies to a character now, and what is worth doing about it."""

from collections.abc import Iterator

from woundbook.engine import LOCATIONS, Action, Bar, Label, Mark, Sheet, Spot, in_words
from woundbook.games.d20.care import nights_a_day
from woundbook.games.d20.character import Character
from woundbook.games.d20.damage import LIMB_WOUNDS
from woundbook.games.d20.health import bleed

STATES = {
    "unhurt": Label("unhurt", "good"),
    "hurt": Label("hurt", "good"),
    "wounded": Label("wounded", "warning"),
    "coma": Label("in a coma", "danger"),
    "dead": Label("dead", "dead"),
}


def sheet(c: Character) -> Sheet:
    spots = tuple(Spot(at, harm=tuple(_harm(c, at))) for at in LOCATIONS)
    harm = [label for spot in spots for label in spot.harm]
    return Sheet(
        tracks=tuple(_tracks(c)),
        body=spots,
        figures=tuple(_figures(c)),
        conditions=(*(() if c.dead else _conditions(c)), *harm),
        actions=() if c.dead else tuple(_actions(c)),
        recovery=() if c.dead or c.healed else (("Heals", _healing(c)),),
    )


def _tracks(c: Character) -> Iterator[Bar]:
    yield Bar("HP", c.hp, c.max_hp, marks=(Mark(0, "destroyed" if c.undead else "System Shock"),))
    if not c.undead:
        marks = Mark(0, "coma"), Mark(-c.max_con, "dead")
        yield Bar("Con", c.con, c.max_con, -c.max_con, marks, runs_on=True)


def _harm(c: Character, at: str) -> Iterator[Label]:
    for wound in LIMB_WOUNDS:
        if at in getattr(c, wound):
            text = f"{in_words(at)} {wound}"
            if wound == "severed":
                yield Label(text, "danger")
            else:
                yield Label(text, "warning", "useless until HP and Constitution are full")


def _figures(c: Character) -> Iterator[tuple[str, str]]:
    yield from (("Defense", str(c.defense)), ("Touch", str(c.touch)), ("DR", str(c.dr)))
    yield from (("Str", f"{c.str_mod:+}"), ("Level", str(c.level)))
    if c.undead:
        yield "Con", "none"
    elif c.conscious:
        yield "System Shock", f"{c.system_shock}%"
    if c.weapon:
        yield "Attack", f"{c.attack:+} {in_words(str(c.weapon)).replace(':', ' ')}"


def _conditions(c: Character) -> Iterator[Label]:
    if c.bleeding:
        coma = "" if c.coma else f"coma in {_time_to_bleed(c, 0)}, "
        yield Label("bleeding", "danger", f"{coma}dead in {_time_to_bleed(c, -c.max_con)}")
    if c.unconscious and not c.coma:
        yield Label("unconscious", "warning", "until revived")
    if c.care and not c.healed:
        yield Label("under care", "good")


def _time_to_bleed(c: Character, down_to: int) -> str:
    minutes = max(0, (c.con - down_to - 1) // c.book.blood_loss)
    return c.time.span((bleed.left(c) or 0) + minutes * c.time.minute)


def _actions(c: Character) -> Iterator[Action]:
    if c.bleeding:
        yield Action("Stop the bleeding", "stabilize", helper=True)
    if c.unconscious and not c.coma:
        yield Action("Revive", "revive", helper=True)
    if c.hp < c.max_hp and not c.treated_today:
        yield Action("Treat", "treat", helper=True, recovery=True)
    if c.hp < c.max_hp and not c.bleeding:
        yield Action("Surgery", "surgery", helper=True, recovery=True)
    if not (c.healed or c.care or c.bleeding):
        yield Action("Long-term care", "care", helper=True, recovery=True)


def _healing(c: Character) -> str:
    if c.bleeding:
        return "once the bleeding stops"
    nights, rest = nights_a_day(c), c.book.rest
    con = "" if c.undead else f" and {nights * rest.con} Con"
    return f"{nights * c.level * rest.hp} HP{con} a day"
