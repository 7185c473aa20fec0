"""The dialogs in which the GM prepares encounters, and starts them later."""

from django.http import HttpResponse

from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import Message
from resleeve.core.validation import validate
from resleeve.server.errors import status_of
from resleeve.server.pages.foes import adding
from resleeve.server.pages.foes.replies import done, labels, reason, saved_dialog
from resleeve.server.pages.page_request import PageRequest, view, with_status
from resleeve.server.services import new_characters, saved_encounters
from resleeve.server.services.access import CampaignAccess
from resleeve.server.services.saved_encounters import Plan
from resleeve.text import sort_key


def _gm(request: PageRequest, campaign_id: str) -> CampaignAccess:
    return new_characters.creator(request.visitor, campaign_id, npc=True)


def _listing(request: PageRequest, access: CampaignAccess, problem: Message | None = None) -> HttpResponse:
    every = sorted(saved_encounters.every(access), key=lambda one: sort_key(one.plan.name, request.language))
    rows = [(one, list(zip(labels(access, one), one.plan.foes, strict=True))) for one in every]
    base = f"/campaigns/{access.campaign.id}"
    return request.fragment("foes/encounters.html", base=base, rows=rows, problem=problem)


@view("GET", "POST")
def listing(request: PageRequest, campaign_id: str) -> HttpResponse:
    """A POST begins a new one, and goes on to its first foes."""
    access = _gm(request, campaign_id)
    if not request.posted:
        return _listing(request, access)
    try:
        saved = saved_encounters.named(access, request.text("name"))
    except (InputError, Refused) as error:
        return with_status(_listing(request, access, reason(error)), status_of(error))
    return saved_dialog(request, access, saved) if saved.plan.foes else adding.picker(request, access, saved)


@view("GET", "POST")
def edit(request: PageRequest, campaign_id: str, encounter: str) -> HttpResponse:
    """A count of 0 takes those foes out. With `add`, it goes on to more foes once it is saved."""
    access = _gm(request, campaign_id)
    saved = saved_encounters.get(access, encounter)
    if not request.posted:
        return saved_dialog(request, access, saved)
    counts = (request.text(f"count-{index}").strip() for index in range(len(saved.plan.foes)))
    groups = [
        {"foe": group.foe, "count": count or group.count, "hidden": bool(request.text(f"hidden-{index}"))}
        for index, (group, count) in enumerate(zip(saved.plan.foes, counts, strict=True))
        if count != "0"
    ]
    try:
        plan = validate(Plan, {"name": request.text("name"), "foes": groups})
        saved = saved_encounters.save(access, plan, saved.id, base_revision=request.number("revision"))
    except (InputError, Refused) as error:
        return with_status(saved_dialog(request, access, saved, reason(error)), status_of(error))
    return adding.picker(request, access, saved) if request.text("add") else _listing(request, access)


@view("POST")
def start(request: PageRequest, campaign_id: str, encounter: str) -> HttpResponse:
    access = _gm(request, campaign_id)
    made = saved_encounters.start(access, encounter, language=request.language, key=request.key)
    return done(request, access, made, fight=True)


@view("POST")
def delete(request: PageRequest, campaign_id: str, encounter: str) -> HttpResponse:
    access = _gm(request, campaign_id)
    saved_encounters.remove(access, encounter)
    return _listing(request, access)
