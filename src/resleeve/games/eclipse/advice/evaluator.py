"""An ego on its way through a script.

Its state is a `frame` (the character with an untroubled mind), the `mind`, the owed points as the ledger's
tally, and the minds `saved` in backups that a later step brings back.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, partial
from operator import attrgetter
from typing import Any

from resleeve.advice.odds.evaluator import Distribution, Evaluator
from resleeve.advice.odds.paths import paths
from resleeve.advice.odds.size_estimate import foresee
from resleeve.advice.odds.state_distribution import StateDistribution
from resleeve.advice.odds.state_equivalence import StateEquivalence
from resleeve.advice.odds.transitions import TALLY, Move, Transition
from resleeve.dice import Given
from resleeve.games.eclipse.advice import sanity as moves
from resleeve.rules.common.action import Action
from resleeve.rules.eclipse import sanity
from resleeve.rules.eclipse.actions.backups import MakeBackup, Restore
from resleeve.rules.eclipse.actions.base import Play
from resleeve.rules.eclipse.actions.days import LEISURE_MINUTES, Downtime
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.sanity import Mind
from resleeve.rules.play import run_action

Saved = tuple[tuple[str, Mind], ...]
Labels = frozenset[str]
"""Of the backups that a later step reads. The empty label stands for all."""

CALM = Mind()
_FIGURES = {name: attrgetter(name) for name in ("stress", "derangement")}
_OF_THE_BODY = {"activate", "deactivate", "recharge", "fail", "install", "remove", "rest", "buy_morph"}
_OF_THE_BODY |= {"describe", "give_money", "roll_dice"}
"""These neither read nor change the mind, and of a roll only whether it succeeds."""
_BLIND_TO_OWED = {"resleeve", "unsleeve", "contest", "influence", "reaction", "self_control"}
_KEEP_APART = {*_OF_THE_BODY, *_BLIND_TO_OWED, "roll", "fright", "shake", "relax", "end_day", "downtime"}


class _Nursing(Downtime):
    def run(self, turn: Play) -> Any:
        self.nurse(turn)


class _Treating(Downtime):
    def run(self, turn: Play) -> Any:
        self.treat(turn)


class _Waking(Downtime):
    def run(self, turn: Play) -> Any:
        self.finish(turn)


def _on_mind(rule: Callable[..., Iterator[Move]], *arguments: Any) -> Transition:
    return Transition(("frame", "mind"), ("mind",), partial(rule, *arguments), {"frame": moves.temper})


def _enough(action: Action[Any]) -> int:
    return 0 if action.do == "roll_dice" else 1


def _troubles(mind: Mind) -> Mind:
    return Mind(mind.stress, mind.derangement)


class EclipseEvaluator(Evaluator[EclipseCharacter]):
    def start(self, character: EclipseCharacter) -> None:
        self._labels, self._owed_read = _read_later(self.script)
        self._lumps = StateEquivalence(self.script, (i for morph in character.morphs for i in morph.implants))
        foresee(self, character, self._lumps, lambda _, action: _enough(action))
        self._transitions = cache(self._make_transitions)
        self._on_mind = cache(_on_mind)
        frame, mind, saved, owed = _split(character, self._labels[0])
        parts = {"frame": frame, "saved": saved, "mind": mind}
        self.ledger = StateDistribution(
            parts, owed, {"frame": self._lumped} if self._lumps else {}, self.effort
        )

    def take(self, index: int) -> float | None:
        action = self.script[index]
        if isinstance(action, Restore):
            self.ledger.reset(mind=CALM, tally=0)
        elif not (self._owed_read[index] or self.watched):
            self.ledger.reset(tally=0)
        labels = frozenset() if action.do in _KEEP_APART else self._labels[index + 1]
        chances = [self.ledger.advance(step) for step in self._transitions(action, labels)]
        return None if isinstance(action, Downtime) else chances[-1]

    def figures(self) -> dict[str, Distribution]:
        found = {name: self.ledger.distribution("mind", figure) for name, figure in _FIGURES.items()}
        return found | {"owed_points": self.ledger.distribution(TALLY)}

    def _make_transitions(self, action: Action[Any], labels: Labels) -> Sequence[Transition]:
        if isinstance(action, Downtime):
            return self._downtime(action)
        if rule := moves.rule_of(action, self.others):
            return [
                Transition(("frame",), ("frame",), partial(self._beside_the_mind, action)),
                self._on_mind(*rule),
            ]
        if action.do in _OF_THE_BODY:
            return [self._on_body(action, _enough(action))]
        if action.do == "roll":
            rolled = partial(self._rolled, action)
            return [Transition(("frame", "mind"), (), rolled, {"mind": _troubles}, costly=True)]
        if action.do in _BLIND_TO_OWED or (
            isinstance(action, MakeBackup) and not _is_read(action.label, labels)
        ):
            blind = partial(self._blind, action)
            return [Transition(("frame", "mind"), ("frame", "mind"), blind, costly=True)]
        whole = partial(self._played, action, labels)
        return [Transition(("frame", "mind", "saved", TALLY), ("frame", "mind", "saved"), whole, costly=True)]

    def _downtime(self, action: Downtime) -> Sequence[Transition]:
        """The days leave mind and body to heal apart."""
        alone = action.replace(days=1)

        def only_refusals(frame: EclipseCharacter) -> Iterator[Move]:
            next(paths(frame, alone, self.effort, self.others))
            yield Move((), 0, 1.0)

        treating = self._on_body(_Treating.model_construct(**dict(action)), None)
        day = [
            self._on_mind(moves.relax, sanity.relief(LEISURE_MINUTES)),
            self._on_body(_Nursing.model_construct(**dict(action))),
            *(() if action.healer is None else (treating,)),
            self._on_mind(moves.end_day, moves.therapist_level(action.therapist, self.others)),
        ]
        waking = self._on_body(_Waking.model_construct(**dict(action)), None)
        return [Transition(("frame",), (), only_refusals), *day * action.days, waking]

    def _beside_the_mind(self, action: Action[Any], frame: EclipseCharacter) -> Iterator[Move]:
        """What else a sanity action does or refuses: a break restores FP, and the day's end brings rent."""
        self.effort.play()
        after = run_action(frame, action, others=self.others, dice=Given((1, 1, 1))).character
        assert isinstance(after, EclipseCharacter)
        yield Move((after.with_ego(**CALM._asdict()),), 0, 1.0)

    def _on_body(self, action: Action[Any], enough: int | None = 1) -> Transition:
        def played(frame: EclipseCharacter) -> Iterator[Move]:
            for path in paths(frame, action, self.effort, self.others, enough):
                yield Move((path.outcome.character,), 0, path.chance, path.success)

        return Transition(("frame",), ("frame",), played, costly=True)

    def _rolled(self, action: Action[Any], frame: EclipseCharacter, mind: Mind) -> Iterator[Move]:
        for path in paths(_joined(frame, mind), action, self.effort, self.others, 0):
            yield Move((), 0, path.chance, path.success)

    def _blind(self, action: Action[Any], frame: EclipseCharacter, mind: Mind) -> Iterator[Move]:
        return (
            move._replace(parts=move.parts[:2])
            for move in self._played(action, frozenset(), frame, mind, (), 0)
        )

    def _played(
        self,
        action: Action[Any],
        labels: Labels,
        frame: EclipseCharacter,
        mind: Mind,
        saved: Saved,
        owed: int,
    ) -> Iterator[Move]:
        character = _joined(frame, mind._replace(owed_points=owed), saved)
        for path in paths(character, action, self.effort, self.others):
            after = path.outcome.character
            assert isinstance(after, EclipseCharacter)
            *parts, now_owed = _split(self.shared(after) if action.do == "set" else after, labels)
            yield Move(tuple(parts), now_owed - owed, path.chance, path.success)

    def _lumped(self, frame: EclipseCharacter) -> Hashable:
        splits = [self._lumps.split(morph.implants) for morph in frame.morphs]
        morphs = tuple(m.replace(implants=apart) for m, (apart, _) in zip(frame.morphs, splits, strict=True))
        return frame.replace(morphs=morphs), *(sums for _, sums in splits)


def _is_read(label: str | None, labels: Labels) -> bool:
    """Also under the number that it gets when a newer backup takes its label."""
    return any(not read or label in (None, read) or read.startswith(f"{label}-") for read in labels)


def _read_later(script: Sequence[Action[Any]]) -> tuple[list[Labels], list[bool]]:
    """Before each step and at the end: which backups still matter, and whether the owed points do."""
    labels, owed = [Labels()], [True]
    for action in reversed(script):
        read, counted = labels[-1], owed[-1]
        if isinstance(action, Restore):
            read, counted = read | {action.label}, False
        elif isinstance(action, MakeBackup):
            read, counted = read - {action.label}, counted or _is_read(action.label, read)
        elif action.do not in _KEEP_APART:
            read, counted = read | {""} if action.do == "set" else read, True
        labels.append(read)
        owed.append(counted)
    return labels[::-1], owed[::-1]


def _split(me: EclipseCharacter, labels: Labels) -> tuple[EclipseCharacter, Mind, Saved, int]:
    calm = CALM._asdict()
    saved = tuple((b.label, Mind.of(b.ego)) for b in me.backups if _is_read(b.label, labels))
    backups = tuple(b if Mind.of(b.ego) == CALM else b.replace(ego=b.ego.replace(**calm)) for b in me.backups)
    frame = me.replace(ego=me.ego.replace(**calm), backups=backups)
    return frame, Mind.of(me.ego)._replace(owed_points=0), saved, me.ego.owed_points


def _joined(frame: EclipseCharacter, mind: Mind, saved: Saved = ()) -> EclipseCharacter:
    minds = {label: old._asdict() for label, old in saved}
    backups = tuple(
        b.replace(ego=b.ego.replace(**minds[b.label])) if b.label in minds else b for b in frame.backups
    )
    return frame.replace(ego=frame.ego.replace(**mind._asdict()), backups=backups)
