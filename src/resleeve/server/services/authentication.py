"""Finds the visitor that a token belongs to, and their access to a campaign."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from resleeve.core.messages import msg
from resleeve.server.config import config
from resleeve.server.errors import NotSignedIn, not_found
from resleeve.server.services.access import CampaignAccess, Visitor, confined
from resleeve.server.services.records import Campaign, Member
from resleeve.server.services.tokens import attempts
from resleeve.server.store import queries
from resleeve.server.store.models import ID_LENGTH, CampaignRow, CharacterRow, MemberRow, TokenRow
from resleeve.server.store.serialization import digest

_ID = re.compile(f"[a-z]{{{ID_LENGTH}}}")


def checked_id(text: str) -> str:
    """Raises `NotFound` for text that cannot be an id, so that it never reaches the database."""
    if not _ID.fullmatch(text):
        raise not_found()
    return text


def by_cookie(token: str) -> Visitor:
    """A missing or revoked cookie gives a visitor who is not signed in."""
    return _visitor(digest(token), ("device",)) if token else Visitor()


def by_bearer(token: str, address: str) -> Visitor:
    """Raises `NotSignedIn`, or `Busy` after too many wrong tokens from that address."""
    if attempts.is_chosen_owner_token(token, address):
        return Visitor(owner=True)
    kinds = ("device", "invite") if config().owner_token else ("device", "invite", "owner")
    visitor = _visitor(digest(token), kinds)
    if not visitor.signed_in:
        raise attempts.failed(address)
    return visitor


def _visitor(token_digest: str, kinds: Collection[str]) -> Visitor:
    rows = [row for row in queries.tokens("digest", [token_digest]) if row[0].kind in kinds]
    owner = next((token.id for token, member, _ in rows if member is None), "")
    accesses = {access.campaign.id: access for access in _accesses(rows)}
    return Visitor(bool(owner), accesses, owner, token_digest)


def _accesses(rows: Iterable[tuple[TokenRow, MemberRow | None, CampaignRow | None]]) -> list[CampaignAccess]:
    return [
        CampaignAccess(Campaign.of(campaign), Member.of(member), token.id)
        for token, member, campaign in rows
        if member and campaign
    ]


def require_signed_in(visitor: Visitor) -> None:
    if not visitor.signed_in:
        raise NotSignedIn(msg("server.not_signed_in"))


def campaign_access(visitor: Visitor, campaign_id: str, *, deleted_too: bool = False) -> CampaignAccess:
    """Raises `NotSignedIn` or `NotFound`. With `deleted_too`, a GM also finds a deleted campaign."""
    require_signed_in(visitor)
    if visitor.owner:
        row = queries.campaign(checked_id(campaign_id))
        campaign = Campaign.of(row) if row else None
    else:
        campaign = visitor.accesses[campaign_id].campaign if campaign_id in visitor.accesses else None
    if campaign is None:
        raise not_found()
    return access_at(visitor, campaign, deleted_too=deleted_too)


def access_at(visitor: Visitor, campaign: Campaign, *, deleted_too: bool = False) -> CampaignAccess:
    access = (
        CampaignAccess(campaign, None, visitor.token_id)
        if visitor.owner
        else visitor.accesses.get(campaign.id)
    )
    if access is None or (campaign.deleted and not (deleted_too and access.gm)):
        raise not_found()
    return _with_own(replace(access, campaign=campaign))


def _with_own(access: CampaignAccess) -> CampaignAccess:
    if not confined(access):
        return access
    own = CharacterRow.objects.filter(owner_id=access.member_id).values_list("id", flat=True)
    return replace(access, own=frozenset(own))


def renewed(campaign: Campaign, token_ids: Collection[str]) -> dict[str, CampaignAccess]:
    """The current access of each of these tokens, without those that have lost it."""
    if campaign.deleted:
        return {}
    rows = queries.tokens("id", token_ids)
    owners = ["", *(token.id for token, member, _ in rows if member is None)]
    accesses = [*(CampaignAccess(campaign, None, token_id) for token_id in owners), *_accesses(rows)]
    return {access.token_id: _with_own(replace(access, campaign=campaign)) for access in accesses}
