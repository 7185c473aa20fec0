"""One character's action: the form, its preview and its result."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.http import HttpResponse

from resleeve.advice.action_odds import PRACTITIONERS
from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import msg
from resleeve.outline.parts import ActionButton, button
from resleeve.server.errors import Conflict, status_of
from resleeve.server.pages import log
from resleeve.server.pages.actions.action_form import ActionForm
from resleeve.server.pages.actions.picker import picker
from resleeve.server.pages.actions.preview import Preview, preview
from resleeve.server.pages.forms import Form
from resleeve.server.pages.forms.controls import One
from resleeve.server.pages.page_request import REFETCH, PageRequest, failing, view
from resleeve.server.pages.sheet.layout import Layout, layout_of
from resleeve.server.pages.sheet.regions import sheet_update
from resleeve.server.pages.viewer_permissions import ViewerPermissions
from resleeve.server.services import characters, play, undo
from resleeve.server.services.access import CampaignAccess, may_undo, require_control, require_gm
from resleeve.server.services.approvals import Requested
from resleeve.server.services.records import Entry, Record


def _errand(visit: PageRequest, character_id: str) -> tuple[ActionForm, Record]:
    seat, record = characters.find(visit.visitor, character_id)
    require_control(seat, record)
    errand = ActionForm.of(visit, seat, record.character)
    if errand.kind.gm_only:
        require_gm(seat)
    return errand, record


def _action(errand: ActionForm, form: Form, data: Mapping[str, Any]) -> dict[str, Any]:
    """On the pages, even the GM keeps to the rules until they tick the box."""
    return {**data, **({"overrule": bool(form.text("overrule"))} if errand.seat.gm else {})}


def _previewed(errand: ActionForm, record: Record, form: Form) -> Preview:
    with suppress(InputError):
        return preview(errand.seat, record, _action(errand, form, {**form.data(), **errand.settled}))
    return Preview()


def _with_first_choices(form: Form) -> Form:
    """A list that must be picked from shows its first choice, so the first preview is of that one."""
    lists = (one for one in form.controls if isinstance(one, One) and one.required and not one.nullable)
    return replace(
        form, texts={**{one.name: [one.choices[0].value] for one in lists if one.choices}, **form.texts}
    )


def _with_best_hands(errand: ActionForm, record: Record, form: Form) -> Form:
    """A form that asks for a surgeon or a healer starts with the best that the party has."""
    for name in PRACTITIONERS:
        if any(control.name == name for control in form.controls) and name not in errand.given:
            anyone = replace(form, texts={**form.texts, f"{name}:figure": ["10"]})
            if (found := _previewed(errand, record, anyone).surgeons) and found[0].chance:
                return replace(form, texts={**form.texts, name: [found[0].reference]})
    return form


@view("GET", "POST")
def act(visit: PageRequest, character_id: str) -> HttpResponse:
    errand, record = _errand(visit, character_id)
    if errand.to_pick:
        return picker(visit, errand, visit.request.path)
    current = Form.showing(errand.controls, errand.suggested, visit.language)
    if not visit.posted:
        form = _with_best_hands(errand, record, _with_first_choices(current))
        return _dialog(visit, errand, record, form, record.revision, [])
    # A button that acts at one tap sends no form, and means just what its address says.
    filled_in = "revision" in visit.request.POST
    form = Form.received(errand.controls, visit.request.POST, visit.language) if filled_in else current
    before = layout_of(record)
    try:
        played = play.act(
            errand.seat,
            record,
            _action(errand, form, {**form.data(), **errand.settled} if filled_in else errand.given),
            key=visit.key,
            secret=bool(visit.text("secret")),
            base_revision=visit.number("revision"),
        )
    except Requested as requested:
        return visit.finished(toast=requested.message)
    except (InputError, Refused) as error:
        form.blame(error)
        clash = isinstance(error, Conflict)
        revision = record.revision if clash or not filled_in else visit.number("revision")
        response = _dialog(visit, errand, record, form, revision, form.differing(current) if clash else [])
        return failing(response, status_of(error))
    return _result(visit, errand, before, played)


def _dialog(
    visit: PageRequest,
    errand: ActionForm,
    record: Record,
    form: Form,
    revision: int | None,
    theirs: list[Any],
) -> HttpResponse:
    shown = _previewed(errand, record, form)
    if shown.refusal in form.refusals:
        shown.refusal = None
    return visit.part(
        "acting/form.html",
        errand=errand,
        record=record,
        hand=ViewerPermissions.of(errand.seat, record),
        form=form,
        preview=shown,
        figure=record.sheet.values.get(visit.text("why")),
        pressed=errand.pressed_in(layout_of(record).pending),
        offers=_beside(record, visit.text("why")),
        secret=bool(visit.text("secret")),
        revision=revision,
        theirs=theirs,
    )


def _beside(record: Record, key: str) -> list[ActionButton]:
    """What else can be done with the figure that is about to be rolled."""
    if key not in record.sheet.values:
        return []
    return [*layout_of(record).offers_for(key), button("override", key=key)]


def _changes(visit: PageRequest, seat: CampaignAccess, record: Record, entry: Entry) -> str:
    """The sheet comes with the reply, so that whoever tapped never waits for the stream."""
    hand = ViewerPermissions.of(seat, record)
    if visit.showing != hand.url or entry.seq <= seat.campaign.seq:
        return REFETCH
    return sheet_update(record, hand, visit.language, entry.seq) if entry.cast[0].changed else ""


def _result(visit: PageRequest, errand: ActionForm, before: Layout, played: play.Played) -> HttpResponse:
    seat, entry, record = errand.seat, played.entry, played.record
    changes = (_changes(visit, seat, record, entry), log.entry_html(entry, seat, visit.language))
    layout = layout_of(record)
    pending = layout.pending if entry.cast[0].changed or getattr(record.character, "last_roll", None) else ()
    quiet = not any(event.faces or event.why for event in entry.events) and len(entry.events) < 3
    if quiet and len(pending) <= len(before.pending):
        told = [msg("page.already_done")] if played.replayed else []
        told += [event.message for event in entry.events]
        return visit.finished(*changes, toast=msg("page.told", events=told) if told else None)
    return visit.part(
        "acting/result.html",
        *changes,
        title=errand.title,
        record=record,
        hand=ViewerPermissions.of(seat, record),
        entry=entry,
        replayed=played.replayed,
        pending=pending,
        again=[section for section in layout.sections if section.key == "last_roll"],
        undo=f"/campaigns/{seat.campaign.id}/undo/{entry.seq}" if may_undo(seat, entry) else "",
    )


@view("POST")
def previewed(visit: PageRequest, character_id: str) -> HttpResponse:
    errand, record = _errand(visit, character_id)
    form = Form.received(errand.controls, visit.request.POST, visit.language)
    return visit.part(
        "acting/previewed.html", errand=errand, form=form, preview=_previewed(errand, record, form)
    )


@view("POST")
def undo_last(visit: PageRequest, character_id: str) -> HttpResponse:
    seat, _ = characters.find(visit.visitor, character_id)
    undone = undo.undo_last(seat, character_id, key=visit.key)
    return visit.finished(toast=msg("page.already_done" if undone.replayed else "page.undone"))
