"""What applies to a character now, and what is worth doing about it."""

from collections.abc import Iterator

from woundbook.engine import LOCATIONS, Action, Boxes, Label, Mark, Sheet, Spot, counted, in_words
from woundbook.games.cp2020.book import Book
from woundbook.games.cp2020.care import SKILLS, boost, day_of_neglect
from woundbook.games.cp2020.character import Character
from woundbook.games.cp2020.checks import highest_save

STATES = {
    "unhurt": Label("unhurt", "good"),
    "light": Label("lightly wounded", "good"),
    "serious": Label("seriously wounded", "warning"),
    "critical": Label("critically wounded", "warning"),
    "mortal": Label("mortally wounded", "danger"),
    "dead": Label("dead", "dead"),
}


def sheet(c: Character) -> Sheet:
    lost = [Label(f"{in_words(limb)} lost", "danger") for limb in sorted(c.lost_limbs)]
    return Sheet(
        tracks=(Boxes("Wounds", c.damage, c.book.last_box, c.book.boxes, _captions(c.book)),),
        body=tuple(_spot(c, at) for at in LOCATIONS),
        figures=tuple(_figures(c)),
        conditions=(*(_death(c) if c.dead else _conditions(c)), *lost),
        actions=tuple(_actions(c)),
        recovery=(("Heals", _healing(c)),) if not c.dead and not c.healed else (),
    )


def _captions(book: Book) -> tuple[Mark, ...]:
    names = ["Light", "Serious", "Critical", *(f"Mortal {n}" for n in range(book.last_mortal + 1))]
    return tuple(Mark(book.boxes * place, name) for place, name in enumerate(names, 1))


def _spot(c: Character, at: str) -> Spot:
    sp, new = c.sp(at), c.book.combined(c.new_armor(at))
    harm = (Label("lost", "danger"),) if at in c.lost_limbs else ()
    return Spot(at, str(sp) if sp == new else f"{sp}/{new}", harm)


def _figures(c: Character) -> Iterator[tuple[str, str]]:
    yield from (("BODY", str(c.body)), ("BTM", str(-c.btm)), ("Stun save", str(c.stun_save)))
    if c.mortal is not None:
        yield "Death save", str(c.death_save)
    stats = (
        ("REF", c.ref, c.base_ref),
        ("INT", c.intelligence, c.base_int),
        ("COOL", c.cool, c.base_cool),
    )
    yield from ((name, str(now) if now == full else f"{now}/{full}") for name, now, full in stats)
    if c.soft_armor:
        yield "Armor", "soft"
    if c.weapon:
        yield "Attack", f"{c.attack_base:+} {str(c.weapon).replace(':', ' ')}"


def _death(c: Character) -> Iterator[Label]:
    if c.revivable:
        needs = f"revival needs {c.death_state + 1} or more"
        yield Label(f"death state {c.death_state}", "danger", needs)


def _conditions(c: Character) -> Iterator[Label]:
    if c.mortal is not None:
        yield Label(f"Mortal {c.mortal}", "danger")
    if c.doomed:
        yield Label("dies as this round ends", "danger", "nothing prevents it")
    elif c.dying:
        yield Label("death save each turn", "danger", _needs(c.book, c.death_save))
    if c.stunned:
        yield Label("stunned", "warning", f"a save each turn {_needs(c.book, c.stun_save)}")
    if c.stabilized and not c.healed:
        yield Label("stabilized", "good")
    if c.treatment and not c.healed:
        yield Label("treated", "good", SKILLS[c.treatment])
    if c.neglected and c.book.neglect and not c.dying and not c.fighting:
        due = c.time.span(day_of_neglect.left(c) or c.time.day)
        yield Label("untreated", "warning", f"{c.book.neglect} more damage in {due}")


def _needs(book: Book, target: int) -> str:
    highest = highest_save(book, target)
    if highest < 1:
        return "cannot succeed"
    return f"needs {highest} or less" if highest < 10 else "cannot fail"


def _actions(c: Character) -> Iterator[Action]:
    if c.revivable:
        yield Action("Revive", "revive", helper=True)
    if c.dead or c.doomed:
        return
    if c.dying or c.neglected:
        yield Action("Stabilize", "stabilize", helper=True, recovery=not c.dying)
    if not c.healed and c.treatment != "medtech" and not c.seen_today:
        yield Action("Treat", "treat", helper=True, recovery=True)
    if c.treatment and not c.healed and not c.speedheal:
        yield Action("Speedheal", "speedheal", recovery=True)
    if any(c.armor(at) != c.new_armor(at) for at in LOCATIONS):
        yield Action("Repair armor", "repair", recovery=True)


def _healing(c: Character) -> str:
    if c.treatment is None:
        return "once treated"
    days = c.book.days_a_point[c.treatment]
    return f"{1 + boost(c) * days} " + ("a day" if days == 1 else f"every {counted(days, 'day')}")
