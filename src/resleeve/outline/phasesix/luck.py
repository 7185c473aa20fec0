"""The last roll, with what can still be spent on it and the chance that this gives."""

from collections.abc import Iterator
from dataclasses import replace

from resleeve.core.messages import msg
from resleeve.core.values import Value
from resleeve.outline.parts import Offer, Row, Section, offer
from resleeve.rules.phasesix.character import PhaseSixCharacter
from resleeve.rules.phasesix.check import Check, purpose_label, successes_of
from resleeve.rules.phasesix.state import LastRoll, Thrown

_EXACT_UP_TO = 40
"""The chance of several successes is slow to work out for more dice than this."""


def _offers(kept: LastRoll, index: int, thrown: Thrown, minimum: int, successes: int) -> Iterator[Offer]:
    """After a failure the chance is that of passing after all; after a success, that of one success more."""
    which = {"roll": index, **({"target": kept.target} if kept.target else {})}
    plain, fated = len(thrown.faces), len(thrown.destiny)
    one = Check(thrown.what, Value.of(0), Value.of(minimum), needed=max(1, thrown.needed - successes))

    def anew(plain: int, fated: int) -> float | None:
        again = replace(one, bonus_dice=plain, destiny_dice=fated, needed=max(thrown.needed, successes + 1))
        return again.chance if again.needed == 1 or plain + fated <= _EXACT_UP_TO else None

    if left := kept.left.get("bonus_dice"):
        chance = replace(one, bonus_dice=1).chance
        yield offer("add_dice", msg("phasesix.offer.bonus_die", left=left), chance, **which)
    if (left := kept.left.get("rerolls")) and plain + fated:
        yield offer("reroll", msg("phasesix.offer.reroll", left=left), anew(plain, fated), **which)
    if left := kept.left.get("destiny_dice"):
        chance = replace(one, destiny_dice=1).chance
        yield offer("add_dice", msg("phasesix.offer.destiny_die", left=left), chance, destiny=True, **which)
        if plain + fated:
            yield offer(
                "reroll", msg("phasesix.offer.destiny_reroll"), anew(0, plain + fated), destiny=True, **which
            )


def sections(me: PhaseSixCharacter) -> Iterator[Section]:
    kept = me.last_roll
    if kept is None or not kept.throws:
        return
    rows = []
    for index, thrown in enumerate(kept.throws):
        if thrown.minimum is not None:
            successes = successes_of(thrown.faces, thrown.destiny, thrown.minimum)
            row = Row(
                purpose_label(thrown.what),
                msg("phasesix.successes", count=successes),
                tone="good" if successes >= thrown.needed else "bad",
            )
            if kept.roller:
                rows.append(row._replace(note=msg("phasesix.others_roll", name=kept.roller)))
            else:
                rows.append(
                    row._replace(offers=list(_offers(kept, index, thrown, thrown.minimum, successes)))
                )
    yield Section("last_roll", msg("phasesix.section.last_roll"), "play", rows)
