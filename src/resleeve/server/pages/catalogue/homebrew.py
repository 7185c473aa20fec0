"""The pages on which the GM lists, writes, changes and removes homebrew."""

from typing import Any

from django.http import HttpResponse

from resleeve.core.messages import msg
from resleeve.formats.catalogue import build_entry, kind_label
from resleeve.library.exporting import FORMATS
from resleeve.library.foes import FOES
from resleeve.server.errors import not_found
from resleeve.server.pages.catalogue.listing import CatalogueItem, asked_kind, base_url
from resleeve.server.pages.form_dialog import form_dialog
from resleeve.server.pages.forms import controls as c
from resleeve.server.pages.page_request import PageRequest, view
from resleeve.server.pages.plugin.game_pages import game_pages
from resleeve.server.services import catalogues, homebrew
from resleeve.server.services.homebrew import HomebrewEntry

_SHOWN_OF_A_KIND = 100
_ALWAYS_ASKED = (
    c.Control(name="german_name", label=msg("catalogue.field.german_name"), advanced=True),
    c.TextArea(name="german_rules", label=msg("catalogue.field.german_rules"), advanced=True),
    c.Checkbox(name="secret", label=msg("catalogue.field.secret")),
)


@view("GET")
def page(request: PageRequest, campaign_id: str) -> HttpResponse:
    access = request.access(campaign_id)
    ruleset = access.campaign.ruleset
    groups: dict[str, list[HomebrewEntry]] = {}
    for one in homebrew.entries(access):
        groups.setdefault(one.kind, []).append(one)

    def listed(one: HomebrewEntry) -> tuple[CatalogueItem, bool]:
        return CatalogueItem(one.kind, one.entry.replace(id=one.catalogue_id), ruleset), one.secret

    sections = [
        (kind, kind_label(kind), len(group), list(map(listed, group[-_SHOWN_OF_A_KIND:])))
        for kind, group in groups.items()
    ]
    return request.page(
        "catalogue/homebrew.html",
        access,
        live="campaign",
        base=base_url(access),
        sections=sections,
        kinds=[kind for kind in catalogues.kinds_for(access) if kind in game_pages(ruleset).editors],
        formats=FORMATS,
    )


@view("GET", "POST")
def edit(request: PageRequest, campaign_id: str) -> HttpResponse:
    """A new entry, one's own (`id`), or a copy of any other (`id` and `copy`)."""
    access, query = homebrew.author(request.visitor, campaign_id), request.http.GET
    editors = game_pages(access.campaign.ruleset).editors
    if (kind := asked_kind(request, access)) not in editors:
        raise not_found()
    available, id = catalogues.catalogue_set(access), str(query.get("id", ""))
    editor = editors[kind](kind, available.categories(kind))
    own = homebrew.get(access, kind, id) if id and "copy" not in query else None
    start = own.entry if own else available.get(kind, id) if id else None
    # The log would tell the players of a foe that is not secret.
    secret = own.secret if own else kind == FOES
    old = {key: value for key, value in start.to_data().items() if key != "id"} if start else {}
    german = old.get("translations", {}).get("de", {})

    def save(answers: dict[str, Any]) -> HttpResponse:
        hidden = answers.pop("secret")
        texts = {**german, **{field: answers.pop(f"german_{field}", "") for field in ("name", "rules")}}
        translations = {
            **old.get("translations", {}),
            "de": {key: text for key, text in texts.items() if text},
        }
        data = {**editor.data(answers, old), "translations": {k: v for k, v in translations.items() if v}}
        new = HomebrewEntry(kind, build_entry(kind, data), hidden)
        return request.close_dialog(
            toast=homebrew.save(access, new, id if own else "", request.number("revision"))
        )

    shown = {"german_name": german.get("name"), "german_rules": german.get("rules"), "secret": secret}
    return form_dialog(
        request,
        own.entry.label if own else msg(f"catalogue.new.{kind}"),
        [*editor.controls(), *_ALWAYS_ASKED],
        save,
        values={**editor.values(old), **shown},
        revision=own.revision if own else None,
    )


@view("POST")
def remove(request: PageRequest, campaign_id: str) -> HttpResponse:
    """One entry, or without `id` all of a kind."""
    access = homebrew.author(request.visitor, campaign_id)
    kind, id = asked_kind(request, access), request.text("id")
    told = msg(
        "catalogue.removed", name=homebrew.get(access, kind, id).entry.label if id else kind_label(kind)
    )
    homebrew.remove(access, kind, id, told)
    return request.close_dialog(toast=told)
