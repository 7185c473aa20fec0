"""Adds foes to a campaign as NPCs: from the catalogue, a stat block or another NPC."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import model_validator

from resleeve.core.errors import InputError, Invalid, Refused
from resleeve.core.messages import msg
from resleeve.core.model import Model, Name, Prose
from resleeve.core.validation import validate
from resleeve.formats.catalogue import KINDS_OF, entry_model
from resleeve.formats.game_foes import game_foes
from resleeve.library.foes import FOES, Copies, copy_names, number_in, renamed, stem_of
from resleeve.rules.common.character import Character
from resleeve.rules.common.events import Event
from resleeve.server import limits
from resleeve.server.errors import require_room
from resleeve.server.services import encounters
from resleeve.server.services.access import CampaignAccess, require_gm
from resleeve.server.services.batches import JournalBatch
from resleeve.server.services.catalogues import catalogue_set
from resleeve.server.services.characters import cards, controlled, fitted, insert
from resleeve.server.services.journal import CharacterChange, Journal, writing
from resleeve.server.services.records import CharacterSummary, Record


class Wanted(Model):
    """Some of one foe, which is given either as `foe` or as `text`."""

    area = "foes"

    foe: Name | dict[str, Any] | None = None
    """A catalogue foe's id or name, or a whole entry."""
    text: Prose | None = None
    """A pasted stat block."""
    name: Name | None = None
    """In place of the foe's own."""
    count: Copies = 1
    hidden: bool = False

    @model_validator(mode="after")
    def _one_source(self) -> "Wanted":
        if (self.foe is None) == (self.text is None):
            raise Invalid(msg("foes.foe_or_text"), "foe")
        return self


class Group(NamedTuple):
    """Copies to make of one character. Its name is what theirs begin with."""

    character: Character
    copies: int
    hidden: bool


def entry_of(access: CampaignAccess, wanted: Wanted) -> Any:
    """The foe as a catalogue holds it. Raises `InputError`."""
    require_gm(access)
    ruleset = access.campaign.ruleset
    try:
        if wanted.text is not None:
            foe = game_foes(ruleset).read(wanted.text)
        elif FOES not in KINDS_OF[ruleset]:
            raise InputError(msg("foes.no_foes"))
        elif isinstance(wanted.foe, str):
            foe = catalogue_set(access).get(FOES, wanted.foe)
        else:
            foe = validate(entry_model(FOES, ruleset), wanted.foe)
    except InputError as error:
        raise error.inside("foe" if wanted.text is None else "text") from None
    return renamed(foe, wanted.name) if wanted.name else foe


def group_of(access: CampaignAccess, wanted: Wanted, language: str) -> Group:
    character = game_foes(access.campaign.ruleset).character(entry_of(access, wanted), language)
    return Group(fitted(access.campaign, character), wanted.count, wanted.hidden)


def add(
    access: CampaignAccess,
    wanted: Sequence[Wanted],
    *,
    language: str,
    fight: bool = False,
    key: str | None = None,
) -> list[Record]:
    """Makes them all in one step. With `fight` they join the fight, or start one with the party."""
    require_gm(access)
    with writing(access) as journal:
        scoped = journal.key(key, "add foes")
        return _earlier(journal, scoped) or _add(
            journal, [group_of(access, one, language) for one in wanted], fight, scoped
        )


def duplicate(
    access: CampaignAccess,
    character_id: str,
    count: int,
    *,
    hidden: bool | None = None,
    fight: bool = False,
    key: str | None = None,
) -> list[Record]:
    """Unhurt copies of an NPC, which by default are hidden if it is."""
    require_gm(access)
    with writing(access) as journal:
        scoped = journal.key(key, f"duplicate {character_id}")
        if earlier := _earlier(journal, scoped):
            return earlier
        record = controlled(journal, character_id)
        if not record.npc:
            raise Refused(msg("foes.not_an_npc", name=record.label))
        copy = game_foes(access.campaign.ruleset).fresh(record.character).replace(name=stem_of(record.name))
        return _add(journal, [Group(copy, count, record.hidden if hidden is None else hidden)], fight, scoped)


def _earlier(journal: Journal, key: str | None) -> list[Record]:
    found = journal.earlier(key)
    return [journal.record(id) for id in found[1]] if found else []


def _add(journal: Journal, groups: Sequence[Group], fight: bool, key: str | None) -> list[Record]:
    batch, present = JournalBatch(journal), {one.id: one for one in cards(journal.access)}
    party = [one.id for one in present.values() if not one.npc]
    made: list[Record] = []
    keyed = None
    for group in sorted(groups, key=lambda group: group.hidden):
        # Those that the players will see are numbered as if there were no hidden ones.
        taken = [one.name for one in present.values() if group.hidden or not one.hidden]
        names = copy_names(group.character.name, group.copies, taken)
        moved = _make_way(batch, group.character.name, names, list(present.values()))
        made += _insert(batch, group, names, None if made else key)
        keyed = keyed or journal.written[-1][0]
        present |= {one.id: one for one in (*moved, *made)}
    ids = [one.id for one in made]
    if keyed:
        journal.keep_reply(keyed, ids)
    if fight:
        running = journal.state.encounter and journal.state.encounter.managed
        encounters.start_in(batch, ids if running else [*party, *ids])
    return [journal.record(id) for id in ids]


def _insert(batch: JournalBatch, group: Group, names: Sequence[str], key: str | None) -> list[Record]:
    journal, copies = batch.journal, (group.character.replace(name=name) for name in names)
    require_room(len(batch.ids()) + len(names) - 1, limits.CHARACTERS)
    records = [insert(journal, copy, owner_id=None, npc=True, hidden=group.hidden) for copy in copies]
    told = Event(msg("foes.added", names=list(names), count=len(names)), about=None)
    changes = [CharacterChange(one, stands=True, made=True) for one in records]
    journal.add("action", "add_foes", [told], changes, key=key, batch=batch.number, observable=True)
    return records


def _make_way(
    batch: JournalBatch, stem: str, names: Sequence[str], present: Sequence[CharacterSummary]
) -> list[Record]:
    """Gives new numbers to the hidden NPCs whose own are about to go to others."""
    journal, numbers = batch.journal, {number_in(name, stem) for name in names}
    clashing = [one for one in present if one.hidden and one.npc and number_in(one.name, stem) in numbers]
    moved = []
    free = copy_names(stem, len(clashing), [*names, *(one.name for one in present)])
    for old, name in zip(clashing, free, strict=True):
        record = journal.record(old.id)
        change = journal.rewrite(record.revised(record.character.replace(name=name)))
        told = msg("common.renamed", old=old.name, new=name)
        journal.add("action", "describe", [told], [change], batch=batch.number)
        moved.append(change.record)
    return moved
