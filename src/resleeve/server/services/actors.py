"""Who may act, with which characters, and on whom. An action's form asks this before it opens."""

from typing import Any

from resleeve.rules.common.action import Action
from resleeve.server.services import characters
from resleeve.server.services.access import (
    CampaignAccess,
    Sight,
    Visitor,
    require_control,
    require_gm,
    require_player,
    sight,
)
from resleeve.server.services.authentication import campaign_access
from resleeve.server.services.records import CharacterSummary, Record


def controlled(visitor: Visitor, character_id: str) -> tuple[CampaignAccess, Record]:
    """A character that the visitor may change, with their access to its campaign."""
    access, record = characters.find(visitor, character_id)
    require_control(access, record)
    return access, record


def roller(visitor: Visitor, campaign_id: str) -> CampaignAccess:
    """The access of someone who may roll dice without a character."""
    require_player(access := campaign_access(visitor, campaign_id))
    return access


def whole_party(access: CampaignAccess) -> list[Record]:
    """Every character, for the GM to act with several at once."""
    require_gm(access)
    return characters.party(access)


def require_allowed(access: CampaignAccess, kind: type[Action[Any]]) -> None:
    if kind.gm_only:
        require_gm(access)


def targets(access: CampaignAccess, kind: type[Action[Any]]) -> list[CharacterSummary]:
    """The characters whom such an action may name."""
    needed = Sight.NAME if kind.reaches_others else Sight.SUMMARY
    return [one for one in characters.cards(access) if sight(access, one) >= needed]


def helpers(access: CampaignAccess) -> list[Record]:
    """The players' characters who are able to help, and whose skills the asker may know."""
    known = (one for one in characters.party(access) if sight(access, one) >= Sight.SUMMARY)
    return [one for one in known if not (one.npc or access.campaign.game.helplessness(one.character))]
