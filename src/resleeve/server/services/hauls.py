"""Looting and splitting money: the GM's to do, and a player's with what the GM has opened."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from pydantic import Field

from resleeve.core.errors import NeedsGM
from resleeve.core.messages import msg
from resleeve.core.model import EMPTY, Map, Model, Name, Number
from resleeve.rules import hauls
from resleeve.rules.common.inventory import Thing
from resleeve.server import limits
from resleeve.server.errors import not_found
from resleeve.server.services import batches, characters
from resleeve.server.services.access import CampaignAccess, owns, require_gm, require_player
from resleeve.server.services.batches import JournalBatch
from resleeve.server.services.records import CharacterSummary, Entry


class Looting(Model):
    takes: tuple[hauls.Take, ...] = Field((), max_length=limits.TAKES)
    open: Map[Name, bool] = Field(
        EMPTY, max_length=limits.AT_ONCE, description="By id, whether players may loot them. For GMs."
    )


class Body(NamedTuple):
    """Someone from whom there is something to take."""

    character: CharacterSummary
    money: Number
    things: Sequence[Thing]
    opened: bool


def bodies(access: CampaignAccess) -> list[Body]:
    """For a GM all of them, and for anyone else those that the GM has opened. The party's come last."""
    opened, game = access.campaign.state.open_to_loot, access.campaign.game
    known = characters.party(access) if access.gm or opened else ()
    shown = sorted((one for one in known if access.gm or one.id in opened), key=lambda one: not one.npc)
    found = (Body(one, *game.loot(one.character), one.id in opened) for one in shown)
    return [body for body in found if body.money or body.things]


def _looter(batch: JournalBatch, sources: Iterable[str], receivers: Iterable[str]) -> str | None:
    """Checks who may be named, and returns the player's character who does the taking."""
    access, sources = batch.journal.access, list(sources)
    known = {one.id: one for one in characters.cards(access)}
    if not known.keys() >= {*sources, *receivers}:
        raise not_found()
    if access.gm:
        return None
    if not set(sources) <= set(batch.state.open_to_loot):
        raise NeedsGM(msg("giving.refused.not_open"))
    own = [id for id, one in known.items() if owns(access, one) and not one.hidden]
    able = (id for id in own if not access.campaign.game.is_fallen(batch.character(id)))
    if not (looter := next(able, None)):
        raise NeedsGM(msg("giving.refused.no_looter"))
    return looter


def _run(
    access: CampaignAccess, subject: str, command: Callable[[JournalBatch], None], key: str | None
) -> tuple[Entry, ...]:
    require_player(access)
    return batches.run(access, subject, command, key=key, signed=True).readable()


def loot(access: CampaignAccess, wanted: Looting, *, key: str | None = None) -> tuple[Entry, ...]:
    """One step, all of it or nothing. Returns its entries, which for a repeated key are none."""
    if wanted.open:
        require_gm(access)

    def command(batch: JournalBatch) -> None:
        sources = (*wanted.open, *(take.body for take in wanted.takes))
        by = _looter(batch, sources, (take.to for take in wanted.takes))
        for body, opened in wanted.open.items():
            hauls.set_open(batch, body, opened)
        hauls.loot(batch, wanted.takes, by)

    return _run(access, "loot", command, key)


def split(access: CampaignAccess, wanted: hauls.Haul, *, key: str | None = None) -> tuple[Entry, ...]:
    """One step, as `loot` is."""
    if wanted.money:
        require_gm(access)

    def command(batch: JournalBatch) -> None:
        hauls.split(batch, wanted, _looter(batch, wanted.bodies, wanted.among))

    return _run(access, "split", command, key)
