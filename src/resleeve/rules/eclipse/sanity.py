"""The rules for Stress and Derangement (S1–S9), on plain numbers. Play and the odds both use them."""

from typing import NamedTuple

from resleeve.core.model import half
from resleeve.rules.eclipse.ego import Ego
from resleeve.rules.gurps.play.success import is_critical, margin, succeeds

FRIGHT_CAP = 13
UNFAZEABLE = 8
BREAK_MINUTES = 10
PROPER_THERAPIST = 12
"""The skill level from which a therapist helps."""


class Mind(NamedTuple):
    """An ego's Stress, Derangement and owed points, and whether the day has been quiet."""

    stress: int = 0
    derangement: int = 0
    owed_points: int = 0
    quiet: bool = True

    @staticmethod
    def of(ego: Ego) -> "Mind":
        return Mind(ego.stress, ego.derangement, ego.owed_points, ego.quiet)


class Nerve(NamedTuple):
    """The values of a sheet that a Fright Check depends on: `EclipseSheet.nerve`."""

    will: int
    fearlessness: int = 0
    fright_bonus: int = 0
    """What traits, the morph and implants add to the check, apart from Fearlessness."""
    unfazeable: bool = False
    cosmic_horror: bool = False
    strict_fearlessness: bool = False
    fixed_penalty: int | None = None
    fixed_target: int | None = None
    """The GM's overrides."""


def fright_penalty(nerve: Nerve, mind: Mind) -> int:
    """What Stress and Derangement take off a Fright Check (S2)."""
    if nerve.fixed_penalty is not None:
        return nerve.fixed_penalty
    if nerve.cosmic_horror:
        return half(mind.stress) + mind.derangement
    return half(mind.stress + mind.derangement)


def fearlessness_counted(nerve: Nerve, mind: Mind) -> int:
    """What Fearlessness adds to a Fright Check (S8)."""
    if nerve.strict_fearlessness and mind.derangement:
        return min(nerve.fearlessness, half(mind.stress))
    return nerve.fearlessness


def checks_fright(nerve: Nerve, sanity_blasting: bool) -> bool:
    """Whether the character makes the check. The Unfazeable make only sanity-blasting ones."""
    return sanity_blasting or not nerve.unfazeable


def fright_modifier(nerve: Nerve, mind: Mind, modifier: int = 0) -> int:
    """All that a Fright Check adds to Will before the cap."""
    if nerve.fixed_target is not None:
        return nerve.fixed_target + modifier - nerve.will
    traits = nerve.fright_bonus + fearlessness_counted(nerve, mind) + UNFAZEABLE * nerve.unfazeable
    return modifier + traits - fright_penalty(nerve, mind)


def fright_target(nerve: Nerve, mind: Mind, modifier: int = 0) -> int:
    return min(FRIGHT_CAP, nerve.will + fright_modifier(nerve, mind, modifier))


def fright_harm(target: int, roll: int, sanity_blasting: bool) -> tuple[int, int]:
    """The Stress and the Derangement that a Fright Check's roll brings (S3)."""
    amount = 0 if succeeds(target, roll) else 3 if is_critical(target, roll) else 1
    return (0, amount) if sanity_blasting else (amount, 0)


def table_total(target: int, roll: int, table_roll: int) -> int:
    """The total on the Fright Check table: its roll plus the margin of failure."""
    return table_roll - margin(target, roll)


def shaken(mind: Mind, will: int, stress: int = 0, derangement: int = 0) -> Mind:
    """The mind after new points. Stress overflows into Derangement, and that into owed points (S4).

    >>> shaken(Mind(stress=10, derangement=10), will=11, stress=3)
    Mind(stress=11, derangement=11, owed_points=1, quiet=False)
    """
    if not (stress or derangement):
        return mind
    stressed = min(stress, max(0, will - mind.stress))
    beyond = derangement + stress - stressed
    deranged = min(beyond, max(0, will - mind.derangement))
    return Mind(
        mind.stress + stressed, mind.derangement + deranged, mind.owed_points + beyond - deranged, False
    )


def relief(minutes: int, indulgence: bool = False) -> int:
    """The Stress that a break sheds, or under `will_roll` the most rolls that it allows (S5)."""
    spans = minutes // BREAK_MINUTES
    return spans + (indulgence and spans > 0)


def calmed(mind: Mind, stress: int = 0, derangement: int = 0) -> Mind:
    """The mind after shedding this much Stress and Derangement."""
    return Mind(max(0, mind.stress - stress), max(0, mind.derangement - derangement), *mind[2:])


def is_proper(therapist: int | None) -> bool:
    """Whether a therapist of this skill level helps."""
    return therapist is not None and therapist >= PROPER_THERAPIST


def recovery_target(will: int, mind: Mind, therapist: int | None = None) -> int | None:
    """The target of the Will roll at the end of the day, if one is due (S6)."""
    return will + is_proper(therapist) if mind.quiet and mind.derangement else None


def therapy_target(mind: Mind, therapist: int | None) -> int | None:
    """The target of the therapist's roll, if one is due after the Will roll."""
    return therapist if mind.derangement and is_proper(therapist) else None


def next_day(mind: Mind) -> Mind:
    return Mind(*mind[:3], True)


def stress_penalty(stress: int, fearlessness: int) -> int:
    """What Stress takes off a roll that is not a Fright Check (S7)."""
    return max(0, stress - max(0, fearlessness))
