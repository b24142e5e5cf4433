"""Finding and making campaigns."""

from fastapi import APIRouter, Response
from msgspec import Struct
from pydantic import BaseModel, Field

from woundbook import shelf
from woundbook.engine import Who
from woundbook.errors import Invalid
from woundbook.table.language import sentences
from woundbook.table.scripts import Script
from woundbook.web.api.replying import as_json, gives
from woundbook.web.rooms import Room, Summary
from woundbook.web.visits import AnyVisitor, TheGM, Visitor, home_visit, url_of

router = APIRouter(prefix="/api", tags=["Campaigns"])


class Holder(Struct, frozen=True):
    """`who` is a character's id, 0 for the GM or -2 for the shared screen."""

    who: Who
    campaign: str | None
    """The one that the key opens. The GM's opens them all."""


class NewCampaign(BaseModel, extra="forbid"):
    name: str = Field(examples=["Night City"])
    line: str = Field("", description="Its `rules` line", examples=["rules red +handbook"])
    demo: str = Field("", description="In place of a line, the game whose demo fight to set up")


class Made(Struct, frozen=True):
    name: str
    url: str
    """The GM's screen."""


@router.get("/me", **gives(Holder))
def who_am_i(visitor: AnyVisitor) -> Response:
    """Whose key this is."""
    return as_json(Holder(visitor.viewer, None if visitor.is_gm else home_visit(visitor).room.name))


@router.get("/campaigns", **gives(list[Summary]))
def list_campaigns(gm: TheGM) -> Response:
    """The last one played comes first."""
    return as_json(gm.site.rooms.summaries())


@router.post("/campaigns", **gives(Made, 201))
def create_campaign(new: NewCampaign, gm: TheGM) -> Response:
    """Start a campaign in the data folder, from a `rules` line or with a demo fight."""
    if bool(new.demo) == bool(sentences(new.line)):
        raise Invalid("a campaign starts with either a line, such as `rules red`, or a demo")
    script = Script(shelf.game(new.demo).demo if new.demo else new.line, new.name)
    return made(gm, gm.site.rooms.create(new.name, script))


def made(gm: Visitor, room: Room) -> Response:
    # A deleted campaign of the same name may have left keys behind.
    gm.site.keys.revoke(lambda grant: grant.campaign == str(room.path))
    return as_json(Made(room.name, url_of(room.name)), 201)
