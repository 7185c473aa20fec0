"""Odds, forecasts and plans for stored characters, each worked out in a process of its own."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from resleeve.advice.loadout import plan as plans
from resleeve.advice.loadout.plan_request import Wish
from resleeve.advice.odds import script as scripts
from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import Message, msg
from resleeve.games.eclipse.advice.forecast import Forecast, forecasts
from resleeve.games.eclipse.advice.morph_finder import Ranking, Search, rank_morphs
from resleeve.rules.common.action import Action
from resleeve.rules.common.character import Character
from resleeve.server import limits, workers
from resleeve.server.services import characters
from resleeve.server.services.access import CampaignAccess, Sight, require_sight
from resleeve.server.services.action_context import build
from resleeve.server.services.catalogues import catalogue_set
from resleeve.server.services.records import Record

Script = Sequence[Action[Any]]


def script(access: CampaignAccess, steps: Iterable[Any]) -> Script:
    """Raises `InputError`, with the step's number as its place."""
    actions = []
    for index, step in enumerate(steps):
        try:
            actions.append(build(access, step))
        except InputError as error:
            raise error.inside(index) from None
    return actions


def odds(access: CampaignAccess, record: Record, actions: Script) -> scripts.Odds:
    (character,) = _open(access, [record])
    return workers.run(scripts.odds, character, actions, _others(access, actions), watched=True)


def forecast(
    access: CampaignAccess, party: Sequence[Record], actions: Script, therapist: int
) -> list[Forecast | Message]:
    return workers.run(forecasts, _open(access, party), actions, therapist, _others(access, actions))


def plan(
    access: CampaignAccess, record: Record, wish: Wish, *, compare: bool, earlier: Character | None = None
) -> plans.Plan:
    """With `earlier`, the plan is for the record's character in that state.

    The solver stops before the worker is killed, so a plan survives comparisons that take too long.
    """
    (character,), implants = _open(access, [record]), catalogue_set(access).entries("implants")
    character = earlier or character
    return workers.run(
        plans.plan, character, implants, wish, compare=compare, seconds_allowed=limits.SLOW_SECONDS / 2
    )


def morphs(access: CampaignAccess, record: Record, search: Search) -> Ranking:
    (character,) = _open(access, [record])
    catalogue = catalogue_set(access).entries("morphs") if character.ruleset == "eclipse" else ()
    return workers.run(rank_morphs, character, catalogue, search)


def _open(access: CampaignAccess, records: Sequence[Record]) -> list[Character]:
    return [characters.exported(access, record) for record in records]


def _others(access: CampaignAccess, actions: Script) -> Mapping[str, Character]:
    """By id or name. Odds show something of their figures, so the seat must see more than a name."""
    references = {reference for action in actions for reference in action.references()}
    party, found = characters.party(access) if references else [], {}
    for reference in references:
        named = [one for one in party if reference == one.id or reference.casefold() == one.name.casefold()]
        if len(named) != 1:
            raise Refused(
                msg("common.ambiguous_character" if named else "common.no_such_character", name=reference)
            )
        require_sight(access, named[0], Sight.SUMMARY)
        found[reference] = named[0].character
    return found
