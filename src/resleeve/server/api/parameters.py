"""The annotations by which a route takes its input.

Ninja reads a route's parameters in their order. Put the campaign or the character first, so that whoever may
not know of it gets 404 whatever else they send.
"""

from collections.abc import Callable
from functools import partial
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


class Target(NamedTuple):
    """The character that a route is about, with the visitor's access to its campaign."""

    access: CampaignAccess
    record: Record


def _campaign(id: str, info: Any, *, gm: bool = False, deleted_too: bool = False) -> CampaignAccess:
    access = campaign_access(visitor_of(info.context["request"]), id, deleted_too=deleted_too)
    if gm:
        require_gm(access)
    return access


def _character(id: str, info: Any, *, level: Sight = Sight.NAME, gm: bool = False, **options: bool) -> Target:
    target = Target(*characters.find(visitor_of(info.context["request"]), id, level, **options))
    if gm:
        require_gm(target.access)
    return target


def _by_id(find: Callable[..., Any], **options: Any) -> GetPydanticSchema:
    """Replaces the id in the path with what `find` returns for it."""
    schema = core_schema.with_info_after_validator_function(
        partial(find, **options), core_schema.str_schema()
    )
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
CampaignArg = Annotated[CampaignAccess, _by_id(_campaign), _ID]
CampaignAsGM = Annotated[CampaignAccess, _by_id(_campaign, gm=True), _ID]
AnyCampaign = Annotated[CampaignAccess, _by_id(_campaign, deleted_too=True), _ID]
"""It may have been deleted."""
CharacterArg = Annotated[Target, _by_id(_character), _ID]
CharacterAsGM = Annotated[Target, _by_id(_character, gm=True), _ID]
AnyCharacter = Annotated[Target, _by_id(_character, deleted_too=True), _ID]
SheetArg = Annotated[Target, _by_id(_character, level=Sight.SHEET), _ID]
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
