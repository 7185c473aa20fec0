"""The typed sheet. Each game subclasses it with its own figures."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, Self

from typing_extensions import TypedDict


@dataclass(frozen=True, kw_only=True)
class Stats:
    """A character's derived values as typed attributes. They have the names of the keys of `sheet`."""

    name: str
    ruleset: str
    warnings: list[str]

    @classmethod
    def _of(cls, sheet: Mapping[str, Any]) -> Self:
        return cls(**{field.name: sheet[field.name] for field in fields(cls) if field.name in sheet})


class ImplantStatus(TypedDict):
    state: Literal["running", "idle", "failed"]
    charges: int | None


class SlotUse(TypedDict):
    used: int
    capacity: int


class EffectStatus(TypedDict):
    """Something that lasts for a while. `minutes` and `seconds` each give all the time that is left."""

    id: str
    name: str
    kind: Literal["effect", "implant", "spell", "condition"]
    modifiers: dict[str, int]
    rounds: int | None
    minutes: int | None
    seconds: int | None
    until: str
    left: str


@dataclass(frozen=True, kw_only=True)
class ImplantStats(Stats):
    """The figures of every game that has implants."""

    strain: int
    strain_tier: int
    energy: int
    overloaded: list[str]
    heal_penalty: int
    magic_penalty: int
    pending_failures: int
    implants: dict[str, ImplantStatus]
    slots: dict[str, SlotUse]
    effects: list[EffectStatus]
    clock: int | None
