"""What a loadout's score does not show: the values that get worse, and how long each implant works."""

from typing import Any, NamedTuple

from resleeve.advice.sheet_values import sheet_values
from resleeve.core.messages import Message, msg
from resleeve.core.model import Number
from resleeve.rules.games import sheet
from resleeve.rules.implants.game_interface import Augmented
from resleeve.rules.implants.implant import Design

_PENALTIES = ("heal_penalty", "magic_penalty")


class ValueChange(NamedTuple):
    name: str
    label: Message
    before: Number
    after: Number

    def report(self) -> dict[str, Any]:
        return {"label": self.label, "before": self.before, "after": self.after}


def losses(before: Augmented, after: Augmented) -> list[ValueChange]:
    """The values and penalties that are worse afterwards."""
    sheets, bodies, found = (sheet(before), sheet(after)), (before.body(), after.body()), []
    for value in sheet_values(before):
        old, new = (value.read(one) or 0 for one in sheets)
        if new > old if value.lower_is_better else new < old:
            found.append(ValueChange(value.name, value.label, old, new))
    for name in _PENALTIES:
        old, new = (getattr(body, name).total for body in bodies)
        if new > old:
            found.append(ValueChange(name, msg(f"implants.{name}"), old, new))
    return found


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
