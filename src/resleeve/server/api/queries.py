"""Query parameters that several routes share."""

from typing import Annotated

from pydantic import Field

from resleeve.core.model import Model
from resleeve.server.services.journal import LARGEST_SEQ

Serial = Annotated[int, Field(ge=0, le=LARGEST_SEQ)]


class Listing(Model):
    deleted: bool = Field(False, description="List the deleted ones that you could restore.")


class Edit(Model):
    base_revision: Serial | None = Field(
        None, description="The revision that you edited. An edit that would overwrite a later one is refused."
    )
