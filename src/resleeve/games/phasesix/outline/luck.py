"""The last roll's section: the dice and rerolls that can still be spent on it, with their chances."""

from collections.abc import Iterator

from resleeve.core.messages import Message, msg
from resleeve.outline.parts import ActionButton, Section, SheetRow, button
from resleeve.rules.common.waiting import checksum
from resleeve.rules.phasesix.character import PhaseSixCharacter
from resleeve.rules.phasesix.dice_pool import chance_of, purpose_label, successes_of
from resleeve.rules.phasesix.play_state import LastRoll, Thrown

_EXACT_UP_TO = 40
"""The chance of several successes is slow to work out for more dice than this."""


def _buttons(
    kept: LastRoll, index: int, thrown: Thrown, minimum: int, successes: int
) -> Iterator[ActionButton]:
    """After a failure the chance is that of passing after all; after a success, that of one success more."""
    which = {"roll": index, "seen": checksum(*kept.throws), "patient": None, "target": kept.target}
    plain, fated = len(thrown.faces), len(thrown.destiny)
    missing, better = max(1, thrown.needed - successes), max(thrown.needed, successes + 1)

    def anew(plain: int, fated: int) -> float | None:
        return (
            chance_of(better, plain, fated, minimum) if better == 1 or plain + fated <= _EXACT_UP_TO else None
        )

    def label(key: str, **values: int) -> Message:
        told = msg(f"phasesix.offer.{key}", **values)
        return msg("phasesix.offer.for_one_more", offer=told) if successes >= thrown.needed else told

    if left := kept.left.get("bonus_dice"):
        chance = chance_of(missing, 1, 0, minimum)
        yield button("add_dice", label("bonus_die", left=left), chance, **which)
    if (left := kept.left.get("rerolls")) and plain + fated:
        yield button("reroll", label("reroll", left=left), anew(plain, fated), **which)
    if left := kept.left.get("destiny_dice"):
        chance = chance_of(missing, 0, 1, minimum)
        yield button("add_dice", label("destiny_die", left=left), chance, destiny=True, **which)
        if plain + fated:
            yield button("reroll", label("destiny_reroll"), anew(0, plain + fated), destiny=True, **which)


def sections(me: PhaseSixCharacter) -> Iterator[Section]:
    kept = me.last_roll
    if kept is None or not kept.throws:
        return
    rows = []
    for index, thrown in enumerate(kept.throws):
        if thrown.minimum is not None:
            successes = successes_of(thrown.faces, thrown.destiny, thrown.minimum)
            row = SheetRow(
                purpose_label(thrown.what),
                msg("phasesix.successes", count=successes),
                tone="good" if successes >= thrown.needed else "bad",
            )
            if kept.roller:
                rows.append(row._replace(note=msg("phasesix.others_roll", name=kept.roller)))
            else:
                rows.append(
                    row._replace(buttons=list(_buttons(kept, index, thrown, thrown.minimum, successes)))
                )
    yield Section("last_roll", msg("phasesix.section.last_roll"), "play", rows)
