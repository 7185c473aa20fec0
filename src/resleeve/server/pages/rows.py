"""Rows and buttons as HTML. A sheet has hundreds, too many for Jinja macros to be quick.

Templates reach these through `parts/outline.html`. All text goes through `_text`, and all addresses through
`escape`.
"""

from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from resleeve.core.messages import msg
from resleeve.outline.parts import ActionButton, Section, SheetRow
from resleeve.text import percent, say, sort_key

if TYPE_CHECKING:
    from resleeve.server.pages.viewer_permissions import ViewerPermissions

_LONG_WORD = 15


class RowWriter:
    def __init__(self, language: str, more_icon: Markup) -> None:
        self.language, self._more_icon = language, more_icon

    def button(self, viewer: "ViewerPermissions", button: ActionButton, classes: str) -> Markup:
        return Markup(self._button(viewer, button, classes) if viewer.may(button) else "")

    def buttons(self, viewer: "ViewerPermissions", buttons: Iterable[ActionButton], classes: str) -> Markup:
        return Markup(self._cluster(viewer, viewer.allowed(buttons), classes))

    def more(self, viewer: "ViewerPermissions", row: SheetRow) -> Markup:
        return Markup(self._more(viewer, row))

    def tiles(self, viewer: "ViewerPermissions", rows: Iterable[SheetRow]) -> Markup:
        return Markup("".join([self._tile(viewer, row) for row in rows]))

    def rows(self, viewer: "ViewerPermissions", section: Section) -> Markup:
        rows = section.rows
        if not rows:
            return Markup()
        if section.tiles:
            offered = (
                viewer.row_buttons(row) if row.key else viewer.allowed(row.buttons)
                for row in rows
                if row.buttons
            )
            clusters = "".join([self._cluster(viewer, buttons) for buttons in offered])
            return Markup(f'<div class="tiles">{self.tiles(viewer, rows)}</div>\n{clusters}')
        if section.key == "skills":
            rows = self.alphabetical(rows)
        return Markup(f'<ul class="rows">{"".join([self._line(viewer, row) for row in rows])}</ul>\n')

    def alphabetical(self, labelled: Iterable[Any]) -> list[Any]:
        return sorted(labelled, key=lambda one: sort_key(one.label, self.language))

    def _text(self, message: Any) -> str:
        return escape(say(message, self.language))

    def _chance(self, button: ActionButton | None) -> str:
        if button is None or button.chance is None:
            return ""
        return f' <span class="chance">{escape(percent(button.chance, self.language))}</span>'

    def _note(self, row: SheetRow) -> str:
        return f" <small>{self._text(row.note)}</small>" if row.note else ""

    def _button(self, viewer: "ViewerPermissions", button: ActionButton, classes: str) -> str:
        attribute, url = viewer.press(button)
        return (
            f'<button type="button" class="button {escape(classes)}" {attribute}="{escape(url)}">'
            f"{self._text(viewer.title(button))}{self._chance(button)}</button>\n"
        )

    def _cluster(
        self, viewer: "ViewerPermissions", allowed: Iterable[ActionButton], classes: str = "slim"
    ) -> str:
        buttons = "".join([self._button(viewer, button, classes) for button in allowed])
        return f'<div class="cluster">{buttons}</div>' if buttons else ""

    def _more(self, viewer: "ViewerPermissions", row: SheetRow) -> str:
        if not (url := viewer.more(row)):
            return ""
        label = self._text(msg("page.more_about", label=row.label))
        return (
            f'<button type="button" class="button quiet" data-open="{escape(url)}" aria-label="{label}">'
            f"{self._more_icon}</button>"
        )

    def _tile(self, viewer: "ViewerPermissions", row: SheetRow) -> str:
        label = say(row.label, self.language)
        long = ' class="long"' if len(label) > _LONG_WORD and " " not in label else ""
        content = f"<span{long}>{escape(label)}</span> <b>{self._text(row.value)}</b>{self._chance(row.roll)}"
        return _tappable(viewer.tap(row), f"tile {row.tone}", content + self._note(row)) + "\n"

    def _line(self, viewer: "ViewerPermissions", row: SheetRow) -> str:
        value = f'<b class="{row.tone}">{self._text(row.value)}{self._chance(row.roll)}</b>'
        line = _tappable(
            viewer.tap(row), "row", f"<span>{self._text(row.label)}</span> {value}{self._note(row)}"
        )
        if row.buttons:
            line += self._more(viewer, row) + self._cluster(viewer, viewer.row_buttons(row))
        return f"<li>{line}</li>\n"


def _tappable(url: str, classes: str, content: str) -> str:
    if url:
        return f'<button class="{classes}" type="button" data-open="{escape(url)}">{content}</button>'
    return f'<div class="{classes}">{content}</div>'
