"""The state of a campaign's table, also where none has been stored yet."""

from contextlib import suppress

from resleeve.core.errors import ResleeveError
from resleeve.rules.encounter import Encounter
from resleeve.rules.table_state import TableState
from resleeve.server.services.records import Campaign, Record
from resleeve.server.store.models import CharacterRow, ParticipantRow


def state_of(campaign: Campaign) -> TableState:
    """A campaign from version 1 of the database has its fight only on its characters, and in its log."""
    if campaign.stored_state is not None:
        return campaign.state
    fighting = {}
    rows = CharacterRow.objects.filter(campaign_id=campaign.id, deleted=False).order_by("created", "id")
    for record in Record.load(rows, campaign):
        with suppress(ResleeveError):
            if campaign.game.in_fight(record.character):
                fighting[record.id] = record.character
    return TableState(encounter=Encounter.of(fighting, _last_to_begin_a_turn(campaign, list(fighting))))


def _last_to_begin_a_turn(campaign: Campaign, ids: list[str]) -> str | None:
    roles = {do: kind.turn_order for do, kind in campaign.game.actions.items() if ids and kind.turn_order}
    parts = ParticipantRow.objects.filter(character_id__in=ids, stands=True, entry__do__in=roles)
    joined = set()
    for id, do in parts.order_by("-entry_id").values_list("character_id", "entry__do")[: 2 * len(ids)]:
        if roles[do] != "turn":
            joined.add(id)
        elif id not in joined:
            return str(id)
    return None
