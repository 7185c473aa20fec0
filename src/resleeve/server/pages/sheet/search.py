"""The dialog that lists all of a character's rolls and actions. The browser filters it as one types."""

from typing import get_args

from django.http import HttpResponse

from resleeve.outline.parts import ActionButton, Section, button
from resleeve.rules.common.action import Menu
from resleeve.rules.common.character import Character
from resleeve.rules.common.guards import needs_are_met
from resleeve.server.pages.page_request import PageRequest, view
from resleeve.server.pages.plugin.game_pages import game_pages
from resleeve.server.pages.sheet.layout import Layout, layout_of
from resleeve.server.pages.viewer import Viewer
from resleeve.server.services import actors
from resleeve.server.services.records import Campaign


def _rolls(layout: Layout, viewer: Viewer) -> list[Section]:
    """The sections with only their rows that can be rolled."""
    sections = (
        section._replace(rows=[row for row in section.rows if row.roll and viewer.may(row.roll.action["do"])])
        for section in layout.sections
    )
    return [section for section in sections if section.rows]


def _menus(campaign: Campaign, viewer: Viewer, me: Character) -> dict[str, list[ActionButton]]:
    """The actions that have something to act on, by menu. Fights and turns are the encounter's."""
    kinds = [one for one in campaign.game.actions.values() if viewer.may(one.do) and not one.turn_order]
    kinds = [kind for kind in kinds if kind.exists(campaign.options) and needs_are_met(kind, me)]
    kinds.sort(key=lambda kind: kind.menu_order)
    menus = {menu: [button(kind.do) for kind in kinds if kind.menu == menu] for menu in get_args(Menu)}
    return {menu: buttons for menu, buttons in menus.items() if buttons}


@view("GET")
def dialog(request: PageRequest, character_id: str) -> HttpResponse:
    access, record = actors.controlled(request.visitor, character_id)
    viewer, layout = Viewer.of(access, record), layout_of(record)
    return request.fragment(
        "sheet/search.html",
        record=record,
        viewer=viewer,
        rolls=_rolls(layout, viewer),
        switches=layout.switches,
        untrained=game_pages(viewer.ruleset).untrained_rolls(record.sheet) if layout.usual else (),
        menus=_menus(access.campaign, viewer, record.character),
    )
