"""The addresses and templates that games bring in their own packages."""

from typing import Any

from resleeve.core.plugins import plugins

_PARTS = ("pages", "advice_pages")


def _parts() -> list[Any]:
    return [part for plugin in plugins().values() for name in _PARTS if (part := plugin.load(name))]


def url_modules() -> list[str]:
    """The names of modules with `urlpatterns`."""
    return [part.urls for part in _parts() if part.urls]


def template_packages() -> list[str]:
    """The names of packages with a folder `templates`."""
    return [part.templates for part in _parts() if part.templates]
