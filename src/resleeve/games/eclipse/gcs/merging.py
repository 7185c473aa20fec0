"""Carries what was edited in GCS into a character, and leaves the rest of it alone.

Three copies are compared: the character as it is, the sheet as it was when it left for GCS, and the sheet
as it is now. Only what differs between the last two is applied.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from resleeve.core import limits
from resleeve.core.errors import InputError
from resleeve.core.messages import Message, msg
from resleeve.core.model import Number, json_number
from resleeve.core.validation import validate
from resleeve.formats.characters import from_document, to_document
from resleeve.games.eclipse.gcs import trait_placement
from resleeve.games.eclipse.gcs.baseline import BODY, every_row
from resleeve.games.eclipse.gcs.convert import kept_foreign
from resleeve.games.eclipse.gcs.export import export_character, kept_part
from resleeve.games.eclipse.gcs.file_structure import notes_text
from resleeve.games.eclipse.gcs.house_rules import Lists
from resleeve.games.eclipse.gcs.ids import Ids, derived_id
from resleeve.games.eclipse.gcs.sheets import OURS, GcsSheet, read_sheet
from resleeve.games.eclipse.gcs.threeway import RowMerge, merged_figure
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.ego import EGO_COSTS, PHYSICAL
from resleeve.rules.eclipse.morph import Morph
from resleeve.rules.eclipse.points import ego_points, morph_points
from resleeve.rules.gurps.rows import Row

_AWARDS = "gcs_awards"
"""In the character's foreign data: the export that was last brought back, and the points awarded in it."""


def with_lists(character: EclipseCharacter, morph: Morph | None, lists: Lists) -> EclipseCharacter:
    character = character.with_ego(traits=lists.ego, skills=lists.skills).replace(equipment=lists.gear)
    return (
        character.with_morph(morph.replace(traits=lists.morph, equipment=lists.morph_gear))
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


def restored(sheet: GcsSheet, onto: EclipseCharacter | None = None) -> tuple[EclipseCharacter, list[Message]]:
    """Our own export as a character, or its edits applied `onto` one that has been played since.

    The notes say what stays as it was changed in play, and what was changed on both sides.
    """
    exported = carried_along(sheet)
    before, played = read_sheet(export_character(exported), unused_options=True), onto or exported
    morph = next((one for one in played.morphs if one.id == exported.sleeved), None)
    notes = [msg("gcs.note.body_gone")] if exported.morph and not morph else []
    lists = _merged_lists(exported, Lists.of(played, morph), before, sheet, notes)
    if morph and exported.shell and morph.physical:
        edited = _edited_body(exported.shell, before, sheet)
        morph = morph.replace(
            **{key: merged_figure(key, exported.shell, morph, edited, notes) for key in BODY}
        )
        if onto is None:
            morph = morph.replace(injury=_spent(sheet, "hp"), fatigue=_spent(sheet, "fp"))
    me = _edited_texts(with_lists(played, morph, lists), exported, before, sheet)
    ego = exported.ego.replace(
        **{key: getattr(exported.ego, key) + int(_gain(key, before, sheet)) for key in EGO_COSTS}
    )
    me = me.with_ego(**{key: merged_figure(key, exported.ego, me.ego, ego, notes) for key in EGO_COSTS})
    if onto is None:
        me = me.with_ego(stress=_spent(sheet, "stress"), derangement=_spent(sheet, "der"))
    if not me.creating:  # In creation the budget accounts for the points.
        me = _with_awards(me, sheet, sheet.total_points - before.total_points)
        me = me.with_ego(unspent_points=me.ego.unspent_points - (_worth(me) - _worth(played)))
    return checked(me), notes


def _merged_lists(
    exported: EclipseCharacter, current: Lists, before: GcsSheet, sheet: GcsSheet, notes: list[Message]
) -> Lists:
    old, new = Lists.in_export(before.build), Lists.in_export(sheet.build)
    known = {row.id: row for row in every_row(old)}
    if exported.morph:
        new = _with_new_traits_placed(new, known)
    ids, ids_then = Ids(), Ids()
    here = current.identified(ids)
    Lists.of(exported, exported.morph).identified(ids_then)
    # Gear that has moved between the character and the body in play stays where it is.
    moved = {
        row.id
        for mine, then in ((here.gear, old.morph_gear), (here.morph_gear, old.gear))
        for row in every_row([mine])
        if row.id in known and any(row.id == one.id for one in every_row([then]))
    }
    # The export adds rows for implants and bonuses, which the character does not hold.
    extra = known.keys() - ids_then.originals.keys()
    old, new = (one._replace(morph=[row for row in one.morph if row.id not in extra]) for one in (old, new))
    mine = {key: row for key, row in ids.originals.items() if key not in moved}
    merge = RowMerge(mine, {key: ids_then.originals.get(key) for key in known}, known, new, notes)
    merged = merge.lists(current, new)
    # A list that was not edited keeps its order, which an export does not.
    lists: list[Any] = [
        rows if then == now else edited
        for rows, edited, then, now in zip(current, merged, old, new, strict=True)
    ]
    merged = Lists(*lists)
    if exported.morph is None:
        return merged._replace(ego=(*merged.ego, *merged.morph), gear=(*merged.gear, *merged.morph_gear))
    return merged


def _worth(me: EclipseCharacter) -> Number:
    """The points that GCS would charge for the ego and its morphs."""
    return ego_points(me.ego).total + sum(morph_points(morph.replace(points=None)) for morph in me.morphs)


def _with_awards(me: EclipseCharacter, sheet: GcsSheet, awarded: Number) -> EclipseCharacter:
    """Adds the points that were awarded in GCS, but not again when the same export comes back once more."""
    export = derived_id("A", to_document(carried_along(sheet)))
    last = kept_part(me.foreign, _AWARDS).get(export)
    had = Fraction(str(last)) if isinstance(last, int | float) and not isinstance(last, bool) else 0
    if awarded == had:
        return me
    foreign = dict(me.foreign) if isinstance(me.foreign, Mapping) else {}
    me = me.replace(foreign=foreign | {_AWARDS: {export: json_number(awarded)}})
    return me.with_ego(unspent_points=me.ego.unspent_points + awarded - had)


def _spent(sheet: GcsSheet, pool: str) -> int:
    return max(int(sheet.build.spent.get(pool, 0)), 0)


def joined_notes(mine: str, theirs: str) -> str:
    """Notes that were written on both sides are joined, not lost."""
    added = (part for part in theirs.split("\n\n") if part not in mine)
    return "\n\n".join(filter(None, (mine, *added)))[: limits.PROSE]


def _with_new_traits_placed(lists: Lists, known: Mapping[str, Row]) -> Lists:
    """GCS adds a trait at the top of its list. A new physical one is meant for the morph."""
    fresh = [trait for trait in lists.ego if trait.id not in known and not trait.children]
    bodily = {
        trait.id: trait for trait, verdict in trait_placement.verdicts(fresh) if verdict.side == "morph"
    }
    ego = tuple(trait for trait in lists.ego if trait.id not in bodily)
    return lists._replace(ego=ego, morph=(*lists.morph, *bodily.values()))


def _gain(key: str, before: GcsSheet, sheet: GcsSheet) -> Any:
    return sheet.build.bought.get(key, 0) - before.build.bought.get(key, 0)


def _edited_body(morph: Morph, before: GcsSheet, sheet: GcsSheet) -> Morph:
    changes: dict[str, Any] = {key: getattr(morph, key) + int(_gain(key, before, sheet)) for key in PHYSICAL}
    changes["move"] = max(morph.move + _gain("basic_move", before, sheet), 0)
    changes["size"] = morph.size + sheet.build.size - before.build.size
    for pool, base in (("hp", "st"), ("fp", "ht")):
        stated, gain = getattr(morph, pool), int(_gain(pool, before, sheet))
        if isinstance(stated, int):
            changes[pool] = stated + gain + changes[base] - getattr(morph, base)
        elif gain and (pool == "hp" or stated is not None):
            changes[pool] = changes[base] + gain
    return morph.replace(**changes)


def _edited_texts(
    me: EclipseCharacter, exported: EclipseCharacter, before: GcsSheet, sheet: GcsSheet
) -> EclipseCharacter:
    def texts(of: GcsSheet) -> dict[str, str]:
        notes = notes_text(of.top)[: limits.PROSE]
        return {"name": of.name or me.name, "notes": notes, "tech_level": of.build.tech_level}

    then, now = texts(before), texts(sheet)
    changes = {key: text for key, text in now.items() if text != then[key]}
    if "notes" in changes and me.notes != exported.notes:
        changes["notes"] = joined_notes(me.notes, changes["notes"])
    me = me.replace(**changes)
    old, new = kept_foreign(before.top), kept_foreign(sheet.top)
    edited = {key: part for key, part in new.items() if key != "created_date" and part != old.get(key)}
    if not edited:
        return me
    foreign = dict(me.foreign) if isinstance(me.foreign, Mapping) else {}
    return me.replace(foreign=foreign | {"gcs": kept_part(foreign, "gcs") | edited})
