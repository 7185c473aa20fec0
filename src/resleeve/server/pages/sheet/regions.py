"""The live regions of a sheet. Each state is rendered once for all who see it alike.

After a slight change, such as a roll or a payment, only the section that shows it is rendered again.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple, get_args

from markupsafe import Markup

from resleeve.outline import incidental_sections
from resleeve.outline.parts import Section, Tab
from resleeve.rules.common.character import Character
from resleeve.rules.games import slight_change
from resleeve.server.pages.hand import Hand
from resleeve.server.pages.sheet.drawings import drawings
from resleeve.server.pages.sheet.layout import outline_of, turn
from resleeve.server.pages.templating import region, render_macro
from resleeve.server.recent import Recent
from resleeve.server.services.records import Record

TABS: tuple[Tab, ...] = get_args(Tab)
_CLASSES = {
    "top": "stack sheet-top",
    "waiting": "waiting stack tight",
    **{str(tab): "sections" for tab in TABS},
}
_SHOWN_ON: Mapping[str, Tab] = {"last_roll": "play", "money": "gear", "credits": "gear"}


class _Rendered(NamedTuple):
    character: Character
    incidental: Mapping[str, Markup]
    """By the field that they show."""
    rest: Mapping[str, Markup]
    """By region."""


_rendered: Recent[tuple[Any, ...], _Rendered] = Recent(40 * 2**20)


def _sections(sections: Iterable[Section], hand: Hand, language: str, drawn: Mapping[str, Markup]) -> Markup:
    return render_macro("sheet/parts.html", "panel", language, hand, sections, drawn)


def _whole(record: Record, hand: Hand, language: str) -> _Rendered:
    laid_out = outline_of(record)
    drawn = drawings(record.character, laid_out, hand, language)
    rest = {
        "top": render_macro("sheet/parts.html", "top", language, hand, record, laid_out, drawn.get("top")),
        "waiting": render_macro("parts/outline.html", "pending", language, hand, laid_out.pending),
    }
    for tab in TABS:
        sections = [one for one in laid_out.sections if one.tab == tab and not one.incidental]
        rest[tab] = _sections(sections, hand, language, drawn)
    incidental = {
        one.incidental: _sections([one], hand, language, {}) for one in laid_out.sections if one.incidental
    }
    return _Rendered(record.character, incidental, rest)


def _current(record: Record, hand: Hand, language: str) -> _Rendered:
    key, character = (hand, language, record.npc, record.hidden, record.portrait), record.character
    with turn(record):
        earlier = _rendered.get(key)
        if earlier and (slight := slight_change(earlier.character, character)) is not None:
            anew = {
                name: _sections(incidental_sections(character, name), hand, language, {}) for name in slight
            }
            current = _Rendered(character, {**earlier.incidental, **anew}, earlier.rest)
        else:
            current = _whole(record, hand, language)
        size = sum(map(len, (*current.incidental.values(), *current.rest.values(), record.document)))
        _rendered.put(key, current, size)
    return current


def regions(
    record: Record, hand: Hand, language: str, seq: int, names: Collection[str] = _CLASSES
) -> dict[str, Markup]:
    current, found = _current(record, hand, language), {}
    for name in names:
        first = [html for field, html in current.incidental.items() if _SHOWN_ON[field] == name]
        content = Markup("".join([*first, current.rest[name]]))
        if name in TABS and not content:
            content = render_macro("sheet/parts.html", "empty_panel", language)
        found[name] = region(f"sheet-{name}", _CLASSES[name], seq, content)
    return found


def reached_by(slight: Collection[str] | None) -> Collection[str]:
    """The regions that a change can have altered: all of them, unless it was slight."""
    return _CLASSES if slight is None else {_SHOWN_ON[field] for field in slight}


def sheet_regions(
    record: Record, hand: Hand, language: str, seq: int, slight: Collection[str] | None
) -> Markup:
    return Markup("".join(regions(record, hand, language, seq, reached_by(slight)).values()))
