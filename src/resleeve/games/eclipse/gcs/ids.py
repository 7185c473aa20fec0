"""Ids that GCS accepts, and that stay the same from one export of a character to the next."""

import base64
import hashlib
from collections.abc import Sequence
from typing import Any

from resleeve.games.eclipse.gcs import keys
from resleeve.rules.gurps.rows import Equipment, EquipmentModifier, Row, Skill, Trait
from resleeve.rules.gurps.rows.row import R


def derived_id(letter: str, *seed: object) -> str:
    digest = hashlib.blake2b(repr(seed).encode(), digest_size=12).digest()
    return letter + base64.urlsafe_b64encode(digest).decode()


def kind_of(row: Row) -> str:
    """The row's kind, as `keys` names it."""
    if isinstance(row, Skill):
        return "spell" if row.kind.endswith("spell") else "skill"
    if isinstance(row, Trait | Equipment):
        return "trait" if isinstance(row, Trait) else "equipment"
    return "equipment_modifier" if isinstance(row, EquipmentModifier) else "trait_modifier"


class Ids:
    """Gives each row an id of its own. One that came from GCS keeps its id."""

    def __init__(self) -> None:
        self.originals: dict[str, Row] = {}
        self._repeats: dict[tuple[str, str], int] = {}

    def assign(self, rows: Sequence[R], scope: str) -> tuple[R, ...]:
        return tuple(self._one(row, scope) for row in rows)

    def _one(self, row: R, scope: str) -> R:
        letter = keys.LETTERS[row.kind if isinstance(row, Skill) and row.children is None else kind_of(row)]
        letter = letter if row.children is None else letter.upper()
        id = row.id
        while id in self.originals or not (keys.TID.fullmatch(id) and id[0] == letter):
            self._repeats[scope, row.id] = repeat = self._repeats.get((scope, row.id), 0) + 1
            id = derived_id(letter, scope, row.id, repeat)
        self.originals[id] = row
        changes: dict[str, Any] = {"id": id}
        if row.children:
            changes["children"] = self.assign(row.children, scope)
        if modifiers := getattr(row, "modifiers", ()):
            changes["modifiers"] = self.assign(modifiers, id)
        return row.replace(**changes)
