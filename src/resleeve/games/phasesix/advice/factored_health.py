"""Plays the common Phase Six actions with the body's harm kept apart from the rest of the character.

Outside a fight, what is rolled hardly depends on wounds, and what a roll does to wounds does not depend on
the implants. So the real action runs once for each body and once for each state of harm, not for each pair.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from resleeve.advice.odds.paths import paths
from resleeve.advice.odds.state_distribution import Numbering
from resleeve.advice.odds.transitions import Move
from resleeve.advice.work_budget import WorkBudget
from resleeve.dice import Faces, Given, Pool
from resleeve.games.phasesix.advice.successes import enough_successes
from resleeve.rules.common.action import Action
from resleeve.rules.implants.implant import Implant
from resleeve.rules.phasesix.actions.health import Heal
from resleeve.rules.phasesix.character import PhaseSixCharacter
from resleeve.rules.phasesix.dice_pool import CheckResult
from resleeve.rules.play import run_action

_OWN_POOL = {"check", "cast", "activate"}
_COUNT_SUCCESSES = {"heal", "rest"}
_KNOWN = {*_OWN_POOL, *_COUNT_SUCCESSES, "deactivate", "recharge", "fail", "install", "remove"}


class Harm(NamedTuple):
    wounds: int = 0
    boosts: int = 0
    shocked: int = 0
    dying: int = 0

    @staticmethod
    def of(me: Any) -> "Harm":
        return Harm(me.wounds, me.boosts, me.shocked, me.dying)


class _Branch(NamedTuple):
    frame: int
    faces: Faces
    successes: tuple[int, ...]
    chance: float
    success: bool | None


def can_be_kept_apart(me: PhaseSixCharacter, script: Sequence[Action[Any]]) -> bool:
    new = [implant for action in script if isinstance(implant := getattr(action, "implant", None), Implant)]
    implants = (*me.implants, *me.spares, *new)
    entangled = any(i.heals or i.heals_at_rest or "max_health" in i.effects for i in implants)
    conditions = (me.bleeding, me.poisoned, me.burning, me.unconscious, me.hunkered, me.concentrating)
    return all(action.do in _KNOWN for action in script) and not (entangled or me.fight or any(conditions))


def enough_for_any_harm(me: PhaseSixCharacter, action: Action[Any]) -> int | None:
    return None if action.do in _COUNT_SUCCESSES else enough_successes(me, action)


@lru_cache(maxsize=64)
def _ways(pool: Pool) -> list[tuple[Faces, tuple[int], float, bool]]:
    counted = ((faces, pool.successes(faces), chance) for faces, chance in pool.outcomes())
    return [(faces, (successes,), chance, successes > 0) for faces, successes, chance in counted]


class FactoredHealth:
    """A frame is the character unharmed, and goes by its number."""

    def __init__(
        self,
        me: PhaseSixCharacter,
        others: Mapping[str, Any],
        effort: WorkBudget,
        key: Callable[[Any], Hashable] | None,
    ) -> None:
        self._others, self._effort = others, effort
        self.frames = Numbering(key)
        self.start = self._number(me)
        self._suffering = cache(lambda harm: me.replace(**harm._asdict()))
        self._harmed: dict[Hashable, Harm] = {}

    def moves(self, action: Action[Any]) -> Callable[[int, Harm], Iterator[Move]]:
        branches = cache(lambda frame, felt: list(self._branches(action, frame, felt)))
        kind = (action.amount, action.healer_strain > 0) if isinstance(action, Heal) else action.do

        def moves(frame: int, harm: Harm) -> Iterator[Move]:
            felt = Harm(
                min(1, harm.wounds) * (action.do == "rest"), 0, harm.shocked * (action.do in _OWN_POOL)
            )
            enough = enough_successes(self._suffering(harm), action)
            chances: dict[tuple[int, Harm, bool | None], float] = {}
            for after, faces, successes, chance, success in branches(frame, felt):
                if enough and successes and max(successes) > enough:
                    successes = tuple(min(count, enough) for count in successes)
                if (case := (kind, harm, successes)) not in self._harmed:
                    self._harmed[case] = self._replayed(action, frame, harm, faces)
                end = after, self._harmed[case], success
                chances[end] = chances.get(end, 0.0) + chance
            return (Move(end[:2], 0, chance, end[2]) for end, chance in chances.items())

        return moves

    def _number(self, me: Any) -> int:
        return self.frames.number(me.replace(**Harm()._asdict(), last_roll=None))

    def _branches(self, action: Action[Any], frame: int, felt: Harm) -> Iterator[_Branch]:
        me = self.frames.values[frame].replace(**felt._asdict())
        for path in paths(me, action, self._effort, self._others, enough_for_any_harm(me, action)):
            after = self._number(path.outcome.character)
            checks = [verdict for _, verdict in path.outcome.trials if isinstance(verdict, CheckResult)]
            if (
                len(checks) == 1
                and checks[0].check.what in _COUNT_SUCCESSES
                and checks[0].faces == path.faces
            ):
                # The only dice are for wounds, so every other path leads to the same frame.
                ways = _ways(checks[0].check.throws()[0])
                self._effort.play(len(ways) - 1)  # each still has to be met with every harm
                yield from (_Branch(after, *way) for way in ways)
                return
            yield _Branch(after, path.faces, tuple(c.successes for c in checks), path.chance, path.success)

    def _replayed(self, action: Action[Any], frame: int, harm: Harm, faces: Faces) -> Harm:
        self._effort.play()
        me = self.frames.values[frame].replace(**harm._asdict())
        return Harm.of(run_action(me, action, others=self._others, dice=Given(faces)).character)
