"""Whole pages, and the stream that keeps one up to date."""

from typing import Any

import segno
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from markupsafe import Markup

from woundbook import shelf
from woundbook.engine import Rules
from woundbook.journal import folders
from woundbook.table import views
from woundbook.web import screens
from woundbook.web.api.sharing import invitations, reach
from woundbook.web.choosing import choices
from woundbook.web.drawing import page
from woundbook.web.keys import cookie_name
from woundbook.web.moments import look
from woundbook.web.streams import follow
from woundbook.web.suggesting import questions_for
from woundbook.web.visits import AnyVisit, AnyVisitor, GMVisit, Visit, any_visit, home_visit

A_YEAR = 365 * 86_400
TABS = {
    "": "Table",
    "/recovery": "Recovery",
    "/odds": "Odds",
    "/lab": "Lab",
    "/players": "Players",
    "/rules": "Rules",
    "/files": "Files",
}
"""The pages of a campaign, by the end of their address."""

router = APIRouter(include_in_schema=False)


def campaign_page(template: str, visit: Visit, screen: str = "frame", **values: Any) -> Response:
    """A page with a screen's regions in place. Its template extends campaign.html."""
    view, state = look(visit.room.table, visit.viewer)
    regions = screens.SCREENS[screen](view, state, visit.viewer)
    return page(
        template, visit=visit, view=view, screen=screen, regions=regions, tabs=TABS, **values
    )


@router.get("/")
def start(visitor: AnyVisitor, request: Request, campaign: str = "") -> Response:
    """The GM's link leads here. It leaves their key in a cookie, for all the other pages."""
    if not visitor.is_gm:
        return RedirectResponse(f"/play?key={visitor.key}")
    if campaign:
        response = table(any_visit(campaign, visitor))
    else:
        rooms = visitor.site.rooms
        games = [shelf.game(name) for name in shelf.game_names()]
        demos = {folders.unused_name(f"{game.name}-demo"): game for game in games}
        response = page("start.html", campaigns=rooms.summaries(), demos=demos, home=folders.home())
    response.set_cookie(cookie_name(request), visitor.key, A_YEAR, httponly=True, samesite="strict")
    return response


@router.get("/play")
def guest(visitor: AnyVisitor) -> Response:
    """A guest's key stays in the address, so that one browser can hold several."""
    if visitor.is_gm:
        return RedirectResponse("/")
    visit = home_visit(visitor)
    return campaign_page("guest.html", visit, "guest", watching=visit.viewer == views.ONLOOKER)


@router.get("/campaigns/{campaign}")
def table(visit: GMVisit) -> Response:
    if visit.room.table.state.chosen is None:
        return rules(visit)
    return campaign_page("table.html", visit, "table")


@router.get("/campaigns/{campaign}/recovery")
def recovery(visit: GMVisit) -> Response:
    return campaign_page("recovery.html", visit, "recovery")


@router.get("/campaigns/{campaign}/print")
def sheets_to_print(visit: GMVisit) -> Response:
    state = visit.room.table.state
    seats = [seat for seat in state.world.seats if seat.pc] or state.world.seats
    cards = [views.card(state, seat.who, detail=True) for seat in seats]
    return page("print.html", visit=visit, overview=views.overview(state), cards=cards)


@router.get("/campaigns/{campaign}/odds")
def odds(visit: GMVisit, question: str = "") -> Response:
    suggested = questions_for(visit.room.table.state)
    return campaign_page("odds.html", visit, question=question, suggested=suggested)


@router.get("/campaigns/{campaign}/players")
def players(visit: GMVisit) -> Response:
    phones = visit.site.phones
    codes = [(invitation, _qr_code(invitation.link)) for invitation in invitations(visit)]
    own = _qr_code(f"{phones.origin}/?key={visit.key}")
    return campaign_page(
        "players.html", visit, "players", codes=codes, own=own, reach=reach(phones)
    )


@router.get("/campaigns/{campaign}/rules")
def rules(visit: GMVisit) -> Response:
    in_force: Rules | None = visit.room.table.state.chosen
    games = choices(visit.site.rooms.shelf, in_force)
    return campaign_page("rules.html", visit, games=games, path=visit.room.path)


@router.get("/campaigns/{campaign}/screens/{name}")
def follow_screen(name: str, visit: AnyVisit, request: Request, since: int = -1) -> Response:
    """A page that shows revision `since` is sent nothing that it has already."""
    if name not in (screens.SCREENS if visit.is_gm else ["guest"]):
        raise HTTPException(404, "there is no such screen")
    shown: screens.Regions | None = None

    def news() -> tuple[int, object]:
        nonlocal shown
        view, state = look(visit.room.table, visit.viewer)
        regions = screens.SCREENS[name](view, state, visit.viewer)
        if shown is None:
            shown = regions if view.revision == since else {}
        changes, shown = screens.patch(shown, regions), regions
        return view.revision, {"revision": view.revision, "regions": changes}

    return follow(request, visit, "patch", news)


def _qr_code(link: str) -> Markup:
    code = segno.make(link, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))
