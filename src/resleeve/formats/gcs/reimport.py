"""A newer copy of a character from GCS: what it would change, with all play state kept."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from resleeve.core import limits
from resleeve.core.messages import Message, msg
from resleeve.formats.gcs import placing
from resleeve.formats.gcs.convert import MORPH_ID, Corrections, split
from resleeve.formats.gcs.export import kept_part
from resleeve.formats.gcs.house import Lists
from resleeve.formats.gcs.merging import RowMerge, carried_along, checked, every_row, restored, with_lists
from resleeve.formats.gcs.placing import Side
from resleeve.formats.gcs.sheets import GcsSheet, is_own_export, read_sheet
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.ego import EGO_COSTS, PHYSICAL
from resleeve.rules.eclipse.house import attribute_label
from resleeve.rules.eclipse.known import completed_trait
from resleeve.rules.eclipse.morph import Morph
from resleeve.rules.gurps.engine.costs import cost
from resleeve.rules.gurps.rows import Row, Skill, Trait, walk

_BODY = (*PHYSICAL, "hp", "fp", "move", "size")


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


def update(current: EclipseCharacter, data: Any) -> Update:
    """From a parsed `.gcs` file: our own export, edited, or the standard sheet it was converted from."""
    sheet = read_sheet(data, unused_options=True)
    if is_own_export(data):
        newer, same = restored(sheet, current), carried_along(sheet).name == current.name
        notes = []
    else:
        newer, same = _from_standard(current, sheet), sheet.name == current.name
        notes = [] if any(m.id == MORPH_ID for m in current.morphs) else [msg("gcs.note.body_gone")]
    known_id = kept_part(current.foreign, "gcs").get("id")
    if not same and (known_id is None or known_id != sheet.top.get("id")):
        notes.append(msg("gcs.note.someone_else", name=sheet.name, current=current.name))
    return Update(newer, list(differences(current, newer)), [*notes, *sheet.notes])


def _from_standard(me: EclipseCharacter, sheet: GcsSheet) -> EclipseCharacter:
    morph = next((one for one in me.morphs if one.id == MORPH_ID), None)
    current = Lists.of(me, morph)
    sides: dict[str, Side] = {trait.title: "morph" for trait in walk(current.morph)}
    sides |= {trait.title: "ego" for trait in walk(current.ego)}
    by_id: dict[str, Side] = {trait.id: "morph" for trait in walk(current.morph)}
    by_id |= {trait.id: "ego" for trait in walk(current.ego)}
    earlier = {
        trait.id: by_id.get(trait.id) or sides.get(trait.title, verdict.side)
        for trait, verdict in placing.verdicts(sheet.build.traits)
    }
    fresh = split(sheet, Corrections(earlier, kind=morph.kind if morph else None)).character
    new = Lists.of(fresh, fresh.morphs[0])
    foreign = dict(me.foreign) if isinstance(me.foreign, Mapping) else {}
    imported, titles = set(str(foreign.get("imported", "")).split()), {row.title for row in every_row(new)}
    mine = {row.id: row for row in every_row(current)}
    # A character that was typed in by hand knows its rows only by their names.
    before = {id: row for id, row in mine.items() if id in imported or row.title in titles}
    merge = RowMerge(mine, before, new)
    lists: list[Any] = [merge.rows(rows, newer) for rows, newer in zip(current, new, strict=True)]
    if morph:
        morph = morph.but(**{key: getattr(fresh.morphs[0], key) for key in _BODY})
    stated = [key for key in EGO_COSTS if key != "cha" or sheet.computed.attribute(key)]
    me = with_lists(me, morph, Lists(*lists)).with_ego(**{key: getattr(fresh.ego, key) for key in stated})
    # Notes that were written on both sides are joined, not lost.
    added = (part for part in fresh.notes.split("\n\n") if part not in me.notes)
    notes = "\n\n".join(filter(None, (me.notes, *added)))[: limits.PROSE]
    return checked(me.but(tech_level=fresh.tech_level, notes=notes, foreign=foreign | dict(fresh.foreign)))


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
    yield from _figures(new.label, old, new, _BODY)
    yield from _rows(new.label, old.traits, new.traits)
    yield from _rows(new.label, old.equipment, new.equipment)


def _figures(place: Message, old: Any, new: Any, fields: Sequence[str]) -> Iterator[Difference]:
    for field in fields:
        before, after = (old.ht if getattr(one, field) == "ht" else getattr(one, field) for one in (old, new))
        if getattr(old, field) != getattr(new, field):
            own = field in ("move", "size", "unspent_points")
            yield Difference(
                place, msg(f"gcs.part.{field}") if own else attribute_label(field), before, after
            )


def _summary(row: Any) -> Message:
    if isinstance(row, Trait):
        points = cost(completed_trait(row)).total
        code = "gcs.in_points" if row.level is None else "gcs.level_in_points"
        return msg(code, level=row.level, points=points)
    return (
        msg("gcs.in_points", points=row.points)
        if isinstance(row, Skill)
        else msg("gcs.count", count=row.quantity)
    )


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
        was, becomes = then and _summary(then), now and _summary(now)
        if was != becomes:
            yield Difference(place, row.label, was, becomes)
        elif then and now and then.but(id=now.id, children=now.children) != now:
            yield Difference(place, row.label, was, msg("gcs.details_changed"))
