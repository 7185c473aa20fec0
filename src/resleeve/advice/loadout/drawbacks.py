"""What a loadout's score does not show: the values that get worse, and how long each implant works."""

from typing import Any, NamedTuple

from resleeve.advice.sheet_values import readables
from resleeve.core.messages import Message, msg
from resleeve.core.model import Number
from resleeve.rules.games import sheet
from resleeve.rules.implants.game_interface import Augmented
from resleeve.rules.implants.implant import Design

_LOWER_IS_BETTER = ("minimum_roll", "rest_minimum_roll", "base_stress")
_PENALTIES = ("heal_penalty", "magic_penalty")


class Drawback(NamedTuple):
    name: str
    label: Message
    before: Number
    after: Number

    def report(self) -> dict[str, Any]:
        return {"label": self.label, "before": self.before, "after": self.after}


def losses(before: Augmented, after: Augmented) -> list[Drawback]:
    sheets, bodies = (sheet(before), sheet(after)), (before.body(), after.body())
    values = [
        Drawback(name, label, *(read(one) or 0 for one in sheets)) for name, label, read in readables(before)
    ]
    values += [
        Drawback(name, msg(f"implants.{name}"), *(getattr(body, name).total for body in bodies))
        for name in _PENALTIES
    ]
    return [
        one
        for one in values
        if (one.after > one.before if one.name in _LOWER_IS_BETTER + _PENALTIES else one.after < one.before)
    ]


def duration(implant: Design) -> Message:
    """When its effects count, and how often it can be used."""
    if implant.activation == "passive":
        parts = [msg("advice_view.lasts.always")]
    else:
        count = 1 if implant.rounds == "1" else 2
        parts = [msg(f"advice_view.lasts.{implant.lasts}", rounds=implant.rounds, count=count)]
        if implant.ends_on_attack:
            parts.append(msg("advice_view.lasts.until_attack"))
    if implant.charges is not None:
        parts.append(msg("advice_view.lasts.charges", count=implant.charges))
    if implant.uses is not None:
        period = msg(f"implants.choice.uses_per.{implant.uses_per}")
        parts.append(msg("library.fact.uses", count=implant.uses, period=period))
    return msg("common.list", items=parts)
