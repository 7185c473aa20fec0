"""The annotations by which a route takes its input.

Ninja reads a route's parameters in their order. Put the campaign or the character first, so that whoever may
not know of it gets 404 whatever else they send.
"""

from typing import Annotated, Any, NamedTuple, TypeVar

from ninja import Body, Header, Path, Query
from pydantic import Field, GetCoreSchemaHandler, GetPydanticSchema, WithJsonSchema, WrapValidator
from pydantic_core import CoreSchema, core_schema

from resleeve.core.model import Model
from resleeve.core.validation import validate
from resleeve.server import limits
from resleeve.server.api import shapes
from resleeve.server.services import characters
from resleeve.server.services.access import CampaignAccess, Sight, require_gm
from resleeve.server.services.authentication import campaign_access
from resleeve.server.services.log import LARGEST_SEQ
from resleeve.server.services.records import Record
from resleeve.server.web.requests import visitor_of

T = TypeVar("T")


class Found(NamedTuple):
    """A character, with the visitor's access to its campaign."""

    access: CampaignAccess
    record: Record


def _lookup(level: Sight | None = None, *, gm: bool = False, deleted_too: bool = False) -> GetPydanticSchema:
    """Asks the services for the campaign with the path's id or, with a `level`, for the character."""

    def find(id: str, info: Any) -> CampaignAccess | Found:
        visitor = visitor_of(info.context["request"])
        found = level and Found(*characters.find(visitor, id, level, deleted_too=deleted_too))
        access = found.access if found else campaign_access(visitor, id, deleted_too=deleted_too)
        if gm:
            require_gm(access)
        return found or access

    schema = core_schema.with_info_after_validator_function(find, core_schema.str_schema())
    return GetPydanticSchema(lambda *_: schema)


def _body(model: type[Model], handler: GetCoreSchemaHandler) -> CoreSchema:
    return core_schema.with_info_wrap_validator_function(
        lambda data, *_: validate(model, data), handler(model)
    )


def _query(model: type[Model], handler: GetCoreSchemaHandler) -> CoreSchema:
    """Validates the whole query string. Ninja alone would ignore a misspelt `secret`."""
    return core_schema.with_info_wrap_validator_function(
        lambda _, __, info: validate(model, info.context["request"].GET.dict()), handler(model)
    )


_ID = Path(..., alias="id")  # type: ignore[type-arg]
Campaign = Annotated[CampaignAccess, _lookup(), _ID]
CampaignAsGM = Annotated[CampaignAccess, _lookup(gm=True), _ID]
AnyCampaign = Annotated[CampaignAccess, _lookup(deleted_too=True), _ID]
"""It may have been deleted."""
Character = Annotated[Found, _lookup(Sight.NAME), _ID]
CharacterAsGM = Annotated[Found, _lookup(Sight.NAME, gm=True), _ID]
AnyCharacter = Annotated[Found, _lookup(Sight.NAME, deleted_too=True), _ID]
Sheet = Annotated[Found, _lookup(Sight.SHEET), _ID]
"""A character whose sheet the visitor may see."""

Params = Annotated[T, GetPydanticSchema(_query), Query(...)]
Json = Annotated[T, GetPydanticSchema(_body), Body(...)]
RawJson = Annotated[T, WrapValidator(lambda data, _: data), Body(...)]
"""Plain data that is documented as `T`. The service validates it once it has checked the permission."""
CharacterJson = RawJson[shapes.Character]
ActionJson = RawJson[shapes.Action]
_KEY_HELP = "Sent again with the same key, the request counts once. An action replays its first reply."
Key = Annotated[
    str | None,
    WithJsonSchema({"type": "string", "maxLength": limits.KEY}),
    Header(None, alias="Idempotency-Key", description=_KEY_HELP),
]

Serial = Annotated[int, Field(ge=0, le=LARGEST_SEQ)]


class Listing(Model):
    deleted: bool = Field(False, description="List the deleted ones that you could restore.")


class Edit(Model):
    base_revision: Serial | None = Field(
        None, description="The revision that you edited. An edit that would overwrite a later one is refused."
    )
