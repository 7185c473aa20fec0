"""Draws sheets and tables as HTML, for Jupyter's `_repr_html_`."""

from collections.abc import Iterable
from functools import cache

from jinja2 import Environment, PackageLoader, Template

from resleeve.formats.printout import printout
from resleeve.outline import outline
from resleeve.rules.common.character import Character


@cache
def _template() -> Template:
    return Environment(loader=PackageLoader("resleeve.api", ""), autoescape=True).get_template(
        "notebook.html"
    )


def html(characters: Iterable[tuple[Character, str]], *, whole: bool) -> str:
    """Each character in their language: the whole sheet, or only the vital figures and what waits."""
    sheets = [printout(one.name, outline(one), language) for one, language in characters]
    return _template().render(sheets=sheets, whole=whole)
