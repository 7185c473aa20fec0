"""Carries what was edited in GCS into a character, and leaves the rest of it alone.

Three copies are compared: the character as it is, the sheet as it was when it left for GCS, and the sheet
as it is now. Only what differs between the last two is applied.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from resleeve.core import limits
from resleeve.core.errors import InputError
from resleeve.core.messages import msg
from resleeve.core.validation import validate
from resleeve.formats.characters import from_document
from resleeve.formats.gcs import placing
from resleeve.formats.gcs.convert import importable, kept_foreign
from resleeve.formats.gcs.export import export_character, kept_part
from resleeve.formats.gcs.frame import notes_text
from resleeve.formats.gcs.house import Lists
from resleeve.formats.gcs.ids import Ids
from resleeve.formats.gcs.sheets import OURS, GcsSheet, read_sheet
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.ego import EGO_COSTS, PHYSICAL
from resleeve.rules.eclipse.morph import Morph
from resleeve.rules.gurps.rows import Row, Skill, Trait, walk

_COST = ("level", "base_points", "points_per_level", "self_control", "frequency", "modifiers")
_NAME = ("name", "specialization")
_TREES = ("children", "modifiers")


def every_row(lists: Sequence[Sequence[Any]]) -> Iterator[Any]:
    for rows in lists:
        for row in walk(rows):
            yield row
            yield from walk(getattr(row, "modifiers", ()))


class RowMerge:
    def __init__(self, mine: Mapping[str, Row], before: Mapping[str, Row], newer: Lists) -> None:
        """Both mappings are by the ids that the rows have in the GCS file."""
        self.mine, self.before = mine, before
        listed = {row.id for row in every_row(newer)}
        self.from_gcs = {id(row) for key, row in mine.items() if key in before or key in listed}

    def rows(self, current: Sequence[Any], newer: Sequence[Any]) -> tuple[Any, ...]:
        """The newer rows, without those that were dropped in play, and with those that were gained."""
        kept = (row for row in newer if row.id in self.mine or row.id not in self.before)
        return (*map(self._row, kept), *(row for row in current if id(row) not in self.from_gcs))

    def _row(self, newer: Any) -> Any:
        mine: Any = self.mine.get(newer.id)
        before = self.before.get(newer.id, mine)
        if mine is None or not type(mine) is type(newer) is type(before):
            if newer.children:
                newer = newer.but(children=self.rows((), newer.children))
            return importable(newer) if isinstance(newer, Skill) else newer
        edited = {name for name in type(newer).model_fields if getattr(newer, name) != getattr(before, name)}
        if isinstance(mine, Trait) and mine.children is None and edited & set(_COST):
            edited |= {"points", *_COST}
        if isinstance(mine, Skill) and edited & set(_NAME):
            edited |= {"attribute", "difficulty", *_NAME}
        changes = {name: getattr(newer, name) for name in edited}
        for name in edited.intersection(_TREES):
            if changes[name] is not None:
                changes[name] = self.rows(getattr(mine, name) or (), changes[name])
        if "name" in edited:
            changes["translations"] = newer.translations
        return mine.but(**changes)


def with_lists(character: EclipseCharacter, morph: Morph | None, lists: Lists) -> EclipseCharacter:
    character = character.with_ego(traits=lists.ego, skills=lists.skills).but(equipment=lists.gear)
    return (
        character.with_morph(morph.but(traits=lists.morph, equipment=lists.morph_gear))
        if morph
        else character
    )


def checked(character: EclipseCharacter) -> EclipseCharacter:
    return validate(EclipseCharacter, character.to_data())


def carried_along(sheet: GcsSheet) -> EclipseCharacter:
    """The character as it was when this sheet was exported."""
    try:
        character = from_document(sheet.top["third_party"][OURS])
        if not isinstance(character, EclipseCharacter):
            raise InputError(msg("gcs.other_game"))
    except InputError as error:
        raise error.inside("third_party", OURS) from None
    return character


def restored(sheet: GcsSheet, onto: EclipseCharacter | None = None) -> EclipseCharacter:
    """Our own export as a character, or its edits applied `onto` one that has been played since."""
    exported = carried_along(sheet)
    before, me = read_sheet(export_character(exported), unused_options=True), onto or exported
    morph = next((one for one in me.morphs if one.id == exported.sleeved), None)
    old, new = Lists.in_export(before.build), Lists.in_export(sheet.build)
    known = {row.id: row for row in every_row(old)}
    if morph:
        new = _with_new_traits_placed(new, known)
    current, ids = Lists.of(me, morph), Ids()
    current.identified(ids)
    merge = RowMerge(ids.originals, known, new)
    lists: list[Any] = [
        mine if then == now else merge.rows(mine, now)
        for mine, then, now in zip(current, old, new, strict=True)
    ]
    merged = Lists(*lists)
    if exported.morph is None:
        merged = merged._replace(ego=(*merged.ego, *merged.morph), gear=(*merged.gear, *merged.morph_gear))
    if morph and morph.physical:
        morph = _edited_body(morph, before, sheet, with_state=onto is None)
    me = _edited_texts(with_lists(me, morph, merged), before, sheet)
    gains = {key: getattr(me.ego, key) + int(_gain(key, before, sheet)) for key in EGO_COSTS}
    if onto is None:
        gains["stress"] = max(int(sheet.build.spent.get("stress", 0)), 0)
        gains["derangement"] = max(int(sheet.build.spent.get("der", 0)), 0)
    return checked(me.with_ego(**gains, unspent_points=me.ego.unspent_points + _unspent(before, sheet, me)))


def _unspent(before: GcsSheet, sheet: GcsSheet, me: EclipseCharacter) -> Any:
    """Points that were awarded or spent in GCS. During creation the budget accounts for them."""
    change = (sheet.total_points - sheet.spent_points) - (before.total_points - before.spent_points)
    return 0 if me.creating else change


def _with_new_traits_placed(lists: Lists, known: Mapping[str, Row]) -> Lists:
    """GCS adds a trait at the top of its list. A new physical one is meant for the morph."""
    fresh = [trait for trait in lists.ego if trait.id not in known and not trait.children]
    bodily = {trait.id: trait for trait, verdict in placing.verdicts(fresh) if verdict.side == "morph"}
    ego = tuple(trait for trait in lists.ego if trait.id not in bodily)
    return lists._replace(ego=ego, morph=(*lists.morph, *bodily.values()))


def _gain(key: str, before: GcsSheet, sheet: GcsSheet) -> Any:
    return sheet.build.bought.get(key, 0) - before.build.bought.get(key, 0)


def _edited_body(morph: Morph, before: GcsSheet, sheet: GcsSheet, with_state: bool) -> Morph:
    changes: dict[str, Any] = {key: getattr(morph, key) + int(_gain(key, before, sheet)) for key in PHYSICAL}
    changes["move"] = max(morph.move + _gain("basic_move", before, sheet), 0)
    changes["size"] = morph.size + sheet.build.size - before.build.size
    for pool, base in (("hp", "st"), ("fp", "ht")):
        stated, gain = getattr(morph, pool), int(_gain(pool, before, sheet))
        if isinstance(stated, int):
            changes[pool] = stated + gain + changes[base] - getattr(morph, base)
        elif gain and (pool == "hp" or stated is not None):
            changes[pool] = changes[base] + gain
    if with_state:
        changes["injury"], changes["fatigue"] = (
            max(int(sheet.build.spent.get(p, 0)), 0) for p in ("hp", "fp")
        )
    return morph.but(**changes)


def _edited_texts(me: EclipseCharacter, before: GcsSheet, sheet: GcsSheet) -> EclipseCharacter:
    def texts(of: GcsSheet) -> dict[str, str]:
        notes = notes_text(of.top)[: limits.PROSE]
        return {"name": of.name or me.name, "notes": notes, "tech_level": of.build.tech_level}

    then, now = texts(before), texts(sheet)
    me = me.but(**{key: text for key, text in now.items() if text != then[key]})
    old, new = kept_foreign(before.top), kept_foreign(sheet.top)
    edited = {key: part for key, part in new.items() if key != "created_date" and part != old.get(key)}
    if not edited:
        return me
    foreign = dict(me.foreign) if isinstance(me.foreign, Mapping) else {}
    return me.but(foreign=foreign | {"gcs": kept_part(foreign, "gcs") | edited})
