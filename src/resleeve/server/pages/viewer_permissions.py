"""Whose character a piece of a page shows, and which of its buttons the viewer gets."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from resleeve.core.messages import Message
from resleeve.outline.parts import ActionButton, SheetRow
from resleeve.rules.common.action import Action
from resleeve.rules.games import game
from resleeve.server.pages.templating import action_url, quoted_preset
from resleeve.server.services.access import CampaignAccess, Sight, controls, sight
from resleeve.server.services.records import CharacterSummary
from resleeve.text import action_title


@dataclass(frozen=True)
class ViewerPermissions:
    """Also a cache key: viewers with equal permissions are sent the same HTML."""

    id: str
    ruleset: str
    sight: Sight
    controls: bool
    gm: bool

    @staticmethod
    def of(access: CampaignAccess, card: CharacterSummary) -> "ViewerPermissions":
        return ViewerPermissions(
            card.id, access.campaign.ruleset, sight(access, card), controls(access, card), access.gm
        )

    @property
    def url(self) -> str:
        return f"/characters/{self.id}"

    def _kind(self, button: ActionButton) -> type[Action[Any]]:
        return game(self.ruleset).actions[button.action["do"]]

    def may(self, button: ActionButton) -> bool:
        return self.controls and (self.gm or not self._kind(button).gm_only)

    def allowed(self, buttons: Iterable[ActionButton]) -> list[ActionButton]:
        return [button for button in buttons if self.may(button)]

    def row_buttons(self, row: SheetRow) -> list[ActionButton]:
        return [button for button in self.allowed(row.buttons) if not self._kind(button).rare]

    def more(self, row: SheetRow) -> str:
        """The address of the dialog with a row's other offers, unless tapping the row shows them."""
        if row.key or len(self.row_buttons(row)) == len(self.allowed(row.buttons)):
            return ""
        return f"{self.url}/row?a={quoted_preset(row.buttons[-1].action)}"

    def title(self, button: ActionButton) -> Message:
        return button.label or action_title(self._kind(button))

    def press(self, button: ActionButton) -> tuple[str, str]:
        """The attribute that makes a button do this, and its value."""
        at_once = self._kind(button).immediate and len(button.action) > 1
        return "data-post" if at_once else "data-open", action_url(self.id, button.action)

    def tap(self, row: SheetRow) -> str:
        """The address of the dialog that rolls or explains a row, if it has one."""
        if row.roll and self.may(row.roll):
            return action_url(self.id, row.roll.action, why=row.key)
        return f"{self.url}/why?key={quote(row.key)}" if row.key and self.sight == Sight.SHEET else ""
