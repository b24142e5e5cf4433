"""Harm from the surroundings. None of it causes a critical."""

from woundbook.dice import total
from woundbook.engine import ACTOR, Context, change, countdown, roll_damage, rule
from woundbook.errors import Illegal
from woundbook.games.red.character import Character
from woundbook.games.red.checks import check
from woundbook.games.red.damage import against_armor, past_armor
from woundbook.games.red.injuries import break_leg
from woundbook.games.red.trauma_team import monitor, trauma_team_arrives

# Fire and radiation


@rule
def put_out(c: Character, ctx: Context) -> Character:
    if not c.fire:
        radiation = "radiation cannot be put out: `clear NAME radiation` leaves the zone"
        raise Illegal(radiation if c.radiation else "is not on fire")
    ctx.tell(lambda: "the fire is out")
    return change(c, fire=0)


@rule
def be_irradiated(c: Character, ctx: Context, level: str) -> Character:
    damage = c.book.radiation[level]
    effect = f"{damage} HP a turn" if damage else "sickness in time, as the GM sees fit"
    ctx.say(lambda: f"{level} radiation: {effect}")
    return change(c, radiation=level)


# Electricity


@rule
def touch_live_wire(c: Character, ctx: Context, damage: int) -> Character:
    """It strikes again from their next turn, when `shock` goes from touching to live."""
    ctx.then(be_shocked(damage))
    return change(c, shock="touching")


@rule
def be_shocked(c: Character, ctx: Context, damage: int) -> Character:
    ctx.tell(lambda: "shocked")
    ctx.then(against_armor(damage))
    monitor(c, ctx)
    return c


@rule
def shock_again(c: Character, ctx: Context) -> Character:
    """Nothing is rolled if nothing could get through, so that a long wait can skip ahead."""
    dice = total(c.book.hazards.shock)
    if any(damage > c.body_sp for damage, _ in dice.odds):
        ctx.then(roll_damage(dice, ACTOR, be_shocked, ()))
    return c


# Falling


@rule
def start_falling(
    c: Character, ctx: Context, meters: int, ledge: bool, grapple: bool, luck: int
) -> Character:
    fall = c.book.fall
    if grapple or (ledge and check(ctx, "catch the ledge", _athletics(c) + luck, fall.dv)):
        ctx.tell(lambda: "catches hold, unhurt")
        return c
    if c.fighting and (turns := (meters - 1) // fall.each_turn) > 0:
        ctx.tell(lambda: f"falls {meters} m, and lands in {c.time.span(turns)}")
        return land.start(c, turns, meters)
    ctx.then(land(meters))
    return c


@countdown("fall", "lands from {tag} m")
def land(c: Character, ctx: Context, meters: int) -> Character:
    fall = c.book.fall
    ctx.tell(lambda: f"falls {meters} m")
    if meters >= fall.fatal:
        return change(c, dead=True)
    if meters < fall.step or (c.cyberlegs >= 2 and meters <= fall.cyberlegs):
        ctx.tell(lambda: "unhurt by it")
        return c
    ctx.then(roll_damage(total(f"{meters // fall.step * fall.dice}d6"), ACTOR, against_armor, ()))
    ctx.then(land_on_feet())
    monitor(c, ctx)
    return c


@rule
def land_on_feet(c: Character, ctx: Context) -> Character:
    if not check(ctx, "land well", _athletics(c), c.book.fall.dv):
        ctx.then(break_leg())
    return c


def _athletics(c: Character) -> int:
    return c.dex + c.athletics + c.action_penalty


# Drowning and vacuum


@rule
def lose_air(c: Character, ctx: Context, hazard: str, breath: int | None) -> Character:
    if breath is None:
        breath = (breath_runs_out.left(c) or 0) if c.airless else c.body * c.time.minute
    ctx.say(lambda: f"has breath for {c.time.span(breath)}")
    c = change(c, airless=hazard)
    return breath_runs_out.start(c, breath) if breath else breath_runs_out.stop(c)


@countdown("breath", "breath runs out")
def breath_runs_out(c: Character, ctx: Context) -> Character:
    ctx.tell(lambda: "is out of breath")
    return c


@rule
def suffocate(c: Character, ctx: Context) -> Character:
    if breath_runs_out.running(c):
        return c
    ctx.then(past_armor(c.body, "suffocation"))
    return change(c, gasping=c.airless == "vacuum")


@rule
def vacuum_drains(c: Character, ctx: Context) -> Character:
    loss = ctx.roll(total(c.book.hazards.vacuum), "vacuum")
    after = change(c, gasping=False, drained=c.drained + loss)
    ctx.say(lambda: f"INT {after.intelligence}, REF {after.ref}, DEX {after.dex}")
    return change(after, dead=after.intelligence == 0)


# Exposure, poisons and drugs


@rule
def be_exposed(c: Character, ctx: Context) -> Character:
    ctx.say(lambda: f"exposed: {c.book.hazards.exposure} a day, and no natural healing")
    return day_of_exposure.keep_running(c, c.time.day)


@countdown("exposure", "exposure does its damage")
def day_of_exposure(c: Character, ctx: Context) -> Character:
    ctx.then(roll_damage(total(c.book.hazards.exposure), ACTOR, past_armor, ("exposure",)))
    return day_of_exposure.start(c, c.time.day)


@rule
def be_poisoned(c: Character, ctx: Context, intensity: str, luck: int) -> Character:
    if not _resists(c, ctx, intensity, luck):
        dice = total(c.book.toxins[intensity].damage)
        ctx.then(roll_damage(dice, ACTOR, past_armor, ("poison",)))
    return c


@rule
def be_drugged(
    c: Character, ctx: Context, intensity: str, note: str | None, luck: int
) -> Character:
    if _resists(c, ctx, intensity, luck):
        return c
    effect = note or c.book.toxins[intensity].drug
    ctx.say(lambda: effect)
    return change(c, drugs=c.drugs | {effect})


def _resists(c: Character, ctx: Context, intensity: str, luck: int) -> bool:
    bonus = c.will + c.resist + c.action_penalty + luck
    return check(ctx, "resist", bonus, c.book.toxins[intensity].dv)


CLEARABLE = ("fire", "radiation", "shock", "drown", "vacuum", "expose", "drug", "fall", "call")


@rule
def clear_hazard(c: Character, ctx: Context, hazard: str) -> Character:
    match hazard:
        case "fire" if c.fire:
            after = change(c, fire=0)
        case "radiation" if c.radiation:
            after = change(c, radiation=None)
        case "shock" if c.shock:
            after = change(c, shock=None)
        case "drown" | "vacuum" if c.airless == hazard:
            after = breath_runs_out.stop(change(c, airless=None, gasping=False, drained=0))
        case "expose" if day_of_exposure.running(c):
            after = day_of_exposure.stop(c)
        case "drug" if c.drugs:
            after = change(c, drugs=frozenset())
        case "fall" if any(timer.name == land.name for timer in c.timers):
            after = change(c, timers=tuple(t for t in c.timers if t.name != land.name))
        case "call" if trauma_team_arrives.running(c):
            after = trauma_team_arrives.stop(c)
        case _:
            raise Illegal(f"has no `{hazard}` to clear")
    ctx.say(lambda: f"{hazard} cleared")
    return after
