"""Foundry VTT's exported actors. The shape of each tells its game system."""

import json
from collections.abc import Callable
from typing import NamedTuple

from woundbook.engine import Rules
from woundbook.errors import Invalid, either
from woundbook.importers import foundry_cp2020, foundry_d35e, foundry_red
from woundbook.importers.actors import Document
from woundbook.importers.arrival import Arrival, Source


class System(NamedTuple):
    title: str
    game: str
    ids: tuple[str, ...]
    """How the system's id, or that of a fork, starts."""
    shape: tuple[str, ...]
    read: Callable[[Document, Rules], Arrival]


SYSTEMS = (
    System(
        "Cyberpunk RED",
        "red",
        ("cyberpunk-red", "cyberpunkred"),
        ("stats.body", "derivedStats.hp"),
        foundry_red.read,
    ),
    System(
        "Cyberpunk 2020", "cp2020", ("cyberpunk2020", "cp2020"), ("stats.bt",), foundry_cp2020.read
    ),
    System("D35E", "d20", ("d35e",), ("abilities.con", "attributes.ac.normal"), foundry_d35e.read),
)


def sources(data: bytes) -> list[Source]:
    """One actor, or a list of them."""
    try:
        found = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise Invalid(f"it is cut off, or is not valid JSON: {error}") from None
    if not found:
        raise Invalid("it has no characters")
    return [_source(Document(actor)) for actor in (found if isinstance(found, list) else [found])]


def _source(actor: Document) -> Source:
    if not actor.system or not actor.type:
        raise Invalid("it is JSON, but neither a Foundry VTT actor nor a Woundbook campaign")
    said = actor.text("_stats.systemId") or actor.text("flags.exportSource.system")
    named = (system for system in SYSTEMS if not said or said.casefold().startswith(system.ids))
    system = next((system for system in named if all(map(actor.system.has, system.shape))), None)
    if system is None:
        what = f"{actor.type[:40]!r}" + (f" of the system {said[:40]!r}" if said else "")
        titles = either(system.title for system in SYSTEMS)
        raise Invalid(f"it is a Foundry VTT {what}, and not a character of {titles}")
    title = f"Foundry VTT, {system.title}"
    return Source(title, system.game, lambda rules: [system.read(actor, rules)])
