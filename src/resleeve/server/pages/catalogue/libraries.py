"""The page of the server's libraries, and the dialogs that install and remove one."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from django.http import HttpResponse

from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import Message, msg, verbatim
from resleeve.core.validation import unknown
from resleeve.formats.catalogue import KINDS_OF
from resleeve.library.facts import counted
from resleeve.library.index import Library
from resleeve.library.sources import SOURCES, Source
from resleeve.server.errors import status_of
from resleeve.server.pages.catalogue.listing import base_url
from resleeve.server.pages.page_request import REFETCH, PageRequest, view, with_status
from resleeve.server.services import catalogues, jobs, libraries
from resleeve.server.services.access import CampaignAccess


@dataclass(frozen=True)
class LibraryItem:
    """A library that is installed, or could be."""

    name: str
    source: Source | None
    about: dict[str, Any] | None = None
    report: tuple[Message, ...] = ()
    problem: Message | None = None

    @staticmethod
    def of(library: Library) -> "LibraryItem":
        source = SOURCES.get(library.name)
        try:
            return LibraryItem(library.name, source, library.about, tuple(library.report))
        except InputError as error:
            return LibraryItem(library.name, source, problem=error.message)

    @property
    def title(self) -> Message:
        return self.source.title if self.source else verbatim(self.name)

    @property
    def counts(self) -> list[Message]:
        return counted(self.about["counts"]) if self.about else []


@view("GET")
def page(request: PageRequest, campaign_id: str) -> HttpResponse:
    access = request.access(campaign_id)
    ruleset = access.campaign.ruleset
    shown = {name: LibraryItem(name, source) for name, source in SOURCES.items() if source.ruleset == ruleset}
    for one in map(LibraryItem.of, libraries.installed(access)):
        if not one.about or one.about["counts"].keys() & set(KINDS_OF[ruleset]):
            shown[one.name] = one
    return request.page(
        "catalogue/libraries.html",
        access,
        live="campaign",
        base=base_url(access),
        libraries=list(shown.values()),
        owner=request.visitor.owner,
    )


def _source(request: PageRequest) -> Source:
    if (name := request.text("name")) not in SOURCES:
        raise InputError(unknown(name, SOURCES))
    return SOURCES[name]


def _progress(
    request: PageRequest, access: CampaignAccess, source: Source, id: str, template: str
) -> HttpResponse:
    job = jobs.find(request.visitor, id)
    url = f"{base_url(access)}/libraries/job?name={source.name}&id={job.id}"
    changes = (REFETCH,) if job.state == "done" else ()
    return request.fragment(template, *changes, base=base_url(access), source=source, job=job, url=url)


@view("POST")
def install(request: PageRequest, campaign_id: str) -> HttpResponse:
    access, source = libraries.installer(request.visitor, campaign_id), _source(request)
    id = libraries.install(request.visitor, source.name)
    return _progress(request, access, source, id, "catalogue/installing.html")


@view("GET", "POST")
def upload(request: PageRequest, campaign_id: str) -> HttpResponse:
    """For a server without the internet: the same archive, fetched elsewhere."""
    access, source = libraries.installer(request.visitor, campaign_id), _source(request)
    dialog = partial(request.fragment, "catalogue/library_upload.html", source=source)
    if not request.posted:
        return dialog(problem=None)
    try:
        id = libraries.install(request.visitor, source.name, request.file().chunks())
    except (InputError, Refused) as error:
        return with_status(dialog(problem=error.message), status_of(error))
    return _progress(request, access, source, id, "catalogue/installing.html")


@view("GET", "POST")
def job(request: PageRequest, campaign_id: str) -> HttpResponse:
    """How an installation is going. A POST cancels it."""
    access, source = libraries.installer(request.visitor, campaign_id), _source(request)
    if request.posted:
        jobs.cancel(request.visitor, request.text("id"))
        return request.close_dialog()
    return _progress(request, access, source, request.text("id"), "catalogue/progress.html")


@view("POST")
def remove(request: PageRequest, campaign_id: str) -> HttpResponse:
    libraries.installer(request.visitor, campaign_id)
    catalogues.remove_library(request.visitor, request.text("name"))
    return request.close_dialog(toast=msg("library.removed", name=request.text("name")))
