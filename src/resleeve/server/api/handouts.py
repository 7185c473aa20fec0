"""Handouts and whispers."""

from base64 import b64decode

from django.http import HttpRequest, HttpResponse
from pydantic import Field
from typing_extensions import TypedDict

from resleeve.core.errors import InputError
from resleeve.core.messages import msg
from resleeve.server.api.parameters import CampaignArg, CampaignAsGM, Json, Key
from resleeve.server.api.routing import Routes, file_reply
from resleeve.server.api.shapes import Done
from resleeve.server.services import handouts, undo
from resleeve.server.services.portraits import CONTENT_TYPE

router = Routes()


class NewHandout(handouts.Draft):
    picture: str | None = Field(None, description="A JPEG, PNG, WebP or GIF file, in Base64.")


class HandoutData(TypedDict):
    id: str
    seq: int
    at: str
    title: str | None
    text: str
    has_picture: bool
    to: list[str] | None


class Handouts(TypedDict):
    handouts: list[HandoutData]


class Sent(TypedDict):
    id: str


def _data(handout: handouts.Handout) -> HandoutData:
    content = handout.content
    return {
        "id": handout.id,
        "seq": handout.seq,
        "at": content.at.isoformat(),
        "title": content.title,
        "text": content.text,
        "has_picture": content.picture,
        "to": None if handout.to is None else [one.id for one in handout.to],
    }


@router.get("/campaigns/{id}/handouts")
def list_handouts(request: HttpRequest, access: CampaignArg) -> Handouts:
    """The handouts and whispers that you may read, newest first. In `to`, a player sees only their own."""
    return {"handouts": [_data(one) for one in handouts.every(access)]}


@router.post("/campaigns/{id}/handouts")
def send_handout(request: HttpRequest, access: CampaignAsGM, body: Json[NewHandout], key: Key) -> Sent:
    """Send a text or a picture to some or all. Text without a title is a whisper. For GMs."""
    try:
        upload = None if body.picture is None else b64decode("".join(body.picture.split()), validate=True)
    except ValueError:
        raise InputError(msg("handouts.not_base64")).inside("picture") from None
    draft = handouts.Draft(title=body.title, text=body.text, to=body.to)
    return {"id": handouts.send(access, draft, upload, key=key)}


@router.get("/campaigns/{id}/handouts/{handout}/picture", openapi_extra=file_reply(CONTENT_TYPE))
def get_handout_picture(request: HttpRequest, access: CampaignArg, handout: str) -> HttpResponse:
    """A handout's picture."""
    return HttpResponse(handouts.picture(access, handout), content_type=CONTENT_TYPE)


@router.delete("/campaigns/{id}/handouts/{handout}")
def take_handout_back(request: HttpRequest, access: CampaignAsGM, handout: str) -> Done:
    """Take a handout back from everyone who got it. For GMs."""
    undo.undo_entry(access, handouts.get(access, handout).seq)
    return {}
