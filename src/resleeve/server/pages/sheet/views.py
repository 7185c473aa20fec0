"""A character's page, and the dialogs that explain its parts."""

from django.http import HttpResponse

from resleeve.core.messages import msg
from resleeve.rules.implants.body import counted_in, region_label
from resleeve.rules.implants.game_interface import Augmented
from resleeve.rules.implants.surgery import BuyImplant
from resleeve.server.errors import not_found
from resleeve.server.pages import log
from resleeve.server.pages.actions.action_form import ActionForm
from resleeve.server.pages.actions.picker import picker
from resleeve.server.pages.approvals import requests_region
from resleeve.server.pages.page_request import PageRequest, view
from resleeve.server.pages.sheet.layout import layout_of
from resleeve.server.pages.sheet.regions import TABS, regions
from resleeve.server.pages.templating import preset
from resleeve.server.pages.viewer import Viewer
from resleeve.server.services import characters


@view("GET")
def page(request: PageRequest, character_id: str) -> HttpResponse:
    access, record = characters.find(request.visitor, character_id)
    return request.page(
        "sheet/page.html",
        access,
        live=f"sheet.{record.id}",
        record=record,
        tabs=TABS,
        regions=regions(record, Viewer.of(access, record), request.language, access.campaign.seq),
        requests=requests_region(access, [record], request.language),
        characters=characters.cards(access),
        log=log.listing(access, request.language),
    )


@view("GET")
def breakdown(request: PageRequest, character_id: str) -> HttpResponse:
    access, record = characters.find(request.visitor, character_id)
    key = request.text("key")
    if key not in record.sheet.values:
        raise not_found()
    return request.fragment(
        "sheet/breakdown.html",
        record=record,
        viewer=Viewer.of(access, record),
        figure=record.sheet.values[key],
        why=key,
        buttons=layout_of(record).buttons_for(key),
    )


@view("GET")
def row(request: PageRequest, character_id: str) -> HttpResponse:
    """All the buttons of one row, which the address names by its last button."""
    access, record = characters.find(request.visitor, character_id)
    for found in layout_of(record).rows:
        if found.buttons and preset(found.buttons[-1].action) == request.text("a"):
            return request.fragment(
                "sheet/row.html", record=record, viewer=Viewer.of(access, record), row=found
            )
    raise not_found()


@view("GET")
def body_region(request: PageRequest, character_id: str, region: str) -> HttpResponse:
    """What sits in one region of the body, and what would fit there."""
    access, record = characters.find(request.visitor, character_id)
    character, viewer = record.character, Viewer.of(access, record)
    section = next((one for one in layout_of(record).sections if one.key == "implants"), None)
    if not section or not isinstance(character, Augmented):
        raise not_found()
    body = character.body()
    load = next((load for name, load in body.regions.items() if name == region), None)
    if load is None:
        raise not_found()
    rows = [
        row
        for row, implant in zip(section.rows, body.implants, strict=True)
        if any(region in counted_in(one, body.options.limbs) for one in (*implant.slots, *implant.adds_slots))
    ]
    title = msg("sheet.region", region=region_label(region), used=load.used.total, most=load.capacity.total)
    shown = {"title": title, "viewer": viewer, "installed": section._replace(rows=rows)}
    if not viewer.controls:
        return request.fragment("sheet/body_region.html", **shown)
    action_form = ActionForm(access, {"do": BuyImplant.do}, character)
    return picker(request, action_form, f"{viewer.url}/do", region=region, **shown)
