"""Field types for someone else who rolls in an action, given as a number or as another character."""

from typing import Annotated

from pydantic import Field

from resleeve.core.hints import Other
from resleeve.core.model import Name, Whole
from resleeve.rules.common.action import ActionState
from resleeve.rules.common.character import C

Opponent = Annotated[Whole | Name, Field(union_mode="left_to_right"), Other()]
"""Dice or a skill level, or another character."""
Practitioner = Annotated[Whole | Name, Field(union_mode="left_to_right"), Other(helps=True)]
"""The same, for someone who treats the character, such as a surgeon."""
Helper = Annotated[Whole | Name | None, Field(union_mode="left_to_right"), Other(helps=True)]
"""The same, or nobody."""


def person(state: ActionState[C], who: int | str) -> int | C:
    """The number as given, or the character that the text refers to."""
    return state.other(who) if isinstance(who, str) else who
