"""Every route of the JSON API, as its routers declare it."""

from typing import NamedTuple

from resleeve.server.api.routing import PREFIX
from resleeve.server.api.urls import api

__all__ = ["PREFIX", "ROUTES"]


class Route(NamedTuple):
    method: str
    path: str


ROUTES = [
    Route(method.upper(), path)
    for path, methods in api.get_openapi_schema(path_prefix="")["paths"].items()
    for method in methods
]
