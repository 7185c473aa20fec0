"""Looking at a character."""

from django.http import HttpResponse

from resleeve.core.messages import msg
from resleeve.rules.eclipse.actions.backups import Restore
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.compare import restore_changes
from resleeve.rules.implants.body import counted_in, region_label
from resleeve.rules.implants.host import Augmented
from resleeve.server.errors import not_found
from resleeve.server.pages import log
from resleeve.server.pages.actions.action_form import ActionForm
from resleeve.server.pages.actions.losses import losses
from resleeve.server.pages.actions.picker import picker
from resleeve.server.pages.approvals import requests_region
from resleeve.server.pages.page_request import PageRequest, view
from resleeve.server.pages.sheet.layout import layout_of
from resleeve.server.pages.sheet.regions import TABS, regions
from resleeve.server.pages.templating import preset
from resleeve.server.pages.viewer_permissions import ViewerPermissions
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
        regions=regions(record, ViewerPermissions.of(access, record), request.language, access.campaign.seq),
        requests=requests_region(access, [record], request.language),
        cards=characters.cards(access),
        log=log.listing(access, request.language),
    )


@view("GET")
def why(request: PageRequest, character_id: str) -> HttpResponse:
    access, record = characters.find(request.visitor, character_id)
    key = request.text("key")
    if key not in record.sheet.values:
        raise not_found()
    return request.part(
        "sheet/why.html",
        record=record,
        viewer=ViewerPermissions.of(access, record),
        figure=record.sheet.values[key],
        why=key,
        buttons=layout_of(record).buttons_for(key),
    )


@view("GET")
def row(request: PageRequest, character_id: str) -> HttpResponse:
    """All that can be done with one row, which is known by its last offer."""
    access, record = characters.find(request.visitor, character_id)
    for found in layout_of(record).rows:
        if found.buttons and preset(found.buttons[-1].action) == request.text("a"):
            return request.part(
                "sheet/row.html", record=record, viewer=ViewerPermissions.of(access, record), row=found
            )
    raise not_found()


@view("GET")
def backup(request: PageRequest, character_id: str) -> HttpResponse:
    """What restoring a backup would lose."""
    _, record = characters.find(request.visitor, character_id)
    character, label = record.character, request.text("label")
    if not isinstance(character, EclipseCharacter) or all(one.label != label for one in character.backups):
        raise not_found()
    changes = [(change.label, change.before, change.after) for change in restore_changes(character, label)]
    return request.part(
        "sheet/backup.html",
        record=record,
        label=label,
        rows=changes,
        losses=losses(character, Restore(label=label)),
    )


@view("GET")
def body_region(request: PageRequest, character_id: str, region: str) -> HttpResponse:
    """What sits in one region of the body, and what would fit there."""
    access, record = characters.find(request.visitor, character_id)
    character, viewer = record.character, ViewerPermissions.of(access, record)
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
        return request.part("sheet/region.html", **shown)
    action_form = ActionForm(access, {"do": "buy_implant"}, character)
    return picker(request, action_form, f"{viewer.url}/do", region=region, **shown)
