"""Ninja's router, set up so that a route's name, docstring and return type describe it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, get_type_hints

from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from ninja import Router

PREFIX = "api/v1"
FILE_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}


def file_reply(content_type: str) -> dict[str, Any]:
    """The `openapi_extra` of a route that replies with a file."""
    return {"responses": {200: {"content": {content_type: {}}}}}


class Routes(Router):
    """A reply is sent as the route returns it. Ninja would drop the keys that its type does not list."""

    def add_api_operation(self, path: str, methods: list[str], view: Callable[..., Any], **more: Any) -> None:  # type: ignore[override]
        @wraps(view)
        def respond(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            reply = view(request, **arguments)
            if isinstance(reply, HttpResponseBase):
                return reply
            return JsonResponse(reply, json_dumps_params={"separators": (",", ":")})

        if (reply_type := get_type_hints(view)["return"]) not in (HttpResponse, FileResponse):
            more["response"] = reply_type
        more["operation_id"] = more["operation_id"] or view.__name__
        super().add_api_operation(path, methods, respond, **more)
