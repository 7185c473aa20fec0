"""A route is one function. Its docstring, its return type and the models named here are its description."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from django.urls import URLPattern, path
from django.views.decorators.csrf import csrf_exempt

from resleeve.core.errors import InputError
from resleeve.core.lazy import cached_property
from resleeve.core.messages import msg
from resleeve.core.model import Model
from resleeve.core.validation import validate
from resleeve.formats.documents import parse
from resleeve.server.services import characters
from resleeve.server.services.access import CampaignAccess, Sight, Visitor
from resleeve.server.services.authentication import campaign_access, require_signed_in
from resleeve.server.services.records import Record
from resleeve.server.store.serialization import as_text
from resleeve.server.web.requests import language_of, visitor_of
from resleeve.text import plain

PREFIX = "api/v1"
M = TypeVar("M", bound=Model)
F = TypeVar("F", bound=Callable[..., Any])
Body = type[Model] | Literal["character", "action", "any", "file"] | None


@dataclass
class Call:
    request: HttpRequest
    visitor: Visitor
    path: Mapping[str, Any]

    @cached_property
    def language(self) -> str:
        return language_of(self.request)

    @cached_property
    def access(self) -> CampaignAccess:
        return campaign_access(self.visitor, self.path["id"])

    def character(
        self, level: Sight = Sight.NAME, *, deleted_too: bool = False
    ) -> tuple[CampaignAccess, Record]:
        return characters.find(self.visitor, self.path["id"], level, deleted_too=deleted_too)

    @cached_property
    def body(self) -> Any:
        """JSON, or YAML if the content type says so."""
        data = parse(self.request.body, json_only="yaml" not in (self.request.content_type or "")).data
        if data is None:
            raise InputError(msg("input.empty"))
        return data

    def query(self, model: type[M]) -> M:
        given = self.request.GET.dict()
        return validate(model, given) if given else model()

    @property
    def key(self) -> str | None:
        key: str | None = self.request.META.get("HTTP_IDEMPOTENCY_KEY")
        return key

    def plain(self, data: Any) -> Any:
        return plain(data, self.language)


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    function: Callable[[Call], Any]
    body: Body = None
    query: type[Model] | None = None
    keyed: bool = False
    """It takes an `Idempotency-Key`."""
    gives: str = "application/json"


ROUTES: list[Route] = []


def route(method: str, path: str, **about: Any) -> Callable[[F], F]:
    def register(function: F) -> F:
        ROUTES.append(Route(method, path, function, **about))
        return function

    return register


def json_reply(data: Any) -> HttpResponse:
    return HttpResponse(as_text(data), content_type="application/json")


def _view(routes: Mapping[str, Route]) -> Callable[..., HttpResponseBase]:
    @csrf_exempt  # the middleware has refused cookies from other sites
    def view(request: HttpRequest, **path: Any) -> HttpResponseBase:
        wanted = routes.get(request.method or "")
        if wanted is None:
            return HttpResponseNotAllowed(routes)
        visitor = visitor_of(request)
        require_signed_in(visitor)
        answer = wanted.function(Call(request, visitor, path))
        return answer if isinstance(answer, HttpResponseBase) else json_reply(answer)

    return view


def url_patterns() -> list[URLPattern]:
    by_path: dict[str, dict[str, Route]] = {}
    for one in ROUTES:
        by_path.setdefault(one.path, {})[one.method] = one
    return [
        path(text[1:].replace("{seq}", "<int:seq>").replace("{", "<").replace("}", ">"), _view(routes))
        for text, routes in by_path.items()
    ]
