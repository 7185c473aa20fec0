"""Plays one whole fight in memory, with the table's real commands and each game's tactics."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import msg
from resleeve.dice import Rolled
from resleeve.rules import fights
from resleeve.rules.batch import TableBatch
from resleeve.rules.common.character import Character
from resleeve.rules.encounter import Encounter
from resleeve.rules.games import game
from resleeve.rules.table import Table
from resleeve.rules.table_state import TableState

MOST_COMBATANTS = 40
MOST_ROUNDS = 100
QUIET_ROUNDS = 20
"""A fight is also a stalemate after this many rounds in a row in which nobody was hurt."""
_MOST_STEPS = 50
"""In one turn."""


@dataclass(frozen=True)
class Sides:
    """Who fights whom."""

    party: tuple[Character, ...]
    foes: tuple[Character, ...]

    @staticmethod
    def of(party: Sequence[Character], foes: Sequence[Character]) -> "Sides":
        """Leaves out the dead and the bodiless. Raises `InputError` or `Refused`."""
        require_room(len(party) + len(foes))
        sides = []
        for field, side in (("party", party), ("foes", foes)):
            if not side:
                raise InputError(msg("fight_forecast.refused.empty_side")).inside(field)
            if stranger := next((one for one in side if one.ruleset != party[0].ruleset), None):
                raise Refused(msg("common.different_games", name=stranger.name))
            tactics = game(party[0].ruleset).tactics
            sides.append(tuple(tactics.without_reserves(one) for one in side if tactics.can_fight(one)))
            if not sides[-1]:
                raise Refused(msg("fight_forecast.refused.nobody_fights", names=[one.name for one in side]))
        return Sides(*sides)


def require_room(combatants: int) -> None:
    if combatants > MOST_COMBATANTS:
        raise InputError(msg("fight_forecast.refused.too_many", limit=MOST_COMBATANTS))


class Ending(NamedTuple):
    """How a fight went for the party."""

    won: bool
    stalemate: bool
    down: bool
    dead: bool
    """One of them has died, or is dying with nobody left to help."""
    rounds: int
    injury: int


class TrialFight:
    """One fight. Its course depends only on the sides, the seed and its number."""

    def __init__(self, sides: Sides, seed: int, number: int) -> None:
        self._random = Random(f"{seed}/{number}")
        self._party = {f"party {n}": one for n, one in enumerate(sides.party)}
        self._foes = {f"foe {n}": one for n, one in enumerate(sides.foes)}
        self._rules = game(sides.party[0].ruleset)
        self._tactics = self._rules.tactics
        self._everyone = self._party | self._foes
        seated = {id: self._everyone[id] for id in self._shuffled()}
        state = TableState().replace(encounter=Encounter.of(seated))
        table = Table(seated, state=state, foes=frozenset(self._foes))
        self._batch = TableBatch(table, Rolled(self._random.getrandbits(64)))
        self._targets: dict[str, str] = {}
        self._fallen: set[str] = set()

    def _shuffled(self) -> list[str]:
        """The order of joining, which breaks ties in initiative. Like foes draw one lot."""
        groups = {(False, id): [id] for id in self._party}
        for id, foe in self._foes.items():
            groups.setdefault((True, fights.kind_of(foe.name)), []).append(id)
        return [id for group in self._random.sample(list(groups.values()), len(groups)) for id in group]

    def play(self) -> Ending:
        """Raises `Refused` if the rules refuse a step, as for a figure beyond their limits."""
        batch, rounds, injury, last_hurt = self._batch, 1, 0, 0
        for id in batch.ids():
            self._answer(id)
        if living := [id for id in batch.ids() if not self._rules.is_dead(batch.character(id))]:
            fights.start(batch, living)
        while self._goes_on():
            encounter = fights.require_encounter(batch)
            if encounter.round > rounds:
                injury, earlier = self._injury(list(self._everyone)), injury
                last_hurt = last_hurt if injury == earlier else rounds
                if rounds >= MOST_ROUNDS or rounds - last_hurt >= QUIET_ROUNDS:
                    break
                rounds = encounter.round
            assert encounter.current
            self._take_turn(encounter.current)
            if self._goes_on():
                fights.next_turn(batch)
        party, foes = self._standing()
        members = [batch.character(id) for id in self._party]
        abandoned = not party and any(map(self._rules.is_dying, members))
        return Ending(
            won=bool(party and not foes),
            stalemate=bool(party and foes),
            down=not self._fallen.isdisjoint(self._party),
            dead=abandoned or any(map(self._rules.is_dead, members)),
            rounds=rounds,
            injury=self._injury(list(self._party)),
        )

    def _standing(self) -> tuple[list[str], list[str]]:
        """Those of the party and those of the foes who are up. It notes the others as fallen."""
        encounter = self._batch.state.encounter
        up = {one.id for one in encounter.order if one.status == "up"} if encounter else set()
        self._fallen |= self._everyone.keys() - up
        return [id for id in self._party if id in up], [id for id in self._foes if id in up]

    def _goes_on(self) -> bool:
        return all(self._standing())

    def _injury(self, ids: Sequence[str]) -> int:
        return sum(self._tactics.injury_since(self._everyone[id], self._batch.character(id)) for id in ids)

    def _take_turn(self, id: str) -> None:
        batch = self._batch
        for _ in range(_MOST_STEPS):
            self._answer(id)
            if not (enemies := self._standing()[id in self._party]):
                return
            if self._targets.get(id) not in enemies:
                self._targets[id] = self._random.choice(enemies)
            target = self._targets[id]
            if (action := self._tactics.attack(batch.character(id), target, batch.character(target))) is None:
                return
            batch.play(id, action)
            self._answer(target)

    def _answer(self, id: str) -> None:
        while (action := self._tactics.answer(self._batch.character(id))) is not None:
            self._batch.play(id, action)
