"""Sign-in tokens. Only their digests are stored."""

import hashlib
import hmac
import secrets
import threading
import time
from collections import OrderedDict
from datetime import datetime
from typing import Literal

from resleeve.core.messages import msg
from resleeve.server import limits
from resleeve.server.config import config
from resleeve.server.errors import Busy, NotSignedIn
from resleeve.server.store.models import SettingRow, TokenRow
from resleeve.server.store.serialization import digest
from resleeve.server.store.transactions import atomic

TokenKind = Literal["device", "invite", "recovery", "owner"]
_UNGUESSABLE = 24
_REMEMBERED_ADDRESSES = 10_000


def new_token() -> str:
    return secrets.token_hex(24)


def issue(
    kind: TokenKind, member_id: str | None, label: str = "", expires: datetime | None = None
) -> tuple[str, TokenRow]:
    token = new_token()
    row = TokenRow.objects.create(
        digest=digest(token), kind=kind, member_id=member_id, label=label, expires=expires
    )
    return token, row


def owner_token(*, reset: bool = False) -> str:
    """A token for the owner's link. Earlier ones keep working, until a reset or a change of the set one."""
    chosen = config().owner_token
    with atomic():
        if chosen:
            # Servers that start together may both find no row, which `get_or_create` allows for.
            fresh = {"value": lambda: _hashed(chosen, new_token())}
            last, created = SettingRow.objects.get_or_create(name="owner", defaults=fresh)
            if not created and last.value != (value := _hashed(chosen, last.value.partition(":")[0])):
                reset, last.value = True, value
                last.save()
        if reset:
            TokenRow.objects.filter(member=None).delete()
        return chosen or issue("owner", None)[0]


def _hashed(token: str, salt: str) -> str:
    """The salt and a slow hash, because a chosen token may be as weak as a password."""
    return f"{salt}:{hashlib.pbkdf2_hmac('sha256', digest(token).encode(), salt.encode(), 50_000).hex()}"


class Attempts:
    """Counts wrong tokens by address. A token that works is let through whatever the count."""

    def __init__(self) -> None:
        self._failures: OrderedDict[str, tuple[float, int]] = OrderedDict()
        self._owners: set[str] = set()
        self._lock = threading.Lock()

    def _count(self, address: str) -> tuple[float, int]:
        since, count = self._failures.get(address, (0.0, 0))
        now = time.monotonic()
        return (since, count) if count and now - since < limits.FAILED_SIGN_IN_SECONDS else (now, 0)

    def failed(self, address: str) -> NotSignedIn | Busy:
        with self._lock:
            since, count = self._count(address)
            self._failures[address] = (since, count + 1)
            if len(self._failures) > _REMEMBERED_ADDRESSES:
                self._failures.popitem(last=False)
        if count >= limits.FAILED_SIGN_INS:
            return Busy(msg("server.too_many_attempts", seconds=limits.FAILED_SIGN_IN_SECONDS))
        return NotSignedIn(msg("server.bad_token"))

    def is_chosen_owner_token(self, token: str, address: str) -> bool:
        """A short one could be guessed, so it is not compared for an address that has been guessing."""
        chosen = config().owner_token
        guessing = self._count(address)[1] >= limits.FAILED_SIGN_INS and address not in self._owners
        if not chosen or (guessing and len(chosen) < _UNGUESSABLE):
            return False
        if right := hmac.compare_digest(digest(token), digest(chosen)):
            self._owners.add(address)
        return right


attempts = Attempts()
