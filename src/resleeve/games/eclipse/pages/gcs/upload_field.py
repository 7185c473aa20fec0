"""An uploaded file travels in the form until it is accepted, so the server keeps nothing in between."""

import base64
import zlib

from resleeve.core import limits
from resleeve.core.errors import InputError
from resleeve.core.messages import msg
from resleeve.games.eclipse.gcs.uploads import Upload
from resleeve.server.pages.page_request import PageRequest


def hidden_fields(upload: Upload) -> dict[str, str]:
    """The form's hidden fields."""
    return {
        "filename": upload.name,
        "sheet": base64.urlsafe_b64encode(zlib.compress(upload.content)).decode(),
    }


def posted_upload(request: PageRequest) -> Upload | None:
    if not (request.posted and request.text("sheet")):
        return None
    try:
        compressed = base64.urlsafe_b64decode(request.text("sheet"))
        content = zlib.decompressobj().decompress(compressed, limits.FILE_BYTES + 1)
    except (ValueError, zlib.error):
        raise InputError(msg("gcs.page.upload_again")) from None
    return Upload(request.text("filename")[: limits.NAME], content)
