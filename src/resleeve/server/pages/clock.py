"""The campaign's clock: its live region, and the GM's dialogs for it."""

from typing import Any

from django.http import HttpResponse
from markupsafe import Markup

from resleeve.core.errors import InputError
from resleeve.core.messages import msg
from resleeve.core.model import Count, Model
from resleeve.core.validation import validate
from resleeve.rules.common.durations import DAY, HOUR, MINUTE, duration
from resleeve.server.pages import log
from resleeve.server.pages.form_dialog import form_dialog
from resleeve.server.pages.forms import FormContext, controls_for
from resleeve.server.pages.forms.controls import Checkbox, DateInput, TimeInput
from resleeve.server.pages.page_request import PageRequest, view
from resleeve.server.pages.templating import render_macro
from resleeve.server.services import clock
from resleeve.server.services.access import CampaignAccess
from resleeve.server.services.batches import JournalBatch
from resleeve.server.services.campaigns import editable


class _Amount(Model):
    area = "clock"

    days: Count = 0
    hours: Count = 0
    minutes: Count = 0


def clock_region(access: CampaignAccess, language: str) -> Markup:
    """The date for everyone, with the GM's buttons."""
    return render_macro("macros/clock.html", "region", language, access.campaign, access.gm)


def _done(request: PageRequest, batch: JournalBatch) -> HttpResponse:
    entries = batch.readable()
    return request.close_dialog(toast=log.toast(entries[0]) if entries else msg("page.already_done"))


@view("POST")
def skip(request: PageRequest, campaign_id: str, minutes: int) -> HttpResponse:
    passing = {"minutes": minutes, "overrule": False}
    return _done(request, clock.pass_time(request.access(campaign_id), passing, key=request.key))


@view("GET", "POST")
def pass_time(request: PageRequest, campaign_id: str) -> HttpResponse:
    access = request.access(campaign_id)
    controls = controls_for(_Amount, FormContext())
    if editable(access).state.encounter:
        controls.append(Checkbox(name="overrule", label=msg("clock.despite_fight")))

    def move(answers: dict[str, Any]) -> HttpResponse:
        overrule = answers.pop("overrule", False)
        amount = validate(_Amount, answers)
        if not (minutes := (amount.days * DAY + amount.hours * HOUR) // MINUTE + amount.minutes):
            raise InputError(msg("clock.no_amount")).inside("minutes")
        passing = {"minutes": minutes, "overrule": overrule}
        return _done(request, clock.pass_time(access, passing, key=request.key))

    title = msg("clock.pass")
    return form_dialog(request, title, controls, move, submit=title, intro=msg("clock.pass_explained"))


@view("GET", "POST")
def set_start(request: PageRequest, campaign_id: str) -> HttpResponse:
    access = request.access(campaign_id)
    now = editable(access).state.clock
    date, _, time = now.to_data().get("start", "T08:00").partition("T")

    def save(answers: dict[str, Any]) -> HttpResponse:
        start = "T".join(answers[name] for name in ("start", "time") if name in answers)
        return _done(request, clock.set_start(access, {"start": start}, key=request.key))

    controls = [
        DateInput(name="start", label=msg("clock.field.date"), required=True),
        TimeInput(name="time", label=msg("clock.field.time")),
    ]
    intro = msg("clock.start_explained", time=duration(now.seconds)) if now.seconds else None
    values = {"start": date, "time": time}
    return form_dialog(request, msg("clock.start"), controls, save, values=values, intro=intro)
