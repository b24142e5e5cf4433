"""What applies to a character now, and what is worth doing about it."""

from collections.abc import Iterator

from woundbook.engine import Action, Boxes, Label, Mark, Sheet, Spot, counted
from woundbook.games.sr4.character import Character, Damage
from woundbook.games.sr4.resting import resting_dice

STATES = {
    "unhurt": Label("unhurt", "good"),
    "hurt": Label("hurt", "warning"),
    "unconscious": Label("unconscious", "danger"),
    "dying": Label("dying", "danger"),
    "dead": Label("dead", "dead"),
}


def sheet(c: Character) -> Sheet:
    physical = _monitor(c, "Physical", c.physical, c.physical_boxes, c.overflow)
    return Sheet(
        tracks=(physical, _monitor(c, "Stun", c.stun, c.stun_boxes)),
        body=(Spot("body", f"{c.ballistic}/{c.impact}"),),
        figures=tuple(_figures(c)),
        conditions=() if c.dead else tuple(_conditions(c)),
        actions=() if c.dead else tuple(_actions(c)),
        recovery=() if c.dead else tuple(_recovery(c)),
    )


def _monitor(c: Character, label: str, filled: int, boxes: int, overflow: int = 0) -> Boxes:
    row = c.book.boxes_per_modifier
    steps = range(c.pain_tolerance + row, boxes + 1, row)
    marks = tuple(Mark(box, f"-{penalty}") for penalty, box in enumerate(steps, 1))
    return Boxes(label, filled, boxes + overflow, row, marks, overflow)


def _figures(c: Character) -> Iterator[tuple[str, str]]:
    yield from (("Body", str(c.body)), ("Willpower", str(c.willpower)))
    if c.wound_modifier:
        yield "Wound modifier", f"{c.wound_modifier:+}"
    yield "Defense", _dice(c.reaction + c.wound_modifier if c.conscious else 0)
    if c.weapon is not None:
        yield "Attack", f"{_dice(c.attack + c.wound_modifier)}, {_weapon(c, c.weapon)}"
    if c.passes > 1:
        yield "Passes", str(c.passes)
    if c.edge:
        yield "Edge", f"{c.edge_left}/{c.edge}"


def _dice(pool: int) -> str:
    return "1 die" if pool == 1 else f"{max(0, pool)} dice"


def _weapon(c: Character, damage: Damage) -> str:
    return f"{damage}{f' AP {c.ap:+}' if c.ap else ''}{' melee' if c.melee else ''}"


def _conditions(c: Character) -> Iterator[Label]:
    if c.overflowing:
        text = f"overflow {c.physical - c.physical_boxes} of {c.overflow}"
        yield Label(text, "danger", f"{c.most_survived + 1 - c.physical} more is death")
    if c.stabilized:
        yield Label("stabilized", "good")
    if c.failed_attempts:
        penalty = c.failed_attempts * c.book.retry_penalty
        yield Label(f"{penalty:+} to stabilize", "warning", counted(c.failed_attempts, "failure"))
    if c.had_first_aid and not c.healed:
        yield Label("has had first aid")


def _actions(c: Character) -> Iterator[Action]:
    if c.dying:
        yield Action("Stabilize", "stabilize", helper=True)
    if not c.healed and not c.had_first_aid:
        yield Action("First aid", "firstaid", helper=True, recovery=True)
    if c.edge_left < c.edge:
        yield Action("Refresh Edge", "refresh", recovery=True)


def _recovery(c: Character) -> Iterator[tuple[str, str]]:
    rest = c.book.rest
    if c.stun:
        every = counted(rest.stun_hours, "hour")
        yield "Stun heals", f"{_dice(resting_dice(c, 'stun'))} for {every} of rest"
    if c.physical:
        every = counted(rest.physical_days, "day")
        yield "Physical heals", f"{_dice(resting_dice(c, 'physical'))} for {every} of rest"
