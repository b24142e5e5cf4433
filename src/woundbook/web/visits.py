"""Who is asking, and for which campaign. Every route starts from one of these dependencies."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPBearer

from woundbook.engine import GM, Who
from woundbook.table.views import ONLOOKER
from woundbook.web.jobs import Jobs
from woundbook.web.keys import Grant, Keys, key_in
from woundbook.web.phones import Phones
from woundbook.web.rooms import Room, Rooms

NO_KEY = "this needs a key: open the link that Woundbook printed, or ask the GM for a new one"
BEARER = HTTPBearer(auto_error=False, description="The `key` of the GM's link, or of a player's.")


@dataclass
class Site:
    """All that one server has."""

    rooms: Rooms
    keys: Keys
    phones: Phones
    jobs: Jobs = field(default_factory=Jobs)
    closing: bool = False


@dataclass(frozen=True)
class Visitor:
    site: Site
    key: str
    grant: Grant

    @property
    def viewer(self) -> Who:
        return self.grant.viewer

    @property
    def is_gm(self) -> bool:
        return self.viewer == GM


@dataclass(frozen=True)
class Visit(Visitor):
    """A visitor in a campaign that their key opens."""

    room: Room

    @property
    def url(self) -> str:
        return url_of(self.room.name)

    @property
    def is_welcome(self) -> bool:
        """A player's key works only while the GM can see it, and so can revoke it."""
        if self.viewer in (GM, ONLOOKER):
            return True
        return any(
            seat.who == self.viewer and seat.pc for seat in self.room.table.state.world.seats
        )


def url_of(campaign: str) -> str:
    return f"/campaigns/{quote(campaign, safe='')}"


def any_visitor(request: Request, _described: Annotated[object, Depends(BEARER)]) -> Visitor:
    site: Site = request.app.state.site
    key = key_in(request)
    grant = site.keys.grant_of(key)
    if grant is None:
        raise HTTPException(401, NO_KEY, {"WWW-Authenticate": "Bearer"})
    request.state.visitor = visitor = Visitor(site, key, grant)
    return visitor


AnyVisitor = Annotated[Visitor, Depends(any_visitor)]


def the_gm(visitor: AnyVisitor) -> Visitor:
    if not visitor.is_gm:
        raise HTTPException(403, "only the GM can do this")
    return visitor


TheGM = Annotated[Visitor, Depends(the_gm)]


def any_visit(campaign: str, visitor: AnyVisitor) -> Visit:
    site, grant = visitor.site, visitor.grant
    elsewhere = HTTPException(403, "this key is for another campaign")
    if not visitor.is_gm and campaign != Path(grant.campaign).stem:
        raise elsewhere
    room = site.rooms.named(campaign)
    if not visitor.is_gm and str(room.path) != grant.campaign:
        raise elsewhere
    visit = Visit(site, visitor.key, grant, room)
    if not visit.is_welcome:
        raise HTTPException(403, "your character has left the party: ask the GM for a new link")
    return visit


def home_visit(guest: Visitor) -> Visit:
    """To the one campaign that a guest's key opens."""
    return any_visit(Path(guest.grant.campaign).stem, guest)


AnyVisit = Annotated[Visit, Depends(any_visit)]


def gm_visit(campaign: str, gm: TheGM) -> Visit:
    return any_visit(campaign, gm)


GMVisit = Annotated[Visit, Depends(gm_visit)]


async def playing_visit(visit: AnyVisit) -> Visit:
    if visit.viewer == ONLOOKER:
        raise HTTPException(403, "the shared screen only watches")
    return visit


PlayingVisit = Annotated[Visit, Depends(playing_visit)]
