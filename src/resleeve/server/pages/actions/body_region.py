"""The dialog for one region of the body: the implants in it, and those that would fit."""

from django.http import HttpResponse

from resleeve.core.messages import msg
from resleeve.rules.implants.body import counted_in, region_label
from resleeve.rules.implants.game_interface import Augmented
from resleeve.rules.implants.surgery import BuyImplant
from resleeve.server.errors import not_found
from resleeve.server.pages.actions.action_form import ActionForm
from resleeve.server.pages.actions.picker import picker
from resleeve.server.pages.page_request import PageRequest, view
from resleeve.server.pages.sheet.layout import layout_of
from resleeve.server.pages.viewer import Viewer
from resleeve.server.services import characters


@view("GET")
def dialog(request: PageRequest, character_id: str, region: str) -> HttpResponse:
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
        return request.fragment("actions/body_region.html", **shown)
    action_form = ActionForm(access, {"do": BuyImplant.do}, character)
    return picker(request, action_form, f"{viewer.url}/do", region=region, **shown)
