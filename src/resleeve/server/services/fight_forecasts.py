"""Forecasts of fights, played in a worker process. They tell foes' figures, so they are the GM's."""

from collections.abc import Sequence
from typing import NamedTuple

from resleeve.advice import fight_forecast
from resleeve.advice.fight_forecast import Sample, Tally
from resleeve.advice.trial_fight import Sides, require_room
from resleeve.core.errors import InputError
from resleeve.core.messages import msg
from resleeve.server import workers
from resleeve.server.errors import NotFound
from resleeve.server.services import characters
from resleeve.server.services.access import CampaignAccess, require_gm
from resleeve.server.services.foes import Wanted, group_of
from resleeve.server.services.records import Record

SECONDS = 300
"""For a whole forecast at once."""


class Matchup(NamedTuple):
    sides: Sides
    revisions: tuple[int, ...]
    """Of the stored characters among them."""


def matchup(
    access: CampaignAccess,
    party: Sequence[str],
    foes: Sequence[str],
    copies: Sequence[Wanted] = (),
    language: str = "en",
) -> Matchup:
    """The characters with these ids, and foes that are not stored. An id that is repeated counts once."""
    require_gm(access)
    party, foes = list(dict.fromkeys(party)), list(dict.fromkeys(foes))
    require_room(len(party) + len(foes) + sum(one.count for one in copies))
    records = {id: _record(access, id) for id in (*party, *foes)}
    if both := next((id for id in foes if id in party), None):
        raise InputError(msg("fight_forecast.refused.both_sides", name=records[both].label))
    against = [records[id].character for id in foes]
    for one in copies:
        against += [group_of(access, one, language).character] * one.count
    sides = Sides.of([records[id].character for id in party], against)
    return Matchup(sides, tuple(record.revision for record in records.values()))


def _record(access: CampaignAccess, id: str) -> Record:
    try:
        return characters.load(access, id)
    except NotFound:
        raise NotFound(msg("common.no_such_character", name=id)) from None


def forecast(found: Matchup, sample: Sample) -> Tally:
    return workers.run(fight_forecast.forecast, found.sides, sample, seconds=SECONDS, seconds_allowed=SECONDS)


def continued(found: Matchup, sample: Sample, tally: Tally, seconds: float) -> Tally:
    """Plays on for about this long, for a page that shows the figures as they firm up."""
    return workers.run(fight_forecast.continued, tally, found.sides, sample, seconds)


def warm_up(access: CampaignAccess) -> None:
    """Starts a worker while the GM is still choosing, since that takes longer than the first fights."""
    workers.run(fight_forecast.tactic, access.campaign.ruleset)
