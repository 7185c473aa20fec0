"""Creating a character and developing them: lineage, templates, reputation, contacts and languages."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Annotated, Literal

from resleeve.core.errors import Refused
from resleeve.core.hints import Advanced, Choice, FromCatalogue, Pick
from resleeve.core.messages import msg
from resleeve.core.model import Name, Named, Prose, Whole
from resleeve.core.validation import unknown
from resleeve.rules.common import prices
from resleeve.rules.phasesix.actions.base import PhaseSixAction, Play, find, need_available, one_of, put
from resleeve.rules.phasesix.character import PhaseSixCharacter
from resleeve.rules.phasesix.entries import Lineage, Template
from resleeve.rules.phasesix.entries.people import LINEAGE
from resleeve.rules.phasesix.sheet import NO_LINEAGE, PhaseSixSheet

NoteKind = Literal["contacts", "languages", "shadows"]


class LifeAction(PhaseSixAction):
    area = "phasesix_life"


def need_creation_or_gm(turn: Play) -> None:
    if not turn.me.creating:
        turn.need_gm()


class SetLineage(LifeAction):
    """Choose the character's origin. It is free, and after creation only the GM changes it."""

    do = "set_lineage"
    deliberate = False
    lineage: Annotated[Lineage, FromCatalogue("lineages")]

    def run(self, turn: Play) -> None:
        need_creation_or_gm(turn)
        need_available(turn.me, self.lineage)
        prices.check_unpriced(turn, "lineages", self.lineage)
        turn.change(lineage=self.lineage)
        turn.say(msg("phasesix_life.event.lineage", lineage=self.lineage.label))


class AddTemplate(LifeAction):
    """Buy a template with reputation. During creation the budget may be overdrawn for a while."""

    do = "add_template"
    lengthy = True
    template: Annotated[Template, FromCatalogue("templates")]

    def run(self, turn: Play) -> None:
        template = self.template
        if template.category == LINEAGE:
            raise Refused(msg("phasesix_life.refused.is_lineage", template=template.label))
        if any(own.id == template.id for own in turn.me.templates):
            raise Refused(msg("phasesix_life.refused.has_it", entry=template.label))
        need_available(turn.me, template)
        prices.check_entry(turn, "templates", template, attrgetter("cost"), prices.reputation)
        if any(own.name == template.name for own in turn.me.templates):
            turn.ask_gm(msg("prices.has_it", name=template.label))
        left = PhaseSixSheet(turn.me)["reputation_left"]
        if template.cost > max(0, left) and not turn.me.creating:
            raise Refused(msg("phasesix_life.refused.reputation", cost=template.cost, left=left))
        turn.change(templates=(*turn.me.templates, template))
        told = msg("phasesix_life.event.template", template=template.label, left=left - template.cost)
        turn.say(told, "good")


class RemoveTemplate(LifeAction):
    """Give a template back for its reputation. After creation only the GM can."""

    do = "remove_template"
    lengthy = True
    template: Annotated[Name, one_of(lambda me: me.templates)]

    def run(self, turn: Play) -> None:
        need_creation_or_gm(turn)
        template = find(turn.me.templates, self.template)
        put(turn, "templates", template, None)
        left = PhaseSixSheet(turn.me)["reputation_left"]
        turn.say(msg("phasesix_life.event.template_removed", template=template.label, left=left))


class GivePoints(LifeAction):
    """Award reputation, usually 5 to 10 for an evening, or take some with a negative amount."""

    do = "give_points"
    gm_only = True
    amount: Whole

    def run(self, turn: Play) -> None:
        turn.change(reputation=max(0, turn.me.reputation + self.amount))
        left = PhaseSixSheet(turn.me)["reputation_left"]
        turn.say(msg("phasesix_life.event.reputation", amount=self.amount, left=left))


class AddNote(LifeAction):
    """Write down a contact, a language or a shadow. One of the same name is replaced."""

    do = "add_note"
    deliberate = False
    kind: NoteKind
    name: Name
    text: Prose = ""

    def run(self, turn: Play) -> None:
        kept = (note for note in getattr(turn.me, self.kind) if note.name != self.name)
        turn.change(**{self.kind: (*kept, Named(name=self.name, rules=self.text))})
        turn.say(
            msg("phasesix_life.event.noted", kind=msg(f"phasesix_life.choice.{self.kind}"), name=self.name)
        )


def _notes(me: PhaseSixCharacter) -> Iterator[Choice]:
    return (Choice(note.name, note.label) for note in (*me.contacts, *me.languages, *me.shadows))


class RemoveNote(LifeAction):
    """Strike out a contact, a language or a shadow."""

    do = "remove_note"
    deliberate = False
    kind: NoteKind
    name: Annotated[Name, Pick(_notes)]

    def run(self, turn: Play) -> None:
        notes: tuple[Named, ...] = getattr(turn.me, self.kind)
        if self.name not in (names := [note.name for note in notes]):
            raise Refused(msg("phasesix.refused.not_owned", cause=unknown(self.name, names)))
        turn.change(**{self.kind: tuple(note for note in notes if note.name != self.name)})
        turn.say(
            msg("phasesix_life.event.struck", kind=msg(f"phasesix_life.choice.{self.kind}"), name=self.name)
        )


class FinishCreation(LifeAction):
    """Declare the character ready. The GM may `allow` an energy deficit, a broken budget or no lineage."""

    do = "finish_creation"
    deliberate = False
    allow: Annotated[bool, Advanced()] = False

    def run(self, turn: Play) -> None:
        if not turn.me.creating:
            raise Refused(msg("phasesix_life.refused.finished", name=turn.me.name))
        obstacles = PhaseSixSheet(turn.me).obstacles
        if turn.me.lineage is None and turn.context.catalogue is None:
            # Outside a campaign: a file needs no lineage, so a script that builds one may leave it out.
            turn.warn(NO_LINEAGE)
            obstacles = tuple(one for one in obstacles if one != NO_LINEAGE)
        if obstacles:
            if not self.allow:
                raise Refused(msg("phasesix_life.refused.not_ready", obstacles=obstacles))
            turn.need_gm()
            turn.say(msg("phasesix_life.event.allowed", obstacles=obstacles))
        turn.change(creating=False)
        turn.say(msg("phasesix_life.event.finished", name=turn.me.name), "good")
