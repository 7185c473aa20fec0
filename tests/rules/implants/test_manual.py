import re
from pathlib import Path

import yaml

from resleeve.rules.implants.implant import Design
from resleeve.rules.phasesix.options import PhaseSixOptions
from tests.rules.phasesix.table import Seat

DOCS = Path(__file__).parents[3] / "docs"
IMPLANTS = (DOCS / "rules-implants.md").read_text(encoding="utf-8")


def test_the_example_plays():
    ada = Seat(**yaml.safe_load(re.search(r"```yaml\n(.*?)```", IMPLANTS, re.S)[1]))
    ada.do("activate", 2, implant="spring-spur")
    assert ada.do("attack", 5, 1, 1, weapon="spring-spur")["piercing"] == 1


def test_every_option_and_mechanism_is_listed():
    manual = IMPLANTS + (DOCS / "rules-phasesix.md").read_text(encoding="utf-8")
    fields = list(Design.model_fields)
    names = [*PhaseSixOptions.model_fields, *fields[fields.index("adds_slots") :]]
    assert [name for name in names if f"`{name}" not in manual] == []
