"""The scripts that a GM has saved for the forecast, each under its name."""

from typing import Annotated, Any, NamedTuple

from pydantic import Field, model_validator

from resleeve.advice.game_advice import DEFAULT_THERAPIST
from resleeve.core.errors import Invalid
from resleeve.core.messages import msg
from resleeve.core.model import AS_WRITTEN, Count, Foreign, Map, Model
from resleeve.core.validation import validate
from resleeve.formats.characters import version_of
from resleeve.server.errors import not_found
from resleeve.server.services import documents
from resleeve.server.services.access import CampaignAccess, require_gm

KIND, VERSION = "adventure", 1
MOST_ROWS, MOST_STEPS = 80, 400


class ScriptRow(Model):
    """An action, and how many times in a row it is taken."""

    area = "advice_page"

    action: Map[str, Foreign]
    times: Annotated[int, Field(ge=1, le=MOST_STEPS), AS_WRITTEN] = 1


class Adventure(Model):
    """A script as it is put together on a page, for a forecast or for the odds."""

    area = "advice_page"

    rows: Annotated[tuple[ScriptRow, ...], Field(max_length=MOST_ROWS)] = ()
    therapist: Count = DEFAULT_THERAPIST
    """The skill of whoever helps with the recovery afterwards."""

    @model_validator(mode="after")
    def _not_too_long(self) -> "Adventure":
        if sum(row.times for row in self.rows) > MOST_STEPS:
            raise Invalid(msg("advice_page.too_many_steps", limit=MOST_STEPS))
        return self

    def steps(self) -> list[dict[str, Any]]:
        return [row.to_data()["action"] for row in self.rows for _ in range(row.times)]


class SavedAdventure(NamedTuple):
    name: str
    adventure: Adventure
    revision: int


def _read(document: documents.Document) -> SavedAdventure:
    version_of(document.content, VERSION)
    data = {key: value for key, value in document.content.items() if key != "version"}
    return SavedAdventure(document.key, validate(Adventure, data, document.key), document.revision)


def every(access: CampaignAccess) -> list[SavedAdventure]:
    require_gm(access)
    return [_read(document) for document in documents.every(access, KIND)]


def get(access: CampaignAccess, name: str) -> SavedAdventure:
    require_gm(access)
    if not (document := documents.get(access, KIND, name)):
        raise not_found()
    return _read(document)


def save(access: CampaignAccess, name: str, adventure: Adventure, base_revision: int) -> SavedAdventure:
    content = {"version": VERSION, **adventure.model_dump(mode="json")}
    return _read(documents.put(access, KIND, name, content, base_revision=base_revision))


def remove(access: CampaignAccess, name: str) -> None:
    documents.remove(access, KIND, name)
