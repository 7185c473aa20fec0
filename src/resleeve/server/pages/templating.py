"""Jinja, set up once for each language. A template can print a `Message` as it is."""

import json
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from resleeve.core.messages import Message, msg
from resleeve.core.model import json_number
from resleeve.core.values import Value
from resleeve.formats.vocabulary import fold
from resleeve.server.web import assets
from resleeve.text import number, percent, say

FOLDER = Path(__file__).parent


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
    return json.dumps(action, separators=(",", ":"), default=json_number)


def action_url(character_id: object, action: Mapping[str, Any], **more: str) -> str:
    """Of the dialog for an action."""
    return f"/characters/{character_id}/do?{urlencode({'a': preset(action), **more})}"


@cache
def _environment(language: str) -> Environment:
    def worded(value: Any) -> Any:
        return say(value, language) if isinstance(value, Message | Value | Fraction) else value

    environment = Environment(
        loader=FileSystemLoader(FOLDER / "templates"),
        autoescape=True,
        auto_reload=False,
        finalize=worded,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    environment.globals.update(language=language, t=msg, icon=icon, asset=asset, action_url=action_url)
    environment.filters.update(
        say=partial(say, language=language),
        percent=partial(percent, language=language),
        signed=partial(number, language=language, signed=True),
        preset=preset,
        alphabetical=partial(sorted, key=lambda row: fold(say(row.label, language))),
    )
    return environment


def render(template: str, language: str, /, **values: Any) -> Markup:
    return Markup(_environment(language).get_template(template).render(values))


def render_macro(template: str, macro: str, language: str, /, *arguments: Any) -> Markup:
    return Markup(getattr(_environment(language).get_template(template).module, macro)(*arguments))


def region(id: str, classes: str, seq: int, content: Markup) -> Markup:
    """A part of a page that is replaced live, unless the page already has a later state of it."""
    return Markup('<div id="{}" class="{}" data-region="{}">{}</div>').format(id, classes, seq, content)
