"""What an adventure does to an ego, step by step, and how long it takes to get over it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from resleeve.advice.distribution_summary import Spread
from resleeve.advice.odds.evaluator import Distribution
from resleeve.advice.odds.script import Odds, course_of, follow, report
from resleeve.advice.work_budget import TooLarge, WorkBudget
from resleeve.core.errors import Refused
from resleeve.core.messages import Message, msg
from resleeve.core.model import EMPTY
from resleeve.dice.throws import CUT
from resleeve.games.eclipse.advice import sanity as moves
from resleeve.rules.common.action import Action
from resleeve.rules.common.character import Character
from resleeve.rules.eclipse.actions.mind import Fright, Shake
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.sanity import PROPER_THERAPIST, Mind, checks_fright
from resleeve.text import action_title

MOST_DERANGEMENT = 200


@dataclass(frozen=True)
class Forecast:
    name: str
    will: int
    odds: Odds
    """With the figures after each step."""
    therapist: int
    alone: Distribution
    treated: Distribution
    """The quiet days until no Derangement is left, without a therapist and with one."""

    @property
    def lasting_harm(self) -> float:
        """The chance of ending with more owed points than at the start."""
        (before,) = self.odds.start["owed_points"]
        return min(
            1.0, sum(chance for owed, chance in self.odds.final["owed_points"].items() if owed > before)
        )

    def report(self) -> dict[str, Any]:
        days = {"alone": self.alone, "with_therapist": self.treated}
        return {
            "name": self.name,
            **self.odds.report(),
            "lasting_harm": self.lasting_harm,
            "recovery": {
                "therapist": self.therapist,
                "days": report(days),
                "summary": {key: Spread.of(found)._asdict() for key, found in days.items()},
            },
        }


def forecast(
    character: Character,
    script: Sequence[Action[Any]],
    therapist: int = PROPER_THERAPIST,
    others: Mapping[str, Character] = EMPTY,
) -> Forecast:
    """Unlike the odds, it lets an Unfazeable ego sit out the ordinary Fright Checks."""
    if not isinstance(character, EclipseCharacter):
        raise Refused(msg("advice.refused.not_eclipse", name=character.name))
    nerve = moves.temper(character).nerve
    faced = [
        Shake.model_construct()
        if isinstance(a, Fright) and not checks_fright(nerve, a.sanity_blasting)
        else a
        for a in script
    ]
    course = course_of(character, faced, others, watched=True)
    odds = follow(course)
    steps = [
        s._replace(do=a.do, title=action_title(type(a))) for s, a in zip(odds.steps, script, strict=True)
    ]
    ends: dict[moves.Temper, Distribution] = {}
    tempers: dict[EclipseCharacter, moves.Temper] = {}
    for (frame, mind), chance in course.ledger.chances("frame", "mind").items():
        found = ends.setdefault(tempers.get(frame) or tempers.setdefault(frame, moves.temper(frame)), {})
        found[mind.derangement] = found.get(mind.derangement, 0.0) + chance
    alone, treated = (recovery_days(ends, level) for level in (None, therapist))
    return Forecast(
        character.name, nerve.will, Odds(odds.start, steps, odds.final), therapist, alone, treated
    )


def forecasts(
    party: Sequence[Character], script: Sequence[Action[Any]], therapist: int, others: Mapping[str, Character]
) -> list[Forecast | Message]:
    """One for each of the party, or the reason why there is none."""
    found: list[Forecast | Message] = []
    for character in party:
        try:
            found.append(forecast(character, script, therapist, others))
        except TooLarge:
            raise
        except Refused as refusal:
            found.append(refusal.message)
    return found


def recovery_days(ends: Mapping[moves.Temper, Distribution], therapist: int | None) -> Distribution:
    """From the chance of each amount of Derangement. It is cut where less than `CUT` is left."""
    import numpy as np

    days: Distribution = {}
    for temper, derangement in ends.items():
        size = max(derangement) + 1
        WorkBudget.need(size <= MOST_DERANGEMENT)
        day = np.zeros((size, size))
        for amount in range(1, size):
            for move in moves.end_day(therapist, temper, Mind(derangement=amount)):
                day[amount, move.parts[0].derangement] += move.chance
        left, count = np.array([derangement.get(amount, 0.0) for amount in range(size)]), 0
        while left.sum() >= CUT / len(ends):
            if left[0]:
                days[count] = days.get(count, 0.0) + float(left[0])
            left, count = left @ day, count + 1
    return dict(sorted(days.items()))
