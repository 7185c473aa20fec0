"""The magic extension: learning spells and casting them."""

from operator import attrgetter
from typing import Annotated

from resleeve.core.errors import Refused
from resleeve.core.hints import Advanced, FromCatalogue, Other
from resleeve.core.messages import msg
from resleeve.core.model import Count, Name
from resleeve.rules.common import prices
from resleeve.rules.common.action import Result
from resleeve.rules.implants.implant import copy_id
from resleeve.rules.phasesix import checks, harm
from resleeve.rules.phasesix.actions.base import (
    PhaseSixAction,
    Play,
    Rolling,
    Someone,
    find,
    need_able,
    need_alive,
    need_available,
    one_of,
    put,
    spend,
    spend_actions,
    spend_long,
    undergo,
)
from resleeve.rules.phasesix.belongings import OwnSpell, copy_of
from resleeve.rules.phasesix.entries import Spell, SpellModification
from resleeve.rules.phasesix.sheet import PhaseSixSheet

CHAOTIC_FROM = 6
"""The magic level from which every spell has side effects."""
Learned = Annotated[Name, one_of(lambda me: me.spells)]


class MagicAction(PhaseSixAction):
    area = "phasesix_beyond"


def _need_magic(turn: Play) -> PhaseSixSheet:
    if not turn.me.options.magic:
        raise Refused(msg("phasesix_beyond.refused.no_magic"))
    return PhaseSixSheet(turn.me)


def _need_points(turn: Play, cost: int) -> None:
    """As with reputation, creation may overdraw them for a while."""
    left = _need_magic(turn)["spell_points_left"]
    if cost > max(0, left) and not turn.me.creating:
        raise Refused(msg("phasesix_beyond.refused.spell_points", cost=cost, left=left))


class LearnSpell(MagicAction):
    """Learn a spell for spell points. A template must open its origin."""

    do = "learn_spell"
    lengthy = True
    spell: Annotated[Spell, FromCatalogue("spells")]

    def run(self, turn: Play) -> Result:
        if not _need_magic(turn).may_learn(self.spell.category):
            raise Refused(msg("phasesix.warning.origin", spell=self.spell.label))
        need_available(turn.me, self.spell)
        _need_points(turn, self.spell.cost)
        prices.check_entry(turn, "spells", self.spell, attrgetter("cost"), prices.points)
        spell = copy_of(self.spell, OwnSpell, copy_id(self.spell.id, (own.id for own in turn.me.spells)))
        turn.change(spells=(*turn.me.spells, spell))
        turn.say(msg("phasesix_beyond.event.learned", spell=spell.label, cost=spell.cost), "good")
        return {"id": spell.id}


class ModifySpell(MagicAction):
    """Add a spell template to a learned spell, for spell points. The same one can be added again."""

    do = "modify_spell"
    lengthy = True
    spell: Learned
    modification: Annotated[SpellModification, FromCatalogue("spell_modifications")]

    def run(self, turn: Play) -> None:
        _need_points(turn, self.modification.cost)
        prices.check_entry(turn, "spell_modifications", self.modification, attrgetter("cost"), prices.points)
        spell = find(turn.me.spells, self.spell)
        put(turn, "spells", spell, spell.but(modifications=(*spell.modifications, self.modification)))
        turn.say(
            msg("phasesix_beyond.event.modified", spell=spell.label, modification=self.modification.label)
        )


class ForgetSpell(MagicAction):
    """Forget a spell, and get its points back."""

    do = "forget_spell"
    spell: Learned

    def run(self, turn: Play) -> None:
        if turn.me.fight:
            turn.forbid(msg("phasesix.refused.in_fight"), strictly=True)
        spell = find(turn.me.spells, self.spell)
        put(turn, "spells", spell, None)
        if turn.me.concentrating == spell.id:
            turn.change(concentrating=None)
        turn.say(msg("phasesix_beyond.event.forgotten", spell=spell.label, points=spell.points))


class CastSpell(Rolling, MagicAction):
    """Cast a learned spell. Its arcana is spent even if it fails, and each success adds to its power."""

    area = "phasesix_beyond"
    do = "cast_spell"
    reaches_others = True
    spell: Learned
    target: Someone = None
    """Whom a healing spell heals; by default the caster."""
    magic_level: Annotated[Count | None, Advanced()] = None

    def run(self, turn: Play) -> Result:
        sheet = _need_magic(turn)
        need_able(turn)
        spell = find(turn.me.spells, self.spell)
        if turn.me.concentrating:
            raise Refused(msg("phasesix_beyond.refused.concentrating"))
        patient = turn.me if self.target is None else turn.other(self.target)
        if spell.heals:
            need_alive(patient)
        turn.me = spend(turn.me, "arcana", spell.figure("arcana"))
        turn.say(
            msg(
                "phasesix_beyond.event.casts",
                name=turn.me.name,
                spell=spell.label,
                arcana=spell.figure("arcana"),
            )
        )
        spend_long(turn, spell.figure("actions"))
        rolled = self.attempt(turn, checks.spell(sheet, spell, patient, self.difficulty))
        level = turn.me.options.magic_level if self.magic_level is None else self.magic_level
        side_effects = (rolled.faces + rolled.destiny).count(1) == 2 or level >= CHAOTIC_FROM
        power = spell.figure("power") + rolled.successes if rolled.success else None
        if power is not None:
            turn.say(msg("phasesix_beyond.event.power", spell=spell.label, power=power, level=level), "good")
            turn.change(concentrating=spell.id if spell.concentration else None)
            if spell.heals:
                patient = turn.me if self.target is None else patient
                amount = spell.heals.amount(power, level)
                undergo(turn, harm.treated(patient, rolled.successes, spell=True, amount=amount), self.target)
        if side_effects:
            turn.say(msg("phasesix_beyond.event.side_effects"), "bad")
        return {**rolled.figures(), "power": power, "side_effects": side_effects}


class EndSpell(MagicAction):
    """Stop concentrating on a spell."""

    do = "end_spell"
    deliberate = False

    def run(self, turn: Play) -> None:
        if not turn.me.concentrating:
            raise Refused(msg("phasesix_beyond.refused.not_concentrating"))
        undergo(turn, turn.me.but(concentrating=None))


class RedirectSpell(Rolling, MagicAction):
    """Turn a running spell on another target, for an action and 1 arcana."""

    area = "phasesix_beyond"
    do = "redirect_spell"

    def run(self, turn: Play) -> Result:
        sheet = _need_magic(turn)
        need_able(turn)
        turn.me = spend(turn.me, "arcana", 1)
        spend_actions(turn, 1)
        return self.attempt(turn, checks.plain_casting(sheet, self.difficulty)).figures()


class Duel(MagicAction):
    """A magic duel: both roll Spell casting, and the loser takes the difference in wounds."""

    do = "duel"
    rolls = True
    gm_only = final = True
    opponent: Annotated[Name, Other()]

    def run(self, turn: Play) -> Result:
        _need_magic(turn)
        opponent, rolls = turn.other(self.opponent), []
        for reference, mage in (("", turn.me), (self.opponent, opponent)):
            checks.able(mage)
            turn.say(msg("phasesix_beyond.event.duels", name=mage.name))
            rolls.append(turn.attempt(checks.plain_casting(PhaseSixSheet(mage)), reference))
        lead = rolls[0].successes - rolls[1].successes
        undergo(turn, harm.wounded(turn.me, -lead))
        undergo(turn, harm.wounded(opponent, lead), self.opponent)
        return {"lead": lead, "rolls": [rolled.figures() for rolled in rolls]}
