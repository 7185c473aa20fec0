"""The base model of the entries in a Phase Six catalogue."""

from collections.abc import Collection, Mapping
from typing import Any, Literal

from pydantic import model_validator

from resleeve.core.model import Name, Named, Prose
from resleeve.rules.common.ids import slug
from resleeve.rules.implants.implant import Epoch

Extension = Literal["magic", "horror", "pantheon", "body_modifications"]


class Entry(Named):
    """`translations` may hold `name`, `rules` and `description`."""

    area = "entries"

    id: Name
    description: Prose = ""
    """What it looks like. Nothing here changes a roll."""
    category: Name = "other"
    """A key such as `blades`, or a group's own word."""
    epochs: tuple[Epoch, ...] = ()
    """Where it exists; none means everywhere."""
    extensions: tuple[Extension, ...] = ()
    """It needs one of these in the campaign; none means that it is always there."""

    @model_validator(mode="before")
    @classmethod
    def _id_from_name(cls, data: Any) -> Any:
        if isinstance(data, Mapping) and "id" not in data and isinstance(data.get("name"), str):
            return {**data, "id": slug(data["name"])}
        return data

    def exists_in(self, epoch: str | None) -> bool:
        return epoch is None or not self.epochs or epoch in self.epochs

    def exists_with(self, extensions: Collection[str]) -> bool:
        return not self.extensions or any(extension in extensions for extension in self.extensions)
