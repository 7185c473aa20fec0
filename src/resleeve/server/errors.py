"""What goes wrong on a server beyond bad input and the rules, and the HTTP status of each error."""

from resleeve.core.errors import InputError, NeedsGM, Refused, ResleeveError
from resleeve.core.messages import msg


class NotSignedIn(ResleeveError):
    """The request has no token, or none that still works."""


class Forbidden(Refused):
    """The visitor may know of this thing, but may not do this to it."""


class NotFound(Refused):
    """There is no such thing, or the visitor may not know of it. Both get the same reply."""


class Conflict(Refused):
    """Someone has changed what this edit would overwrite."""


class TooLarge(ResleeveError):
    """The request is over the limit for its size."""


class Busy(ResleeveError):
    """Too many such requests are running. A later one can succeed."""


class Unavailable(ResleeveError):
    """The database cannot be used just now."""


class DiskFull(Unavailable):
    """The database cannot be written to."""


_STATUSES: tuple[tuple[type[ResleeveError], int], ...] = (
    (NotSignedIn, 401),
    (Forbidden, 403),
    (NeedsGM, 403),
    (NotFound, 404),
    (TooLarge, 413),
    (InputError, 422),
    (Busy, 429),
    (DiskFull, 507),
    (Unavailable, 503),
)


def status_of(error: ResleeveError) -> int:
    return next((status for kind, status in _STATUSES if isinstance(error, kind)), 409)


def not_found() -> NotFound:
    return NotFound(msg("server.not_found"))


def require_room(count: int, limit: int) -> None:
    """Refuses to add one more where `count` has reached the limit."""
    if count >= limit:
        raise Refused(msg("server.too_many", limit=limit))
