"""A character as two JSON texts, and the differences by which the journal leads back to earlier ones."""

import json
from typing import Any, NamedTuple

from resleeve.formats.backups import BACKUPS, CHANGES, as_changes
from resleeve.formats.differences import Patch, difference, patched
from resleeve.rules.games import game
from resleeve.server.store.serialization import as_text, damaged, unpack


class StoredCharacter(NamedTuple):
    document: str
    """The character document without its options and its backups."""
    backups: str = ""
    """Its `backup_changes`, if it has any. Few actions change them, so they have a table of their own."""

    @staticmethod
    def of(data: dict[str, Any]) -> "StoredCharacter":
        """From a character document with its backups in either form."""
        document = dict(data)
        changes = document.pop(CHANGES, None)
        if isinstance(data.get(BACKUPS), list) and game(data["ruleset"]).character.backup_model:
            changes = as_changes(document.pop(BACKUPS))
        return StoredCharacter(as_text(document), as_text(changes) if changes else "")

    def data(self) -> dict[str, Any]:
        """Both parts as one document. The journal's differences refer to this."""
        return {**json.loads(self.document), **({CHANGES: json.loads(self.backups)} if self.backups else {})}

    def difference_to(self, other: "StoredCharacter") -> Patch:
        if self.backups == other.backups:
            return difference(json.loads(self.document), json.loads(other.document))
        return difference(self.data(), other.data())


def before_change(data: dict[str, Any], before: bytes | memoryview) -> dict[str, Any]:
    """The document before a change, from the one after it and `ParticipantRow.before`.

    Raises `Refused` if the two do not fit together.
    """
    stored = unpack(before)
    try:
        # An entry from version 1 of the database holds the whole earlier document.
        earlier = StoredCharacter.of(stored).data() if isinstance(stored, dict) else patched(data, stored)
    except (ValueError, TypeError, LookupError, RecursionError):
        raise damaged() from None
    if not isinstance(earlier, dict):
        raise damaged()
    return earlier
