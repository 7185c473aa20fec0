"""Installing a public library on the server. Every GM sees the libraries, and only the owner installs one."""

import secrets
import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from resleeve.formats.files import explained
from resleeve.library.builder import build_blob
from resleeve.library.index import Library
from resleeve.server import limits
from resleeve.server.config import config
from resleeve.server.services import catalogues, jobs
from resleeve.server.services.access import CampaignAccess, Visitor, require_gm, require_owner
from resleeve.server.services.authentication import campaign_access


def installed(access: CampaignAccess) -> list[Library]:
    require_gm(access)
    return catalogues.libraries()


def installer(visitor: Visitor, campaign_id: str) -> CampaignAccess:
    """The access of someone who may install and remove libraries."""
    access = campaign_access(visitor, campaign_id)
    require_owner(visitor)
    return access


def install(visitor: Visitor, name: str, archive: Iterable[bytes] | None = None) -> str:
    """Starts a job that downloads the library, or reads it from an archive's chunks. Returns the job's id."""
    require_owner(visitor)
    path = None if archive is None else _saved(archive)
    return jobs.start(
        visitor, build_blob, name, path, then=partial(catalogues.install_library, visitor, name)
    )


def _saved(archive: Iterable[bytes]) -> Path:
    """The job removes the file. What a stopped job has left is removed with the next upload."""
    folder = config().data / "cache"
    path = folder / f"upload-{secrets.token_hex(8)}.zip"
    with explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for left in folder.glob("upload-*.zip"):
            if left.stat().st_mtime < time.time() - limits.JOB_SECONDS:
                left.unlink(missing_ok=True)
        with path.open("wb") as file:
            file.writelines(archive)
    return path
