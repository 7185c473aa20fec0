"""The server's libraries. Every GM sees them, and the owner installs and removes them."""

import secrets
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.http import HttpResponse

from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import Message, msg, verbatim
from resleeve.core.validation import unknown
from resleeve.formats.catalogue import KINDS_OF
from resleeve.formats.files import explained
from resleeve.library.builder import build_blob
from resleeve.library.facts import counted
from resleeve.library.index import Library
from resleeve.library.sources import SOURCES, Source
from resleeve.server import limits
from resleeve.server.config import config
from resleeve.server.errors import status_of
from resleeve.server.pages.catalogue.homebrew import gm_access
from resleeve.server.pages.catalogue.listing import base_url
from resleeve.server.pages.page_request import REFETCH, PageRequest, failing, view
from resleeve.server.services import catalogues, jobs
from resleeve.server.services.access import CampaignAccess, require_owner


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
    access = gm_access(request, campaign_id)
    ruleset = access.campaign.ruleset
    shown = {name: LibraryItem(name, source) for name, source in SOURCES.items() if source.ruleset == ruleset}
    for one in map(LibraryItem.of, catalogues.libraries()):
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


def _owner_access(request: PageRequest, campaign_id: str) -> CampaignAccess:
    access = request.access(campaign_id)
    require_owner(request.visitor)
    return access


def _source(request: PageRequest) -> Source:
    if (name := request.text("name")) not in SOURCES:
        raise InputError(unknown(name, SOURCES))
    return SOURCES[name]


def _start(
    request: PageRequest, access: CampaignAccess, source: Source, archive: Path | None = None
) -> HttpResponse:
    visitor, name = request.visitor, source.name
    id = jobs.start(
        visitor,
        build_blob,
        name,
        archive,
        then=lambda blob: catalogues.install_library(visitor, name, blob),
    )
    return _progress(request, access, source, id, "catalogue/installing.html")


def _progress(
    request: PageRequest, access: CampaignAccess, source: Source, id: str, template: str
) -> HttpResponse:
    job = jobs.find(request.visitor, id)
    url = f"{base_url(access)}/libraries/job?name={source.name}&id={job.id}"
    changes = (REFETCH,) if job.state == "done" else ()
    return request.part(template, *changes, base=base_url(access), source=source, job=job, url=url)


@view("POST")
def install(request: PageRequest, campaign_id: str) -> HttpResponse:
    return _start(request, _owner_access(request, campaign_id), _source(request))


@view("GET", "POST")
def upload(request: PageRequest, campaign_id: str) -> HttpResponse:
    """For a server without the internet: the same archive, fetched elsewhere."""
    access, source = _owner_access(request, campaign_id), _source(request)
    if not request.posted:
        return request.part("catalogue/archive.html", source=source, problem=None)
    try:
        return _start(request, access, source, _saved_upload(request))
    except (InputError, Refused) as error:
        return failing(
            request.part("catalogue/archive.html", source=source, problem=error.message), status_of(error)
        )


def _saved_upload(request: PageRequest) -> Path:
    """The job removes it. What a job that was stopped has left goes with the next upload."""
    files = request.http.FILES.getlist("file")
    if not files:
        raise InputError(msg("page.no_file"))
    folder = config().data / "cache"
    path = folder / f"upload-{secrets.token_hex(8)}.zip"
    with explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for left in folder.glob("upload-*.zip"):
            if left.stat().st_mtime < time.time() - limits.JOB_SECONDS:
                left.unlink(missing_ok=True)
        with path.open("wb") as file:
            file.writelines(files[0].chunks())
    return path


@view("GET", "POST")
def job(request: PageRequest, campaign_id: str) -> HttpResponse:
    """How an installation is going. A POST cancels it."""
    access, source = _owner_access(request, campaign_id), _source(request)
    if request.posted:
        jobs.cancel(request.visitor, request.text("id"))
        return request.finished()
    return _progress(request, access, source, request.text("id"), "catalogue/progress.html")


@view("POST")
def remove(request: PageRequest, campaign_id: str) -> HttpResponse:
    _owner_access(request, campaign_id)
    catalogues.remove_library(request.visitor, request.text("name"))
    return request.finished(toast=msg("library.removed", name=request.text("name")))
