"""Actions that create and develop a character: lineage, templates, reputation, contacts and languages."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Annotated, ClassVar, Literal

from resleeve.core.errors import Refused
from resleeve.core.hints import Advanced, Choice, FromCatalogue, Pick
from resleeve.core.messages import msg
from resleeve.core.model import Name, Named, Prose, Whole
from resleeve.core.validation import unknown
from resleeve.rules.common import prices
from resleeve.rules.common.action import Menu
from resleeve.rules.common.guards import need
from resleeve.rules.phasesix.actions.base import PhaseSixAction, Play
from resleeve.rules.phasesix.actions.inventory import one_of, replace_entry, require_available, require_entry
from resleeve.rules.phasesix.character import PhaseSixCharacter
from resleeve.rules.phasesix.entries import Lineage, Template
from resleeve.rules.phasesix.entries.templates_and_foes import LINEAGE
from resleeve.rules.phasesix.sheet import NO_LINEAGE, PhaseSixSheet

NoteKind = Literal["contacts", "languages", "shadows"]


class LifeAction(PhaseSixAction):
    area = "phasesix_life"
    menu: ClassVar[Menu] = "advancement"


def _require_creation_or_gm(state: Play) -> None:
    if not state.me.creating:
        state.require_gm()


class SetLineage(LifeAction):
    """Choose the character's origin. It is free, and after creation only the GM changes it."""

    do = "set_lineage"
    deliberate = False
    lineage: Annotated[Lineage, FromCatalogue("lineages")]

    def run(self, state: Play) -> None:
        _require_creation_or_gm(state)
        require_available(state.me, self.lineage)
        prices.check_unpriced(state, "lineages", self.lineage)
        state.change(lineage=self.lineage)
        state.say(msg("phasesix_life.event.lineage", lineage=self.lineage.label))


class AddTemplate(LifeAction):
    """Buy a template with reputation. During creation the budget may be overdrawn for a while."""

    do = "add_template"
    lengthy = True
    template: Annotated[Template, FromCatalogue("templates")]

    def run(self, state: Play) -> None:
        template = self.template
        if template.category == LINEAGE:
            raise Refused(msg("phasesix_life.refused.is_lineage", template=template.label))
        if any(own.id == template.id for own in state.me.templates):
            raise Refused(msg("phasesix_life.refused.has_it", entry=template.label))
        require_available(state.me, template)
        prices.check_entry(state, "templates", template, attrgetter("cost"), prices.reputation)
        if any(own.name == template.name for own in state.me.templates):
            state.ask_gm(msg("prices.has_it", name=template.label))
        left = PhaseSixSheet(state.me)["reputation_left"]
        if template.cost > max(0, left) and not state.me.creating:
            raise Refused(msg("phasesix_life.refused.reputation", cost=template.cost, left=left))
        state.change(templates=(*state.me.templates, template))
        told = msg("phasesix_life.event.template", template=template.label, left=left - template.cost)
        state.say(told, "good")


class RemoveTemplate(LifeAction):
    """Give a template back for its reputation. After creation only the GM can."""

    do = "remove_template"
    rare = lengthy = True
    template: Annotated[Name, one_of(lambda me: me.templates)]

    def run(self, state: Play) -> None:
        _require_creation_or_gm(state)
        template = require_entry(state.me.templates, self.template)
        replace_entry(state, "templates", template, None)
        left = PhaseSixSheet(state.me)["reputation_left"]
        state.say(msg("phasesix_life.event.template_removed", template=template.label, left=left))


class GivePoints(LifeAction):
    """Award reputation, usually 5 to 10 for an evening, or take some with a negative amount."""

    do = "give_points"
    menu = "rewards"
    for_party = gm_only = True
    amount: Whole

    def run(self, state: Play) -> None:
        state.change(reputation=max(0, state.me.reputation + self.amount))
        left = PhaseSixSheet(state.me)["reputation_left"]
        state.say(msg("phasesix_life.event.reputation", amount=self.amount, left=left))


class AddNote(LifeAction):
    """Write down a contact, a language or a shadow. One of the same name is replaced."""

    do = "add_note"
    menu = "edits"
    deliberate = False
    kind: NoteKind
    name: Name
    text: Prose = ""

    def run(self, state: Play) -> None:
        kept = (note for note in getattr(state.me, self.kind) if note.name != self.name)
        state.change(**{self.kind: (*kept, Named(name=self.name, rules=self.text))})
        kind = msg(f"phasesix_life.choice.{self.kind}")
        state.say(msg("phasesix_life.event.noted", kind=kind, name=self.name))


def _notes(me: PhaseSixCharacter) -> Iterator[Choice]:
    return (Choice(note.name, note.label) for note in (*me.contacts, *me.languages, *me.shadows))


class RemoveNote(LifeAction):
    """Strike out a contact, a language or a shadow."""

    do = "remove_note"
    menu = "edits"
    deliberate = False
    rare = True
    kind: NoteKind
    name: Annotated[Name, Pick(_notes)]

    def run(self, state: Play) -> None:
        notes: tuple[Named, ...] = getattr(state.me, self.kind)
        if self.name not in (names := [note.name for note in notes]):
            raise Refused(msg("phasesix.refused.not_owned", cause=unknown(self.name, names)))
        state.change(**{self.kind: tuple(note for note in notes if note.name != self.name)})
        kind = msg(f"phasesix_life.choice.{self.kind}")
        state.say(msg("phasesix_life.event.struck", kind=kind, name=self.name))


class FinishCreation(LifeAction):
    """Declare the character ready. The GM may `allow` an energy deficit, a broken budget or no lineage."""

    do = "finish_creation"
    needs = (need(lambda me: me.creating, msg("phasesix_life.refused.finished")),)
    deliberate = False
    allow: Annotated[bool, Advanced()] = False

    def run(self, state: Play) -> None:
        obstacles = PhaseSixSheet(state.me).obstacles
        if state.me.lineage is None and state.context.catalogue is None:
            # Outside a campaign: a file needs no lineage, so a script that builds one may leave it out.
            state.warn(NO_LINEAGE)
            obstacles = tuple(one for one in obstacles if one != NO_LINEAGE)
        if obstacles:
            if not self.allow:
                raise Refused(msg("phasesix_life.refused.not_ready", obstacles=obstacles))
            state.require_gm()
            state.say(msg("phasesix_life.event.allowed", obstacles=obstacles))
        state.change(creating=False)
        state.say(msg("phasesix_life.event.finished", name=state.me.name), "good")
