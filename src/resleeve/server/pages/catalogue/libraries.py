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
from resleeve.server.pages.catalogue.homebrew import gm_seat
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
def page(visit: PageRequest, campaign_id: str) -> HttpResponse:
    seat = gm_seat(visit, campaign_id)
    ruleset = seat.campaign.ruleset
    shown = {name: LibraryItem(name, source) for name, source in SOURCES.items() if source.ruleset == ruleset}
    for one in map(LibraryItem.of, catalogues.libraries()):
        if not one.about or one.about["counts"].keys() & set(KINDS_OF[ruleset]):
            shown[one.name] = one
    return visit.page(
        "catalogue/libraries.html",
        seat,
        live="campaign",
        base=base_url(seat),
        libraries=list(shown.values()),
        owner=visit.visitor.owner,
    )


def _owner_seat(visit: PageRequest, campaign_id: str) -> CampaignAccess:
    seat = visit.seat(campaign_id)
    require_owner(visit.visitor)
    return seat


def _source(visit: PageRequest) -> Source:
    if (name := visit.text("name")) not in SOURCES:
        raise InputError(unknown(name, SOURCES))
    return SOURCES[name]


def _start(
    visit: PageRequest, seat: CampaignAccess, source: Source, archive: Path | None = None
) -> HttpResponse:
    visitor, name = visit.visitor, source.name
    id = jobs.start(
        visitor,
        build_blob,
        name,
        archive,
        then=lambda blob: catalogues.install_library(visitor, name, blob),
    )
    return _progress(visit, seat, source, id, "catalogue/installing.html")


def _progress(
    visit: PageRequest, seat: CampaignAccess, source: Source, id: str, template: str
) -> HttpResponse:
    job = jobs.find(visit.visitor, id)
    url = f"{base_url(seat)}/libraries/job?name={source.name}&id={job.id}"
    changes = (REFETCH,) if job.state == "done" else ()
    return visit.part(template, *changes, base=base_url(seat), source=source, job=job, url=url)


@view("POST")
def install(visit: PageRequest, campaign_id: str) -> HttpResponse:
    return _start(visit, _owner_seat(visit, campaign_id), _source(visit))


@view("GET", "POST")
def upload(visit: PageRequest, campaign_id: str) -> HttpResponse:
    """For a server without the internet: the same archive, fetched elsewhere."""
    seat, source = _owner_seat(visit, campaign_id), _source(visit)
    if not visit.posted:
        return visit.part("catalogue/archive.html", source=source, problem=None)
    try:
        return _start(visit, seat, source, _saved_upload(visit))
    except (InputError, Refused) as error:
        return failing(
            visit.part("catalogue/archive.html", source=source, problem=error.message), status_of(error)
        )


def _saved_upload(visit: PageRequest) -> Path:
    """The job removes it. What a job that was stopped has left goes with the next upload."""
    files = visit.request.FILES.getlist("file")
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
def job(visit: PageRequest, campaign_id: str) -> HttpResponse:
    """How an installation is going. A POST cancels it."""
    seat, source = _owner_seat(visit, campaign_id), _source(visit)
    if visit.posted:
        jobs.cancel(visit.visitor, visit.text("id"))
        return visit.finished()
    return _progress(visit, seat, source, visit.text("id"), "catalogue/progress.html")


@view("POST")
def remove(visit: PageRequest, campaign_id: str) -> HttpResponse:
    _owner_seat(visit, campaign_id)
    catalogues.remove_library(visit.visitor, visit.text("name"))
    return visit.finished(toast=msg("library.removed", name=visit.text("name")))
