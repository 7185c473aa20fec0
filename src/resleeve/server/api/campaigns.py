"""Campaigns, and the documents that belong to them."""

import shutil
from tempfile import TemporaryFile
from typing import Any

from django.http import FileResponse
from django.utils.text import slugify
from pydantic import Field
from typing_extensions import TypedDict

from resleeve.core.model import Model
from resleeve.core.validation import validate
from resleeve.formats.catalogue import Catalogue
from resleeve.server.api.queries import Edit, Listing
from resleeve.server.api.routing import Call, route
from resleeve.server.api.shapes import CampaignData, Done, campaign_data
from resleeve.server.services import campaigns, catalogues, documents
from resleeve.server.services.access import require_gm, require_owner
from resleeve.server.services.authentication import campaign_access
from resleeve.server.transfer.export import export_campaign
from resleeve.server.transfer.importing import import_campaign
from resleeve.server.transfer.layout import SUFFIX


class Campaigns(TypedDict):
    campaigns: list[CampaignData]


class NotesData(TypedDict):
    text: str
    revision: int


class FoundData(TypedDict):
    kind: str
    id: str
    name: str
    source: str


class SearchResults(TypedDict):
    entries: list[FoundData]


class Sharing(Model):
    shared: bool = Field(True, description="If false, the homebrew that only GMs see.")


class Search(Model):
    text: str = Field("", max_length=200)
    kind: str | None = None
    limit: int = Field(50, ge=1, le=500)


@route("GET", "/campaigns", query=Listing)
def list_campaigns(call: Call) -> Campaigns:
    """The campaigns in which you have a seat."""
    accesses = campaigns.accesses_of(call.visitor, deleted=call.query(Listing).deleted)
    return {"campaigns": [campaign_data(access) for access in accesses]}


@route("POST", "/campaigns", body=campaigns.NewCampaign)
def create_campaign(call: Call) -> CampaignData:
    """Start a campaign. For the owner."""
    return campaign_data(campaigns.create(call.visitor, call.body))


@route("GET", "/campaigns/{id}")
def get_campaign(call: Call) -> CampaignData:
    """A campaign's settings, and your role in it."""
    return campaign_data(call.access)


@route("PATCH", "/campaigns/{id}", body=campaigns.CampaignChange, query=Edit)
def change_campaign(call: Call) -> CampaignData:
    """Change the name, some options, or what players see of each other. For GMs."""
    return campaign_data(
        campaigns.change(call.access, call.body, base_revision=call.query(Edit).base_revision)
    )


@route("DELETE", "/campaigns/{id}")
def delete_campaign(call: Call) -> Done:
    """Delete a campaign, so that it can still be restored. For GMs."""
    campaigns.delete(call.access)
    return {}


@route("POST", "/campaigns/{id}/restore")
def restore_campaign(call: Call) -> CampaignData:
    """Bring a deleted campaign back. For GMs."""
    return campaign_data(campaigns.restore(campaign_access(call.visitor, call.path["id"], deleted_too=True)))


@route("GET", "/campaigns/{id}/export", gives="application/zip")
def export(call: Call) -> FileResponse:
    """The whole campaign as one file. For GMs."""
    file = TemporaryFile()  # noqa: SIM115 (the reply closes it)
    export_campaign(call.access, file)
    file.seek(0)
    name = (slugify(call.access.campaign.name) or "campaign") + SUFFIX
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")


@route("POST", "/imports", body="file")
def import_(call: Call) -> CampaignData:
    """Add a campaign from its export. For the owner."""
    require_owner(call.visitor)
    with TemporaryFile() as file:
        shutil.copyfileobj(call.request, file)
        return campaign_data(import_campaign(call.visitor, file))


@route("GET", "/campaigns/{id}/notes")
def get_campaign_notes(call: Call) -> NotesData:
    """The GM's notes on the campaign. For GMs."""
    text, revision = documents.notes(call.access)
    return {"text": text, "revision": revision}


@route("PUT", "/campaigns/{id}/notes", body=documents.Notes, query=Edit)
def write_campaign_notes(call: Call) -> NotesData:
    """Replace the GM's notes on the campaign. For GMs."""
    require_gm(call.access)
    text, base = validate(documents.Notes, call.body).text, call.query(Edit).base_revision
    return {"text": text, "revision": documents.write_notes(call.access, text, base_revision=base)}


@route("GET", "/campaigns/{id}/homebrew", query=Sharing)
def get_homebrew(call: Call) -> dict[str, Any]:
    """The campaign's own catalogue, as in a catalogue file."""
    return catalogues.homebrew(call.access, shared=call.query(Sharing).shared).to_data()


@route("POST", "/campaigns/{id}/homebrew", body="any", query=Sharing)
def add_homebrew(call: Call) -> dict[str, Any]:
    """Add the entries of a catalogue file. One with a known id replaces the old one. For GMs."""
    require_gm(call.access)
    added, shared = Catalogue.from_data(call.body), call.query(Sharing).shared
    return catalogues.change_homebrew(call.access, lambda old: old.updated(added), shared=shared).to_data()


@route("DELETE", "/campaigns/{id}/homebrew/{kind}/{entry}", query=Sharing)
def remove_homebrew(call: Call) -> dict[str, Any]:
    """Take one entry out of the campaign's catalogue. Characters keep their copies. For GMs."""
    access, kind, entry = call.access, call.path["kind"], call.path["entry"]
    shared = call.query(Sharing).shared
    return catalogues.change_homebrew(access, lambda old: old.without(kind, entry), shared=shared).to_data()


@route("GET", "/campaigns/{id}/catalogue", query=Search)
def search_catalogue(call: Call) -> SearchResults:
    """Search the homebrew, the starter data and the installed libraries. Actions take the ids found here."""
    catalogue_set, asked = catalogues.catalogue_set(call.access), call.query(Search)
    ruleset = call.access.campaign.ruleset
    if asked.kind == catalogues.FOES and not call.access.gm:
        return {"entries": []}
    kinds = catalogues.kinds_for(call.access) if asked.kind is None else asked.kind
    found = catalogue_set.search(ruleset, asked.text, kinds, limit=asked.limit, language=call.language)
    return {
        "entries": [
            {"kind": one.kind, "id": one.id, "name": call.plain(one.label), "source": one.source}
            for one in found
        ]
    }
