"""The GM's own entries: listing, writing, changing and removing them."""

import json
import zlib
from collections.abc import Iterator
from operator import methodcaller
from typing import Any

from django.http import HttpResponse

from resleeve.core.errors import Refused
from resleeve.core.messages import Message, msg
from resleeve.formats.catalogue import Catalogue, build_entry, kind_label
from resleeve.library.exporting import FORMATS
from resleeve.library.installed import HOMEBREW
from resleeve.rules.common.character import free_id
from resleeve.server.errors import Conflict, not_found
from resleeve.server.pages.catalogue.editors import EDITORS
from resleeve.server.pages.catalogue.listing import CatalogueItem, asked_kind, base_url
from resleeve.server.pages.form_dialog import ask
from resleeve.server.pages.forms import controls as c
from resleeve.server.pages.page_request import PageRequest, view
from resleeve.server.services import catalogues
from resleeve.server.services.access import CampaignAccess, require_gm
from resleeve.server.services.journal import writing

MOST_ENTRIES = 5_000
_PREFIX = f"{HOMEBREW}:"
_SHOWN_OF_A_KIND = 100
_ALWAYS_ASKED = (
    c.Control(name="german_name", label=msg("catalogue.field.german_name"), advanced=True),
    c.Prose(name="german_rules", label=msg("catalogue.field.german_rules"), advanced=True),
    c.Switch(name="secret", label=msg("catalogue.field.secret")),
)


def gm_access(request: PageRequest, campaign_id: str) -> CampaignAccess:
    access = request.access(campaign_id)
    require_gm(access)
    return access


def own_entries(access: CampaignAccess) -> Iterator[tuple[str, Any, bool]]:
    """Each with its kind, and whether only the GM sees it."""
    for secret in (False, True):
        yield from ((kind, entry, secret) for kind, entry in catalogues.homebrew(access, shared=not secret))


def keep(access: CampaignAccess, entries: Catalogue, *, secret: bool, told: Message) -> None:
    """All of them or none. An entry takes the place of one with its id, secret or not."""
    ids = {(kind, entry.id) for kind, entry in entries}
    with writing(access):
        old = {(kind, entry.id): hidden for kind, entry, hidden in own_entries(access)}
        if len(ids | old.keys()) > MOST_ENTRIES:
            raise Refused(msg("catalogue.too_many", limit=MOST_ENTRIES))
        if any(old.get(key, secret) != secret for key in ids):
            others = catalogues.homebrew(access, shared=secret)
            left = Catalogue.gather(pair for pair in others if (pair[0], pair[1].id) not in ids)
            catalogues.change_homebrew(access, lambda _: left, shared=secret)
        catalogues.change_homebrew(access, lambda mine: mine.updated(entries), shared=not secret, told=told)


@view("GET")
def page(request: PageRequest, campaign_id: str) -> HttpResponse:
    access = gm_access(request, campaign_id)
    groups: dict[str, list[tuple[Any, bool]]] = {}
    for kind, entry, secret in own_entries(access):
        groups.setdefault(kind, []).append((entry, secret))
    sections = [
        (
            kind,
            kind_label(kind),
            len(group),
            [_listed(access, kind, *one) for one in group[-_SHOWN_OF_A_KIND:]],
        )
        for kind, group in groups.items()
    ]
    return request.page(
        "catalogue/homebrew.html",
        access,
        live="campaign",
        base=base_url(access),
        sections=sections,
        kinds=[kind for kind in catalogues.kinds_for(access) if kind in EDITORS],
        formats=FORMATS,
    )


def _listed(access: CampaignAccess, kind: str, entry: Any, secret: bool) -> tuple[CatalogueItem, bool]:
    return CatalogueItem(kind, entry.replace(id=_PREFIX + entry.id), access.campaign.ruleset), secret


def _own(access: CampaignAccess, kind: str, id: str) -> tuple[Any, bool]:
    for its_kind, entry, secret in own_entries(access):
        if (its_kind, _PREFIX + entry.id) == (kind, id):
            return entry, secret
    raise not_found()


def _revision(entry: Any, secret: bool) -> int:
    return zlib.crc32(json.dumps([entry.to_data(), secret]).encode())


@view("GET", "POST")
def edit(request: PageRequest, campaign_id: str) -> HttpResponse:
    """A new entry, one's own (`id`), or a copy of any other (`id` and `copy`)."""
    access, query = gm_access(request, campaign_id), request.http.GET
    if (kind := asked_kind(request, access)) not in EDITORS:
        raise not_found()
    available, id = catalogues.catalogue_set(access), str(query.get("id", ""))
    editor = EDITORS[kind](kind, access.campaign.ruleset, available.categories(kind))
    changing = bool(id) and "copy" not in query
    if changing:
        start, secret = _own(access, kind, id)
    else:  # The log would tell the players of a foe that is not secret.
        start, secret = available.get(kind, id) if id else None, kind == "foes"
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
        entry = build_entry(kind, data)
        with writing(access):
            if changing and request.number("revision") != _revision(*_own(access, kind, id)):
                raise Conflict(msg("server.conflict_whole", name=entry.label))
            entry = entry.replace(id=id.removeprefix(_PREFIX) if changing else _new_id(access, kind, entry))
            told = msg("catalogue.saved", name=entry.label)
            keep(access, Catalogue.gather([(kind, entry)]), secret=hidden, told=told)
        return request.finished(toast=told)

    shown = {"german_name": german.get("name"), "german_rules": german.get("rules"), "secret": secret}
    return ask(
        request,
        start.label if start and changing else msg(f"catalogue.new.{kind}"),
        [*editor.controls(), *_ALWAYS_ASKED],
        save,
        values={**editor.values(old), **shown},
        revision=_revision(start, secret) if changing else None,
    )


def _new_id(access: CampaignAccess, kind: str, entry: Any) -> str:
    """The same form sent twice makes one entry."""
    others = [other for its_kind, other, _ in own_entries(access) if its_kind == kind]
    twin = next((other for other in others if other == entry.replace(id=other.id)), None)
    return str(twin.id) if twin else free_id(entry.id, (other.id for other in others))


@view("POST")
def remove(request: PageRequest, campaign_id: str) -> HttpResponse:
    """One entry, or without `id` all of a kind."""
    access = gm_access(request, campaign_id)
    kind, id = asked_kind(request, access), request.text("id")
    told = msg("catalogue.removed", name=_own(access, kind, id)[0].label if id else kind_label(kind))
    with writing(access):
        for secret in (False, True):
            listed = catalogues.homebrew(access, shared=not secret).of(kind)
            if gone := [entry.id for entry in listed if id in ("", _PREFIX + entry.id)]:
                catalogues.change_homebrew(
                    access, methodcaller("without", kind, *gone), shared=not secret, told=told
                )
    return request.finished(toast=told)
