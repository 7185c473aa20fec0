"""Who may see and do what. Everything here is pure."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

from resleeve.core.errors import NeedsGM
from resleeve.core.messages import msg
from resleeve.rules.common.events import Event
from resleeve.server.errors import Forbidden, not_found
from resleeve.server.services.records import (
    Campaign,
    CharacterSummary,
    Entry,
    Member,
    Participant,
    Record,
    Role,
)


@dataclass(frozen=True)
class CampaignAccess:
    """A place at one campaign's table. The owner has one everywhere, as a GM without a member."""

    campaign: Campaign
    member: Member | None
    token_id: str = ""
    """The device or invite by which it was taken."""
    own: frozenset[str] = frozenset()
    """Its characters. They are looked up only where players see nothing of each other's."""

    @property
    def role(self) -> Role:
        return self.member.role if self.member else "gm"

    @property
    def gm(self) -> bool:
        return self.role == "gm"

    @property
    def member_id(self) -> str | None:
        return self.member.id if self.member else None


@dataclass(frozen=True)
class Visitor:
    """Whoever sent a request. `seats.seat_in` and `characters.find` take them to a table."""

    owner: bool = False
    seats: Mapping[str, CampaignAccess] = field(default_factory=dict)
    """Their memberships, by campaign."""
    token_id: str = ""
    """The owner's device or link."""
    digest: str = field(default="", repr=False)

    @property
    def signed_in(self) -> bool:
        return self.owner or bool(self.seats)


class Sight(IntEnum):
    NONE = 0
    NAME = 1
    """The name and the portrait. The character can be targeted."""
    SUMMARY = 2
    SHEET = 3


_SIGHTS = {"nothing": Sight.NAME, "summary": Sight.SUMMARY, "sheet": Sight.SHEET}
UNDOABLE = ("action", "roll")


def owns(seat: CampaignAccess, card: CharacterSummary) -> bool:
    return seat.member is not None and card.owner_id == seat.member.id and not card.npc


def sight(seat: CampaignAccess, card: CharacterSummary) -> Sight:
    if seat.gm or owns(seat, card):
        return Sight.SHEET
    if card.hidden or card.deleted:
        return Sight.NONE
    return Sight.NAME if card.npc else _SIGHTS[seat.campaign.openness]


def controls(seat: CampaignAccess, card: CharacterSummary) -> bool:
    """Whether the seat may change this character."""
    return seat.gm or (seat.role == "player" and owns(seat, card))


def plays(seat: CampaignAccess) -> bool:
    """Whether the seat may change anything at all."""
    return seat.role != "spectator"


def confined(seat: CampaignAccess) -> bool:
    """Whether the seat's log leaves out other people's characters."""
    return not seat.gm and seat.campaign.openness == "nothing"


def as_seen(seat: CampaignAccess, record: Record) -> Record:
    """The character without what the GM keeps from this seat."""
    return record if seat.gm else record.without_secrets


def events_for(
    seat: CampaignAccess, cast: Sequence[Participant], events: Sequence[Event], *, own_actor: bool = True
) -> tuple[Event, ...]:
    """The events without the figures of NPCs, and of any others of whom the seat sees just the name."""
    foreign = (part for part in cast[own_actor:] if part.id not in seat.own)
    closed = {part.id for part in foreign if part.npc or part.hidden or confined(seat)}
    if seat.gm or not closed:
        return tuple(events)
    return tuple(filter(None, (one.without_figures() if one.about in closed else one for one in events)))


def view_of(seat: CampaignAccess, entry: Entry) -> Entry | None:
    """The entry as the seat may read it, if at all. The reasons for a roll show only with its sheet."""
    if seat.gm:
        return entry
    if entry.secret or entry.reader not in (None, seat.member_id):
        return None
    if not entry.cast:
        return entry
    if confined(seat) and not any(part.id in seat.own for part in entry.cast):
        return None
    mine = seat.member_id in (entry.author_id, entry.reader) or entry.cast[0].id in seat.own
    open_sheet = seat.campaign.openness == "sheet" and not any(part.npc for part in entry.cast)
    if len(entry.cast) > 1:
        events = events_for(seat, entry.cast, entry.masked or entry.events, own_actor=mine)
        if entry.events and not events:
            return None
        known = (entry.cast[0], *(part for part in entry.cast[1:] if not part.hidden))
        entry = replace(entry, cast=known, events=events, masked=())
    return entry if mine or open_sheet else entry.without_reasons


def may_undo(seat: CampaignAccess, entry: Entry) -> bool:
    """Players take back what they did themselves, unless dice fell. A later entry can still be in the way."""
    if entry.kind not in UNDOABLE or entry.undone:
        return False
    own = plays(seat) and entry.author_id == seat.member_id
    return seat.gm or (own and not entry.rolled and not entry.secret)


def may_reveal(seat: CampaignAccess, entry: Entry) -> bool:
    return seat.gm and entry.secret and entry.kind in UNDOABLE and not (entry.undone or entry.revealed)


def seen_alike(seat: CampaignAccess, view: Entry) -> Hashable:
    """Equal for all to whom an entry, as `view_of` gave it, looks the same."""
    told = tuple((event.message.code, bool(event.faces), bool(event.why)) for event in view.events)
    state = view.undone, view.secret, view.revealed
    return seat.campaign.id, view.seq, view.at, state, told, seat.gm, may_undo(seat, view)


def require_owner(visitor: Visitor) -> None:
    if not visitor.owner:
        raise Forbidden(msg("server.needs_owner"))


def require_gm(seat: CampaignAccess) -> None:
    if not seat.gm:
        raise NeedsGM(msg("common.needs_gm"))


def require_player(seat: CampaignAccess) -> None:
    if not plays(seat):
        raise Forbidden(msg("server.spectator"))


def require_sight(seat: CampaignAccess, card: CharacterSummary, level: Sight = Sight.SHEET) -> None:
    seen = sight(seat, card)
    if seen == Sight.NONE:
        raise not_found()
    if seen < level:
        raise Forbidden(msg("server.sheet_closed", name=card.name))


def require_control(seat: CampaignAccess, card: CharacterSummary) -> None:
    require_sight(seat, card, Sight.NAME)
    require_player(seat)
    if not controls(seat, card):
        raise Forbidden(msg("server.not_yours", name=card.name))
