"""Whose character a piece of a page shows, and which of its buttons the viewer gets."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from urllib.parse import quote

from resleeve.core.messages import Message
from resleeve.outline.parts import ActionButton, SheetRow
from resleeve.rules.games import game
from resleeve.server.pages.templating import action_url, quoted_preset
from resleeve.server.services.access import CampaignAccess, Sight, controls, sight
from resleeve.server.services.records import CharacterSummary
from resleeve.text import action_title

_AT_ONE_TAP = ("deactivate", "recharge")
"""Harmless, and with nothing to ask or to roll."""
_SELDOM = (
    *(
        "set_attribute",
        "set_skill",
        "change_trait",
        "switch_modifier",
        "move_gear",
        "rent_out",
        "fork",
        "stow",
    ),
    *("remove_", "sell", "forget", "modify", "unmodify", "delete"),
)
"""How the names of actions begin that are not part of an evening's play. A row keeps them in its dialog."""


@cache
def _gm_only(ruleset: str, do: str) -> bool:
    return game(ruleset).actions[do].gm_only


@cache
def _title(ruleset: str, do: str) -> Message:
    return action_title(game(ruleset).actions[do])


@dataclass(frozen=True)
class ViewerPermissions:
    """Equal for all who get the same HTML."""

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

    def may(self, button: ActionButton) -> bool:
        return self.controls and (self.gm or not _gm_only(self.ruleset, button.action["do"]))

    def allowed(self, buttons: Iterable[ActionButton]) -> list[ActionButton]:
        return [button for button in buttons if self.may(button)]

    def row_buttons(self, row: SheetRow) -> list[ActionButton]:
        return [button for button in self.allowed(row.buttons) if not button.action["do"].startswith(_SELDOM)]

    def more(self, row: SheetRow) -> str:
        """The address of the dialog with a row's other offers, unless tapping the row shows them."""
        if row.key or len(self.row_buttons(row)) == len(self.allowed(row.buttons)):
            return ""
        return f"{self.url}/row?a={quoted_preset(row.buttons[-1].action)}"

    def title(self, button: ActionButton) -> Message:
        return button.label or _title(self.ruleset, button.action["do"])

    def press(self, button: ActionButton) -> tuple[str, str]:
        """The attribute that makes a button do this, and its value."""
        at_once = button.action["do"] in _AT_ONE_TAP and len(button.action) > 1
        return "data-post" if at_once else "data-open", action_url(self.id, button.action)

    def tap(self, row: SheetRow) -> str:
        """The address of the dialog that rolls or explains a row, if it has one."""
        if row.roll and self.may(row.roll):
            return action_url(self.id, row.roll.action, why=row.key)
        return f"{self.url}/why?key={quote(row.key)}" if row.key and self.sight == Sight.SHEET else ""
