"""Forecasts a fight by playing it many times."""

import time
from collections.abc import Mapping
from math import inf
from typing import Annotated, Any

from pydantic import Field

from resleeve.advice import margins
from resleeve.advice.distribution_summary import Summary
from resleeve.advice.margins import Estimate
from resleeve.advice.trial_fight import MOST_ROUNDS, QUIET_ROUNDS, Ending, Sides, TrialFight
from resleeve.core import limits
from resleeve.core.errors import Refused
from resleeve.core.messages import Message, msg
from resleeve.core.model import AS_WRITTEN, EMPTY, Count, Map, Model
from resleeve.core.reuse import reusing
from resleeve.formats.game_catalogues import Progress, silently
from resleeve.rules.games import game

FIGHTS = 400
MOST_FIGHTS = 10_000
CHANCES = ("party_wins", "anyone_down", "anyone_dead", "stalemate")
AMOUNTS = ("rounds", "injury")
_Amount = Annotated[int, Field(ge=0, le=limits.AMOUNT)]
_SAMPLE_SECONDS = 2
"""After this long, the time that all fights will take is known well enough to refuse them."""


class Sample(Model):
    """Which fights to play."""

    fights: Annotated[int, Field(ge=1, le=MOST_FIGHTS), AS_WRITTEN] = FIGHTS
    seed: Annotated[int, Field(ge=-(2**64), le=2**64), AS_WRITTEN] = 0


class Tally(Model):
    """How often each thing happened in the first `fights` fights."""

    fights: Count = 0
    party_wins: Count = 0
    anyone_down: Count = 0
    anyone_dead: Count = 0
    stalemate: Count = 0
    rounds: Map[_Amount, Count] = EMPTY
    injury: Map[_Amount, Count] = EMPTY

    def plus(self, ending: Ending) -> "Tally":
        return self.replace(
            fights=self.fights + 1,
            party_wins=self.party_wins + ending.won,
            anyone_down=self.anyone_down + ending.down,
            anyone_dead=self.anyone_dead + ending.dead,
            stalemate=self.stalemate + ending.stalemate,
            rounds=_counted(self.rounds, ending.rounds),
            injury=_counted(self.injury, ending.injury),
        )

    @property
    def adds_up(self) -> bool:
        """Whether fights could have had these results."""
        counted = all(sum(getattr(self, name).values()) == self.fights for name in AMOUNTS)
        return counted and all(getattr(self, name) <= self.fights for name in CHANCES)

    def chance(self, name: str) -> Estimate:
        """One of `CHANCES`."""
        return margins.share(getattr(self, name), self.fights)

    def mean(self, name: str) -> Estimate | None:
        """Of one of `AMOUNTS`."""
        return margins.mean(getattr(self, name))

    def summary(self, name: str) -> Summary:
        return Summary.of({value: times / self.fights for value, times in getattr(self, name).items()})

    def report(self) -> dict[str, Any]:
        chances = {name: self.chance(name) for name in CHANCES}
        means = {name: self.mean(name) for name in AMOUNTS}
        estimates = {**chances, **means}
        usual = ("mean", "low", "median", "high")
        return {
            "fights": self.fights,
            **{name: one.value for name, one in chances.items()},
            **{name: {key: getattr(self.summary(name), key) for key in usual} for name in AMOUNTS},
            "margins": {name: one and one.margin for name, one in estimates.items()},
            "intervals": {name: one and [one.low, one.high] for name, one in estimates.items()},
        }


def _counted(counts: Mapping[int, int], value: int) -> dict[int, int]:
    return dict(sorted({**counts, value: counts.get(value, 0) + 1}.items()))


def tactic(ruleset: str) -> list[Message]:
    """How everyone fights, in words."""
    return [
        msg("fight_forecast.tactic.targets"),
        *game(ruleset).tactics.described,
        msg("fight_forecast.tactic.never"),
        msg("fight_forecast.tactic.end", rounds=MOST_ROUNDS, quiet=QUIET_ROUNDS),
    ]


def forecast(
    sides: Sides, sample: Sample, *, seconds_allowed: float = inf, progress: Progress = silently
) -> Tally:
    """Plays all the fights. Raises `Refused` as soon as it is clear that they take too long."""
    tally, start = Tally(), time.monotonic()
    with reusing():
        while tally.fights < sample.fights:
            tally = _with_next_fight(tally, sides, sample)
            progress(msg("fight_forecast.playing"), tally.fights, sample.fights)
            spent = time.monotonic() - start
            if (
                spent > _SAMPLE_SECONDS
                and (fitting := tally.fights * seconds_allowed / spent) < sample.fights
            ):
                raise Refused(msg("fight_forecast.refused.too_slow", fights=max(1, int(0.8 * fitting))))
    return tally


def continued(tally: Tally, sides: Sides, sample: Sample, seconds: float) -> Tally:
    """Plays on for about this long. The result is the same however the fights are cut up."""
    end = inf
    with reusing():
        while tally.fights < sample.fights:
            tally = _with_next_fight(tally, sides, sample)
            # In a new process the first fight also loads the rules, so it is not timed.
            end = min(end, time.monotonic() + seconds)
            if time.monotonic() >= end:
                break
    return tally


def _with_next_fight(tally: Tally, sides: Sides, sample: Sample) -> Tally:
    return tally.plus(TrialFight(sides, sample.seed, tally.fights).play())
