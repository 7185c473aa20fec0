"""One way of attacking with a trait, a skill or a piece of equipment."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator

from resleeve.core import limits
from resleeve.core.hints import Advanced, Hidden
from resleeve.core.model import Exact, Prose
from resleeve.rules.gurps.rows.default import WrittenDefault
from resleeve.rules.gurps.rows.row import Part


class Damage(Part):
    """In a file it can be text: `sw+1 cut`, `3d(2) burn`."""

    type: Prose = ""
    st: Prose = ""
    """`thr` or `sw`, for damage that depends on ST; also with `lift_`, `tk_` or `iq_` before it."""
    st_multiplier: Annotated[Exact, Hidden()] = 1
    leveled: Annotated[bool, Hidden()] = False
    """The ST-based dice count once for each level of the trait."""
    base: Prose = ""
    """Dice, such as `2d+1` or `-1`."""
    base_leveled: Annotated[Prose, Hidden()] = ""
    """Dice for each level of the trait."""
    modifier_per_die: Annotated[Exact, Hidden()] = 0
    armor_divisor: Exact = 1
    fragmentation: Annotated[Prose, Hidden()] = ""
    fragmentation_type: Annotated[Prose, Hidden()] = ""
    fragmentation_armor_divisor: Annotated[Exact, Hidden()] = 1


_DAMAGE = re.compile(
    r"(?P<st>thr|sw)?(?P<base>(?:\d*[dw]6?)?(?:[+-]?\d+)?(?:[x×]\d+)?) ?"
    r"(?:\((?P<armor_divisor>\d+(?:\.\d+)?)\))? ?(?P<type>.*)",
    re.IGNORECASE,
)


def _from_text(data: Any) -> Any:
    if isinstance(data, str) and len(data) <= limits.NAME:
        parts = _DAMAGE.match(re.sub(r"(?<=[\drdw]) *([+-]) *(?=\d)", r"\1", data.replace("−", "-").strip()))
        return {key: value.lower() for key, value in parts.groupdict().items() if value} if parts else data
    return data


class Weapon(Part):
    """The figures are text, as the rulebooks' tables print them."""

    usage: Prose = ""
    notes: Annotated[Prose, Advanced()] = ""
    damage: Annotated[Damage, BeforeValidator(_from_text, json_schema_input_type=Damage | str)]
    defaults: tuple[WrittenDefault, ...] = ()
    """The skills with which it can be used."""
    strength: Annotated[Prose, Advanced()] = ""
    ranged: Annotated[bool, Hidden()] = False
    """Only needed without a `range`."""
    reach: Prose = ""
    parry: Prose = ""
    block: Annotated[Prose, Advanced()] = ""
    accuracy: Prose = ""
    range: Prose = ""
    rate_of_fire: Prose = ""
    shots: Prose = ""
    bulk: Annotated[Prose, Advanced()] = ""
    recoil: Annotated[Prose, Advanced()] = ""
    hidden: Annotated[bool, Hidden()] = False

    @property
    def is_ranged(self) -> bool:
        return self.ranged or bool(self.range)
