"""Jinja, set up once for each language. A template can print a `Message` as it is."""

import json
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import quote_plus

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from resleeve.core.hints import Choice
from resleeve.core.messages import LANGUAGES, Message, msg, verbatim
from resleeve.core.model import json_number
from resleeve.core.namesakes import numbered
from resleeve.core.values import Value
from resleeve.server.pages.game_files import template_packages
from resleeve.server.pages.rows import RowWriter
from resleeve.server.store import backups
from resleeve.server.web import assets
from resleeve.text import number, percent, say

FOLDER = Path(__file__).parent
_JSON = json.JSONEncoder(separators=(",", ":"), default=json_number)
_QUOTED = [quote_plus(chr(code)) for code in range(128)]
_WORDED = frozenset((Message, Value, Fraction))
_AT_THE_TABLE = ("base.html", "parts/", "sheet/", "table/", "acting/")


@cache
def asset(name: str) -> str:
    return f"/static/{assets.version()}/{name if '/' in name else 'resleeve/' + name}"


@cache
def icon(name: str) -> Markup:
    return Markup('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>').format(
        asset("icons.svg"), name
    )


def preset(action: Mapping[str, Any]) -> str:
    """An action with some arguments filled in, as it travels in an address."""
    return _JSON.encode(action)


def quoted_preset(action: Mapping[str, Any]) -> str:
    """Ready for a query. JSON is all ASCII, so a table can do the quoting."""
    if all(type(value) is str for value in action.values()):
        return _quoted_words(*action.items())
    return preset(action).translate(_QUOTED)


@lru_cache(maxsize=4096)
def _quoted_words(*arguments: tuple[str, str]) -> str:
    """Most buttons are the same on every sheet."""
    return preset(dict(arguments)).translate(_QUOTED)


def action_url(character_id: object, action: Mapping[str, Any], **more: str) -> str:
    """Of the dialog for an action."""
    url = f"/characters/{character_id}/do?a={quoted_preset(action)}"
    for name, value in more.items():
        url += f"&{name}={quote_plus(str(value))}"
    return url


def _told_apart(names: Iterable[str]) -> list[Message]:
    return [choice.label for choice in numbered(Choice("", verbatim(name)) for name in names)]


@cache
def _environment(language: str) -> Environment:
    def worded(value: Any) -> Any:
        return say(value, language) if type(value) in _WORDED else value

    environment = Environment(
        loader=ChoiceLoader([PackageLoader(name) for name in (__package__, *template_packages())]),
        autoescape=True,
        auto_reload=False,
        finalize=worded,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    environment.globals.update(language=language, t=msg, icon=icon, asset=asset, action_url=action_url)
    writer = RowWriter(language, icon("more"))
    environment.globals.update(write=writer, backup_alert=backups.alert)
    environment.filters.update(
        say=partial(say, language=language),
        percent=partial(percent, language=language),
        signed=partial(number, language=language, signed=True),
        preset=preset,
        told_apart=_told_apart,
        alphabetical=writer.alphabetical,
    )
    return environment


def warm_up() -> None:
    """Compiles the templates of an evening's play, so that the first requests need not all do it at once."""
    for environment in map(_environment, LANGUAGES):
        for name in environment.list_templates(filter_func=lambda name: name.startswith(_AT_THE_TABLE)):
            environment.get_template(name)


def render(template: str, language: str, /, **values: Any) -> Markup:
    return Markup(_environment(language).get_template(template).render(values))


def render_macro(template: str, macro: str, language: str, /, *arguments: Any) -> Markup:
    return Markup(getattr(_environment(language).get_template(template).module, macro)(*arguments))


def region(id: str, classes: str, seq: int, content: Markup, state: str = "") -> Markup:
    """A part of a page that is replaced live, unless the page already has a later state of it."""
    named = f' data-state="{escape(state)}"' if state else ""
    return Markup(
        f'<div id="{escape(id)}" class="{escape(classes)}" data-region="{seq}"{named}>{escape(content)}</div>'
    )
