"""The actions of the magic extension: learning spells and casting them."""

from operator import attrgetter
from typing import Annotated

from resleeve.core.errors import Refused
from resleeve.core.hints import Advanced, FromCatalogue, Other
from resleeve.core.messages import msg
from resleeve.core.model import Count, Name
from resleeve.rules.common import prices
from resleeve.rules.common.action import Result
from resleeve.rules.common.effects import Dose
from resleeve.rules.common.guards import need
from resleeve.rules.common.ids import copy_id
from resleeve.rules.common.timing import start_effect
from resleeve.rules.phasesix import checks, harm
from resleeve.rules.phasesix.actions.action_costs import spend_across_turns, spend_actions
from resleeve.rules.phasesix.actions.base import (
    PhaseSixAction,
    Play,
    Rolling,
    Someone,
    require_able,
    require_alive,
    spend,
)
from resleeve.rules.phasesix.actions.effects import apply_health
from resleeve.rules.phasesix.actions.inventory import one_of, replace_entry, require_available, require_entry
from resleeve.rules.phasesix.belongings import OwnSpell, copy_of
from resleeve.rules.phasesix.durations import spell_duration
from resleeve.rules.phasesix.entries import Spell, SpellModification
from resleeve.rules.phasesix.sheet import PhaseSixSheet

CHAOTIC_FROM = 6
"""The magic level from which every spell has side effects."""
LearnedSpell = Annotated[Name, one_of(lambda me: me.spells)]


class MagicAction(PhaseSixAction):
    area = "phasesix_beyond"
    menu = "magic"


_MAGIC = ("magic", msg("phasesix_beyond.refused.no_magic"))


def _require_points(state: Play, cost: int) -> None:
    """Refuses a cost above the spell points left, except in creation."""
    left = PhaseSixSheet(state.me)["spell_points_left"]
    if cost > max(0, left) and not state.me.creating:
        raise Refused(msg("phasesix_beyond.refused.spell_points", cost=cost, left=left))


class LearnSpell(MagicAction):
    """Learn a spell for spell points. A template must open its origin."""

    do = "learn_spell"
    option = _MAGIC
    lengthy = True
    spell: Annotated[Spell, FromCatalogue("spells")]

    def run(self, state: Play) -> Result:
        if not PhaseSixSheet(state.me).may_learn(self.spell.category):
            raise Refused(msg("phasesix.warning.origin", spell=self.spell.label))
        require_available(state.me, self.spell)
        _require_points(state, self.spell.cost)
        prices.check_entry(state, "spells", self.spell, attrgetter("cost"), prices.points)
        spell = copy_of(self.spell, OwnSpell, copy_id(self.spell.id, (own.id for own in state.me.spells)))
        state.change(spells=(*state.me.spells, spell))
        state.say(msg("phasesix_beyond.event.learned", spell=spell.label, cost=spell.cost), "good")
        return {"id": spell.id}


class ModifySpell(MagicAction):
    """Add a spell template to a learned spell, for spell points. The same one can be added again."""

    do = "modify_spell"
    option = _MAGIC
    rare = lengthy = True
    spell: LearnedSpell
    modification: Annotated[SpellModification, FromCatalogue("spell_modifications")]

    def run(self, state: Play) -> None:
        _require_points(state, self.modification.cost)
        prices.check_entry(state, "spell_modifications", self.modification, attrgetter("cost"), prices.points)
        spell = require_entry(state.me.spells, self.spell)
        added = self.modification
        replace_entry(state, "spells", spell, spell.replace(modifications=(*spell.modifications, added)))
        state.say(msg("phasesix_beyond.event.modified", spell=spell.label, modification=added.label))


class ForgetSpell(MagicAction):
    """Forget a spell, and get its points back."""

    do = "forget_spell"
    rare = True
    spell: LearnedSpell

    def run(self, state: Play) -> None:
        if state.me.fight:
            state.forbid(msg("phasesix.refused.in_fight"), strictly=True)
        spell = require_entry(state.me.spells, self.spell)
        replace_entry(state, "spells", spell, None)
        if state.me.concentrating == spell.id:
            apply_health(state, state.me.replace(concentrating=None))
        state.say(msg("phasesix_beyond.event.forgotten", spell=spell.label, points=spell.points))


class CastSpell(Rolling, MagicAction):
    """Cast a learned spell. Its arcana is spent even if it fails, and each success adds to its power."""

    do = "cast_spell"
    option = _MAGIC
    reaches_others = True
    spell: LearnedSpell
    target: Someone = None
    """Whom it heals or puts under its effect; by default the caster."""
    magic_level: Annotated[Count | None, Advanced()] = None

    def run(self, state: Play) -> Result:
        sheet = PhaseSixSheet(state.me)
        require_able(state)
        spell = require_entry(state.me.spells, self.spell)
        if state.me.concentrating:
            raise Refused(msg("phasesix_beyond.refused.concentrating"))
        patient = state.me if self.target is None else state.other(self.target)
        if spell.heals:
            require_alive(patient)
        arcana = spell.figure("arcana")
        state.me = spend(state.me, "arcana", arcana)
        state.say(msg("phasesix_beyond.event.casts", name=state.me.name, spell=spell.label, arcana=arcana))
        spend_across_turns(state, spell.figure("actions"))
        rolled = self.attempt(state, checks.spell(sheet, spell, patient, self.difficulty))
        level = state.me.options.magic_level if self.magic_level is None else self.magic_level
        side_effects = (rolled.faces + rolled.destiny).count(1) == 2 or level >= CHAOTIC_FROM
        power = spell.figure("power") + rolled.successes if rolled.success else None
        if power is not None:
            state.say(msg("phasesix_beyond.event.power", spell=spell.label, power=power, level=level), "good")
            if spell.heals:
                patient = state.me if self.target is None else patient
                amount = spell.heals.amount(power, level)
                healed = harm.treated(patient, rolled.successes, spell=True, amount=amount)
                apply_health(state, healed, self.target)
            self._take_effect(state, spell, power, level)
        if side_effects:
            state.say(msg("phasesix_beyond.event.side_effects"), "bad")
        return {**rolled.figures(), "power": power, "side_effects": side_effects}

    def _take_effect(self, state: Play, spell: OwnSpell, power: int, level: int) -> None:
        """The caster's sheet shows the time left, and the modifiers go to the target."""
        dose = spell_duration(spell.duration, power, level, spell.figure("arcana"))
        if modifiers := spell.modifiers(power):
            dose = dose or (Dose() if spell.concentration else Dose(rounds=1))
        if dose:
            own = {} if self.target else modifiers
            flags = {"concentration": spell.concentration, "voluntary": True}
            start_effect(state, dose.effect_of(spell, spell.id, modifiers=own, **flags))
            if self.target:
                start_effect(state, dose.effect_of(spell, spell.id, modifiers=modifiers), on=self.target)
        state.change(concentrating=spell.id if spell.concentration else None)


class EndSpell(MagicAction):
    """Stop concentrating on a spell."""

    do = "end_spell"
    needs = (need(lambda me: me.concentrating, msg("phasesix_beyond.refused.not_concentrating")),)
    deliberate = False

    def run(self, state: Play) -> None:
        apply_health(state, state.me.replace(concentrating=None))


class RedirectSpell(Rolling, MagicAction):
    """Turn a running spell on another target, for an action and 1 arcana."""

    do = "redirect_spell"
    option = _MAGIC

    def run(self, state: Play) -> Result:
        sheet = PhaseSixSheet(state.me)
        require_able(state)
        state.me = spend(state.me, "arcana", 1)
        spend_actions(state, 1)
        return self.attempt(state, checks.plain_casting(sheet, self.difficulty)).figures()


class Duel(MagicAction):
    """A magic duel: both roll Spell casting, and the loser takes the difference in wounds."""

    do = "duel"
    option = _MAGIC
    rolls = gm_only = final = True
    opponent: Annotated[Name, Other()]

    def run(self, state: Play) -> Result:
        opponent, rolls = state.other(self.opponent), []
        for reference, mage in (("", state.me), (self.opponent, opponent)):
            check = checks.plain_casting(checks.able_sheet(mage))
            state.say(msg("phasesix_beyond.event.duels", name=mage.name))
            rolls.append(state.attempt(check, reference))
        lead = rolls[0].successes - rolls[1].successes
        apply_health(state, harm.wounded(state.me, -lead))
        apply_health(state, harm.wounded(opponent, lead), self.opponent)
        return {"lead": lead, "rolls": [rolled.figures() for rolled in rolls]}
