"""Updates a character from a newer GCS file, keeps its play state, and lists the differences."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from resleeve.core.messages import Message, msg
from resleeve.games.eclipse.gcs import trait_placement
from resleeve.games.eclipse.gcs.baseline import BODY, Baseline, every_row
from resleeve.games.eclipse.gcs.convert import MORPH_ID, Corrections, split
from resleeve.games.eclipse.gcs.foreign_data import kept_part, with_foreign
from resleeve.games.eclipse.gcs.house_rules import RowLists
from resleeve.games.eclipse.gcs.merging import (
    embedded_character,
    joined_notes,
    merge_export,
    validated,
    with_lists,
)
from resleeve.games.eclipse.gcs.sheets import GcsSheet, is_own_export, read_sheet
from resleeve.games.eclipse.gcs.three_way_merge import (
    CONFLICT,
    KEPT,
    RowMerge,
    figure_label,
    merged_figures,
    summary,
)
from resleeve.games.eclipse.gcs.trait_placement import Side
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.ego import EGO_COSTS
from resleeve.rules.eclipse.morph import Morph
from resleeve.rules.gurps.rows import Row, Skill, Trait, walk


class Difference(NamedTuple):
    place: Message
    label: Message
    before: Any
    after: Any
    """Each a number, a text, a message, or None where the thing is not there."""


class Update(NamedTuple):
    character: EclipseCharacter
    differences: Sequence[Difference]
    notes: Sequence[Message]

    @property
    def kept(self) -> list[Message]:
        """The notes on what was changed in play, and stays so though the file says otherwise."""
        return [note for note in self.notes if note.code.startswith(KEPT)]

    @property
    def conflicts(self) -> list[Message]:
        """The notes on what was changed both in play and in GCS."""
        return [note for note in self.notes if note.code.startswith(CONFLICT)]

    @property
    def remarks(self) -> list[Message]:
        """The other notes."""
        return [note for note in self.notes if not note.code.startswith((KEPT, CONFLICT))]


def update(current: EclipseCharacter, data: Any) -> Update:
    """Applies a parsed `.gcs` file: our own export, or the standard sheet it was converted from."""
    sheet = read_sheet(data, unused_options=True)
    if is_own_export(data):
        (newer, notes), same = merge_export(sheet, current), embedded_character(sheet).name == current.name
    else:
        (newer, notes), same = _from_standard(current, sheet), sheet.name == current.name
        notes += [] if any(m.id == MORPH_ID for m in current.morphs) else [msg("gcs.note.body_gone")]
    known_id = kept_part(current.foreign, "gcs").get("id")
    if not same and (known_id is None or known_id != sheet.top.get("id")):
        notes.append(msg("gcs.note.someone_else", name=sheet.name, current=current.name))
    return Update(newer, list(differences(current, newer)), [*notes, *sheet.notes])


def _from_standard(me: EclipseCharacter, sheet: GcsSheet) -> tuple[EclipseCharacter, list[Message]]:
    morph = next((one for one in me.morphs if one.id == MORPH_ID), None)
    current = RowLists.of(me, morph)
    sides: dict[str, Side] = {trait.title: "morph" for trait in walk(current.morph)}
    sides |= {trait.title: "ego" for trait in walk(current.ego)}
    by_id: dict[str, Side] = {trait.id: "morph" for trait in walk(current.morph)}
    by_id |= {trait.id: "ego" for trait in walk(current.ego)}
    earlier = {
        trait.id: by_id.get(trait.id) or sides.get(trait.title, verdict.side)
        for trait, verdict in trait_placement.classify(sheet.build.traits)
    }
    fresh = split(sheet, Corrections(earlier, kind=morph.kind if morph else None)).character
    new = RowLists.of(fresh, fresh.morphs[0])
    earlier_sheet, notes = Baseline(me.foreign), list[Message]()
    # A standard sheet has no place for the body's own gear, so what was put there stays there.
    mine = {row.id: row for row in every_row(current._replace(morph_gear=()))}
    base = {id: earlier_sheet.row(mine[id]) if id in mine else None for id in earlier_sheet.ids}
    if morph is None:
        new = new._replace(morph=())
    lists = RowMerge(mine, base, {}, new, notes).lists(current, new)
    if morph:
        morph = merged_figures(BODY, earlier_sheet.body(morph), morph, fresh.morphs[0], notes)
    stated = [key for key in EGO_COSTS if key != "cha" or sheet.computed.attribute(key)]
    me = with_lists(me, morph, lists)
    me = me.replace(ego=merged_figures(stated, earlier_sheet.ego(me.ego), me.ego, fresh.ego, notes))
    me = me.replace(tech_level=fresh.tech_level, notes=joined_notes(me.notes, fresh.notes))
    return validated(with_foreign(me, fresh.foreign)), notes


def differences(old: EclipseCharacter, new: EclipseCharacter) -> Iterator[Difference]:
    ego = msg("gcs.side.ego")
    for field in ("name", "tech_level"):
        if getattr(old, field) != getattr(new, field):
            yield Difference(ego, msg(f"gcs.part.{field}"), getattr(old, field), getattr(new, field))
    if old.notes != new.notes:
        yield Difference(ego, msg("gcs.part.notes"), None, msg("gcs.changed"))
    if kept_part(old.foreign, "gcs") != kept_part(new.foreign, "gcs"):
        yield Difference(ego, msg("gcs.part.foreign"), None, msg("gcs.changed"))
    yield from _figures(ego, old.ego, new.ego, (*EGO_COSTS, "unspent_points"))
    yield from _rows(ego, old.ego.traits, new.ego.traits)
    yield from _rows(ego, old.ego.skills, new.ego.skills)
    yield from _rows(msg("gcs.side.gear"), old.equipment, new.equipment)
    for before, after in zip(old.morphs, new.morphs, strict=True):
        yield from _morph(before, after)


def _morph(old: Morph, new: Morph) -> Iterator[Difference]:
    yield from _figures(new.label, old, new, BODY)
    yield from _rows(new.label, old.traits, new.traits)
    yield from _rows(new.label, old.equipment, new.equipment)


def _figures(place: Message, old: Any, new: Any, fields: Sequence[str]) -> Iterator[Difference]:
    for field in fields:
        before, after = (old.ht if getattr(one, field) == "ht" else getattr(one, field) for one in (old, new))
        if getattr(old, field) != getattr(new, field):
            yield Difference(place, figure_label(field), before, after)


def _by_title(rows: Sequence[Any]) -> dict[tuple[str, int], Row]:
    found: dict[tuple[str, int], Row] = {}
    counts: dict[str, int] = {}
    for row in walk(rows):
        if not row.children or not isinstance(row, Trait | Skill):
            counts[row.title] = counts.get(row.title, 0) + 1
            found[row.title, counts[row.title]] = row
    return found


def _rows(place: Message, old: Sequence[Any], new: Sequence[Any]) -> Iterator[Difference]:
    before, after = _by_title(old), _by_title(new)
    for key, row in (before | after).items():
        then, now = before.get(key), after.get(key)
        was, becomes = then and summary(then), now and summary(now)
        if was != becomes:
            yield Difference(place, row.label, was, becomes)
        elif then and now and then.replace(id=now.id, children=now.children) != now:
            yield Difference(place, row.label, was, msg("gcs.details_changed"))
