from woundbook.dice import total
from woundbook.engine import (
    DISTANCE,
    TARGETS,
    Param,
    Scene,
    Who,
    choice,
    command,
    deal_damage,
    flag,
    number,
)
from woundbook.games.red import hazards
from woundbook.games.red.book import Book
from woundbook.games.red.checks import LUCK
from woundbook.games.red.damage import catch_fire

Targets = tuple[Who, ...]
INTENSITY = choice("intensity", "how bad", ["mild", "strong", "deadly"], {"weak": "mild"}).needed
LEVELS = {"weak": "low", "mild": "low", "strong": "high", "deadly": "extreme"}
BREATH = number("breath", "rounds of breath left; by default, BODY minutes")
NOUNS = {"drowning": "drown", "exposure": "expose", "drugs": "drug", "electricity": "shock"}


@command("fire", TARGETS, INTENSITY, examples=["fire Rex strong"], group="Hazards")
def fire(scene: Scene, targets: Targets, intensity: str) -> None:
    """Burn at the end of each turn. The worse of two fires counts."""
    scene.do(targets, catch_fire(intensity))


@command("extinguish", TARGETS, examples=["extinguish Rex"], group="Hazards", for_players=True)
def extinguish(scene: Scene, targets: Targets) -> None:
    """Put out a fire: an Action, with no check."""
    scene.do(targets, hazards.put_out())


@command(
    "radiation",
    TARGETS,
    choice("level", "how bad", ["low", "high", "extreme"], LEVELS).needed,
    examples=["radiation Rex high"],
    group="Hazards",
)
def radiation(scene: Scene, targets: Targets, level: str) -> None:
    """Like a fire that cannot be put out. A low level is only a note for the GM."""
    scene.do(targets, hazards.be_irradiated(level))


@command("shock", TARGETS, examples=["shock Rex"], group="Hazards")
def shock(scene: Scene, targets: Targets) -> None:
    """Damage against body armor now, and at the end of each turn from the next, until cleared."""
    book = scene.rules.book
    assert isinstance(book, Book)
    deal_damage(scene, targets, total(book.hazards.shock), None, hazards.touch_live_wire)


@command(
    "fall",
    TARGETS,
    DISTANCE,
    flag("ledge", "one check to catch hold"),
    flag("grapple", "they catch hold with no check"),
    LUCK,
    examples=["fall Rex 25m", "fall Rex 60m ledge"],
    group="Hazards",
)
def fall(
    scene: Scene, targets: Targets, distance: int, ledge: bool, grapple: bool, luck: int
) -> None:
    """A fall. Rolls: the ledge, damage, then Athletics to land without a Broken Leg."""
    scene.do(targets, hazards.start_falling(distance, ledge, grapple, luck))


@command("drown", TARGETS, BREATH, examples=["drown Rex", "drown Rex breath=2"], group="Hazards")
def drown(scene: Scene, targets: Targets, breath: int | None) -> None:
    """Once their breath is gone, BODY damage at the start of each turn."""
    scene.do(targets, hazards.lose_air("drown", breath))


@command("vacuum", TARGETS, BREATH, examples=["vacuum Rex breath=0"], group="Hazards")
def vacuum(scene: Scene, targets: Targets, breath: int | None) -> None:
    """As drowning, and INT, REF and DEX drain away. INT 0 is death."""
    scene.do(targets, hazards.lose_air("vacuum", breath))


@command("expose", TARGETS, examples=["expose Rex"], group="Hazards")
def expose(scene: Scene, targets: Targets) -> None:
    """Without the right gear: damage every 24 hours, and no natural healing."""
    scene.do(targets, hazards.be_exposed())


@command("poison", TARGETS, INTENSITY, LUCK, examples=["poison Rex deadly"], group="Hazards")
def poison(scene: Scene, targets: Targets, intensity: str, luck: int) -> None:
    """Rolls: WILL + Resist, and on a failure the damage."""
    scene.do(targets, hazards.be_poisoned(intensity, luck))


@command(
    "drug",
    TARGETS,
    INTENSITY,
    Param("note", "text", "what it does", lambda text: text[:200]),
    LUCK,
    examples=["drug Rex mild", "drug Rex deadly sees ghosts"],
    group="Hazards",
)
def drug(scene: Scene, targets: Targets, intensity: str, note: str | None, luck: int) -> None:
    """WILL + Resist, or the drug takes hold until it is cleared."""
    scene.do(targets, hazards.be_drugged(intensity, note, luck))


@command(
    "clear",
    TARGETS,
    choice("hazard", "the word that began it", hazards.CLEARABLE, NOUNS).needed,
    examples=["clear Rex drown"],
    group="Hazards",
)
def clear(scene: Scene, targets: Targets, hazard: str) -> None:
    """End a hazard, or call off Trauma Team."""
    scene.do(targets, hazards.clear_hazard(hazard))


COMMANDS = (fire, extinguish, radiation, shock, fall, drown, vacuum, expose, poison, drug, clear)
