"""A keeper lights the lamp, and signals to ships by rolling one die at or under their nerve."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from resleeve.core.messages import msg
from resleeve.core.model import Exact, Whole
from resleeve.core.values import Value
from resleeve.dice import Sum
from resleeve.rules.common import edits
from resleeve.rules.common.action import Action
from resleeve.rules.common.character import Character, Options
from resleeve.rules.common.events import Event
from resleeve.rules.common.game import Game
from resleeve.rules.common.guards import need
from resleeve.rules.common.registry import actions_in
from resleeve.rules.common.sheet import Figure, Sheet
from resleeve.rules.common.trial import Trial, Verdict


class Coast(Options):
    area = "lighthouse"
    fog: bool = False


class Keeper(Character):
    area = "lighthouse"
    ruleset: Literal["lighthouse"] = "lighthouse"
    options: Coast = Coast()
    nerve: Annotated[Whole, Field(ge=1, le=6)] = 4
    lit: bool = False
    ships: Annotated[Whole, Field(ge=0)] = 0
    shillings: Exact = 0


class KeeperSheet(Sheet):
    def __init__(self, keeper):
        self.keeper, self.warnings = keeper, ()
        nerve = Value.of(keeper.nerve).plus(-keeper.options.fog, msg("lighthouse.field.fog"))
        values = {"nerve": nerve, "ships": Value.of(keeper.ships)}
        self.values = {
            key: Figure(msg(f"lighthouse.field.{key}"), value.overridden(keeper.overrides, key))
            for key, value in values.items()
        }

    def figures(self):
        return {"lit": self.keeper.lit} | {key: figure.value.total for key, figure in self.values.items()}

    def signal(self, distance=0):
        return SignalRoll(self.values["nerve"].value.plus(-distance, msg("lighthouse.field.distance")))


@dataclass(frozen=True)
class SignalRoll(Trial):
    target: Value
    label = msg("lighthouse.do.signal")

    @property
    def chance(self):
        return min(max(int(self.target), 0), 6) / 6

    def why(self):
        return (self.target.explain(msg("lighthouse.field.nerve")),)

    def roll(self, dice):
        [face] = dice.roll(Sum(1), self.label)
        return SignalResult(self, face)


@dataclass(frozen=True)
class SignalResult(Verdict):
    trial: SignalRoll
    face: int

    @property
    def success(self):
        return self.face <= self.trial.target.total

    def figures(self):
        return {"roll": self.face, "success": self.success}

    def event(self):
        word, tone = ("seen", "good") if self.success else ("unseen", "bad")
        return Event(msg(f"lighthouse.{word}"), tone, (self.face,), self.trial.why())


class KeeperAction(Action[Keeper]):
    area = "lighthouse"


class Light(KeeperAction):
    """Light the lamp."""

    do = "light"
    menu = "gear"

    def run(self, state):
        state.change(lit=True)
        state.say(msg("lighthouse.lit"))


class Signal(KeeperAction):
    """Guide a ship home."""

    do = "signal"
    menu = "rolls"
    rolls = odds_step = for_party = True
    needs = (need(lambda keeper: keeper.lit, msg("lighthouse.dark")),)
    distance: Annotated[Whole, Field(ge=0, le=3)] = 0

    def run(self, state):
        result = state.attempt(KeeperSheet(state.me).signal(self.distance))
        state.change(ships=state.me.ships + result.success)
        return result.figures()


class Storm(KeeperAction):
    """Blow the lamp out."""

    do = "storm"
    menu = "harm"
    gm_only = for_party = True

    def run(self, state):
        state.change(lit=False)
        state.say(msg("lighthouse.blown_out"), "bad")


class Lighthouse(Game[Keeper]):
    key = "lighthouse"
    character = Keeper
    options = Coast
    purse = "shillings"

    def sheet(self, character):
        return KeeperSheet(character)

    def campaign_options(self):
        return Coast()

    def new(self, name, options):
        return Keeper(name=name, options=options)

    def action_types(self):
        return (Light, Signal, Storm, *actions_in(edits))

    def in_fight(self, character):
        return False

    def helplessness(self, character):
        return None

    def is_dying(self, character):
        return False

    def points(self, character):
        return 0


GAME = Lighthouse()
