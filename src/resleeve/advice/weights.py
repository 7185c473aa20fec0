"""The weights that a player gives to attributes and skills, and their text form."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from resleeve.core.errors import Invalid
from resleeve.core.messages import msg
from resleeve.core.model import Exact, Map, Name, Number

MOST_WEIGHTS = 40
HEAVIEST = 10_000

# A comma separates, unless it stands in brackets or between the digits of a weight.
_ITEM = re.compile(r"((?:\([^()]*\)|[^,;=])+)(?:=\s*([^,;]*(?:(?<=\d),\d+(?=\s*(?:[,;]|$)))?))?")


def _from_text(value: Any) -> Any:
    """`shooting=2, perception`, or a list of such, as a mapping."""
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        value = ";".join(value)
    if not isinstance(value, str):
        return value
    weights: dict[str, Any] = {}
    for found in _ITEM.finditer(value[:10_000]):
        if (name := found[1].strip()) in weights:
            raise Invalid(msg("input.duplicate", word=name))
        if name:
            weights[name] = 1 if found[2] is None else found[2]
    return weights


def _usable(weights: Mapping[str, Number]) -> Mapping[str, Number]:
    if not weights:
        raise Invalid(msg("advice.invalid.no_weights"))
    if len(weights) > MOST_WEIGHTS:
        raise Invalid(msg("input.list_too_long", limit=MOST_WEIGHTS))
    for name, weight in weights.items():
        if not -HEAVIEST <= weight <= HEAVIEST:
            raise Invalid(msg("input.at_most", limit=HEAVIEST), name)
    return weights


Weights = Annotated[Map[Name, Exact], AfterValidator(_usable), BeforeValidator(_from_text)]
