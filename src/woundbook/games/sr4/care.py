"""Stabilizing, first aid and healing magic. Each rule is about the patient."""

from woundbook.engine import ACTOR, Context, Helper, Who, change, lend_a_hand, rule
from woundbook.errors import Illegal
from woundbook.games.sr4.character import Character, Damage, Kind
from woundbook.games.sr4.checks import Effort, passes_test, roll_test
from woundbook.games.sr4.damage import take_drain
from woundbook.games.sr4.monitors import check_overflow, heal


@rule
def try_to_stabilize(c: Character, ctx: Context, helper: Helper, effort: Effort) -> Character:
    if not c.dying:
        raise Illegal("is already stabilized" if c.stabilized else "needs no stabilizing")
    level = c.physical - c.physical_boxes
    if stabilizes(c, ctx, helper, effort, level, c.failed_attempts):
        return _stable(c, ctx)
    return c if effort.force else change(c, failed_attempts=c.failed_attempts + 1)


def stabilizes(
    c: Character, ctx: Context, helper: Helper, effort: Effort, level: int, failures: int
) -> bool:
    """The usual test, or else the spell, whose Force and drain go by the `level`."""
    if not effort.force:
        dice = helper.best("first_aid", "medicine") + failures * c.book.retry_penalty
        if effort.prudent and dice < c.book.stabilize_threshold:
            raise Illegal("is beyond this helper's skill")
        return passes_test(c, ctx, "stabilize", dice, c.book.stabilize_threshold, effort)
    if effort.force < level:
        raise Illegal(f"the Stabilize spell needs a Force of at least {level}, not {effort.force}")
    spell = c.book.stabilize_spell
    if helper.base is None:
        drain = Damage(max(spell.least_drain, level + spell.drain), "stun")
        ctx.then(take_drain(drain), on=helper.who)
    return passes_test(c, ctx, "Stabilize spell", _casting(helper), spell.threshold, effort)


def _stable(c: Character, ctx: Context) -> Character:
    ctx.say(lambda: "stabilized")
    ctx.then(check_overflow())
    return change(c, stabilized=True)


@rule
def try_first_aid(
    c: Character, ctx: Context, helper: Helper, effort: Effort, kind: Kind | None, skill: int | None
) -> Character:
    """An unnamed helper's `skill` is no limit unless it is given."""
    if not {"physical": c.physical, "stun": c.stun, None: not c.healed}[kind]:
        raise Illegal(f"has no {f'{kind.title()} ' if kind else ''}damage to heal")
    if c.had_first_aid:
        raise Illegal("has already had first aid for these wounds")
    if skill is None:
        skill = next((s.rank for s in helper.skills if s.name == "first_aid"), None)
    threshold = c.book.first_aid_threshold

    def healed(hits: int) -> int:
        return max(0, hits - threshold if skill is None else min(hits - threshold, skill))

    dice = helper.best("first_aid")
    roll = roll_test(c, ctx, "first aid", dice, effort, lambda roll: healed(roll.hits) > 0)
    limit = "" if skill is None else f", up to First Aid {skill}"
    ctx.say(lambda: f"a box for each hit over {threshold}{limit}", effort.by)
    ctx.then(heal(healed(roll.hits), kind))
    return change(c, had_first_aid=True)


@rule
def cast_heal(c: Character, ctx: Context, helper: Helper, effort: Effort) -> Character:
    if not c.physical:
        raise Illegal("has no Physical damage to heal")
    roll = roll_test(c, ctx, "Heal spell", _casting(helper), effort, lambda roll: roll.hits > 0)
    if roll.hits > effort.force:
        ctx.say(lambda: f"up to Force {effort.force}")
    ctx.then(heal(min(roll.hits, effort.force), "physical"))
    return c


def _casting(helper: Helper) -> int:
    if not helper.trained("magic"):
        raise Illegal("a spell takes a caster with Magic: name one with by=")
    return helper.best("magic")


def give_aid(c: Character, ctx: Context, patient: Who) -> Character:
    if c.conscious:
        ctx.then(lend_a_hand(try_to_stabilize, (Effort(by=ACTOR, prudent=True),), patient, ACTOR))
    return c


def convalesce(c: Character, ctx: Context) -> Character:
    return _stable(c, ctx) if c.dying else c
