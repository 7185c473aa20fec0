"""The actions of the horror extension: stress, dread and quirks. Eclipse Phase's Stress is unrelated."""

from typing import Annotated

from resleeve.core.errors import Refused
from resleeve.core.hints import Advanced, FromCatalogue
from resleeve.core.messages import msg
from resleeve.core.model import Count, Name, Whole
from resleeve.dice import Sum
from resleeve.rules.common import prices
from resleeve.rules.common.action import Result
from resleeve.rules.common.effects import MOST_MINUTES, Dose
from resleeve.rules.common.timing import under
from resleeve.rules.phasesix import checks
from resleeve.rules.phasesix.actions.base import PhaseSixAction, Play, Rolling
from resleeve.rules.phasesix.actions.inventory import one_of, replace_entry, require_entry
from resleeve.rules.phasesix.entries import Quirk
from resleeve.rules.phasesix.sheet import PhaseSixSheet

DREAD_TABLE = {
    4: "nausea",
    8: "anxiety",
    10: "shock",
    12: "panic",
    14: "confusion",
    16: "hallucinations",
    18: "blindness",
}
"""Each effect under the highest total of 3d6 that gives it."""
_DREAD_NAMES = {
    "nausea": ("nausea", "Übelkeit"),
    "anxiety": ("anxiety", "Angst"),
    "shock": ("shock", "Schock"),
    "panic": ("panic", "Panik"),
    "confusion": ("confusion", "Verwirrung"),
    "hallucinations": ("hallucinations", "Halluzinationen"),
    "blindness": ("blindness", "Blindheit"),
}
"""An effect is stored with its name in both languages."""


class HorrorAction(PhaseSixAction):
    area = "phasesix_beyond"
    option = ("horror", msg("phasesix_beyond.refused.no_horror"))
    deliberate = False


def _fall_into_dread(state: Play) -> Result:
    sheet = PhaseSixSheet(state.me)
    faces = state.throw(Sum(3), msg("phasesix_beyond.dread_effect"))
    length = state.throw(Sum(1), msg("phasesix_beyond.dread_hours"))
    effect = next(effect for highest, effect in DREAD_TABLE.items() if sum(faces) <= highest)
    hours = max(1, sum(length) - sheet["resistance"])
    state.change(dread=True, stress=max(0, sheet["max_stress"]))
    name = msg(f"phasesix_beyond.dread.{effect}")
    told = msg("phasesix_beyond.event.dread", name=state.me.name, effect=name, hours=hours)
    state.say(told, "bad", faces + length)
    english, german = _DREAD_NAMES[effect]
    dose = Dose(minutes=min(60 * hours, MOST_MINUTES), until="rest")
    state.me = under(state.me, dose.effect("dread", f"Dread: {english}", {"de": f"Grauen: {german}"}))
    return {"dread": {"effect": effect, "hours": hours}}


def _gain_stress(state: Play, amount: int) -> Result:
    if not amount:
        return {"dread": None}
    sheet = PhaseSixSheet(state.me)
    state.change(stress=max(0, min(sheet.stress + amount, sheet["max_stress"])))
    stress = PhaseSixSheet(state.me).stress
    told = msg("phasesix_beyond.event.stress", name=state.me.name, amount=amount, stress=stress)
    state.say(told, "bad" if amount > 0 else "good")
    return _fall_into_dread(state) if amount > 0 and stress >= sheet["max_stress"] else {"dread": None}


class StressTest(Rolling, HorrorAction):
    """Face something that is not of this world. A creature's 1/2 is 1 stress if passed, 2 if failed."""

    do = "stress_test"
    menu = "rolls"
    for_party = True
    asked_with = ("passed", "failed", "difficulty")
    passed: Count = 0
    failed: Count = 1

    def run(self, state: Play) -> Result:
        check = checks.stress_test(PhaseSixSheet(state.me)).harder(checks.difficulty_term(self.difficulty))
        rolled = self.attempt(state, check)
        return rolled.figures() | _gain_stress(state, self.passed if rolled.success else self.failed)


class ChangeStress(HorrorAction):
    """Gain stress without a test, or shed some with a negative amount. `dread` causes that outright."""

    do = "change_stress"
    menu = "harm"
    menu_order = -1
    for_party = rolls = True
    amount: Whole = 0
    dread: Annotated[bool, Advanced()] = False

    def run(self, state: Play) -> Result:
        if self.dread:
            return _fall_into_dread(state)
        if self.amount < 0 and state.me.dread:
            raise Refused(msg("phasesix_beyond.refused.in_dread"))
        if not self.amount:
            state.say(msg("phasesix.event.nothing"))
        return _gain_stress(state, self.amount)


class TakeQuirk(HorrorAction):
    """Pick the quirk that dread has left. The GM can add one at any time."""

    do = "take_quirk"
    menu = "harm"
    quirk: Annotated[Quirk, FromCatalogue("quirks")]

    def run(self, state: Play) -> None:
        if not state.me.owed_quirks:
            state.require_gm()
        if any(own.id == self.quirk.id for own in state.me.quirks):
            raise Refused(msg("phasesix_life.refused.has_it", entry=self.quirk.label))
        if self.quirk.effects:
            prices.check_unpriced(state, "quirks", self.quirk)
        state.change(quirks=(*state.me.quirks, self.quirk), owed_quirks=max(0, state.me.owed_quirks - 1))
        state.say(msg("phasesix_beyond.event.quirk", name=state.me.name, quirk=self.quirk.label))


class CureQuirk(PhaseSixAction):
    """End a quirk after long therapy. Without one named, waive a quirk that is still to be picked."""

    area = "phasesix_beyond"
    do = "cure_quirk"
    menu = "care"
    gm_only = True
    quirk: Annotated[Name | None, one_of(lambda me: me.quirks)] = None

    def run(self, state: Play) -> None:
        if self.quirk is not None:
            quirk = require_entry(state.me.quirks, self.quirk)
            replace_entry(state, "quirks", quirk, None)
            state.say(msg("phasesix_beyond.event.cured", name=state.me.name, quirk=quirk.label), "good")
        elif state.me.owed_quirks:
            state.change(owed_quirks=state.me.owed_quirks - 1)
            state.say(msg("phasesix_beyond.event.spared", name=state.me.name), "good")
        else:
            raise Refused(msg("phasesix_beyond.refused.no_quirk"))
