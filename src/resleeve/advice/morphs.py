"""The morph finder: which body suits an ego's chosen skills best."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from resleeve.advice.effort import TooLarge
from resleeve.advice.gauge import Gauge
from resleeve.advice.weights import Weights
from resleeve.core.errors import Refused
from resleeve.core.messages import Message, msg
from resleeve.core.model import Model, Money, Number
from resleeve.rules.common.character import Character
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.morph import Kind, Morph
from resleeve.rules.eclipse.points import morph_points
from resleeve.rules.eclipse.sheet import EclipseSheet

MOST_MORPHS = 3_000


class _AboutMorphs(Model):
    area = "eclipse"


class Search(_AboutMorphs):
    area = "advice"

    maximize: Weights | None = None
    """By default every learned skill, each as much as the next."""
    budget: Money | None = None
    """By default the ego's credits, or its points where morphs cost points."""
    kinds: tuple[Kind, ...] = ()


class Candidate(NamedTuple):
    morph: Morph
    owned: bool
    worn: bool
    cost: Number
    levels: dict[str, Number | None]
    score: Number
    """The weighted gain over today's levels. What cannot be used in a body counts as 0."""

    @property
    def standing(self) -> Message | None:
        return msg("advice_view.worn" if self.worn else "advice_view.owned") if self.owned else None

    def changes(self, today: Mapping[str, Number | None]) -> list[tuple[Number | None, list[str]]]:
        """The names by what they gain, the most first. What it cannot use comes last, with None."""
        found: dict[Number | None, list[str]] = {}
        for name, level in self.levels.items():
            if level != today[name]:
                found.setdefault(None if level is None else level - (today[name] or 0), []).append(name)
        return sorted(found.items(), key=lambda change: (change[0] is None, -(change[0] or 0)))

    def report(self) -> dict[str, Any]:
        about = {"id": self.morph.id, "name": self.morph.label, "kind": self.morph.kind}
        return {**about, **{key: getattr(self, key) for key in ("owned", "worn", "cost", "levels", "score")}}


class Ranking(NamedTuple):
    labels: dict[str, Message]
    today: dict[str, Number | None]
    budget: Number
    currency: str
    candidates: Sequence[Candidate]
    """The best first, and among equals the cheapest."""
    too_dear: int

    def report(self) -> dict[str, Any]:
        morphs = [candidate.report() for candidate in self.candidates]
        figures = {key: getattr(self, key) for key in ("today", "budget", "currency", "too_dear")}
        return {"morphs": morphs, **figures}


def rank_morphs(character: Character, catalogue: Sequence[Morph], search: Search) -> Ranking:
    """The ego's own vacant morphs cost nothing. Those without a price, and mere copies, are left out."""
    if not isinstance(character, EclipseCharacter):
        raise Refused(msg("advice.refused.not_eclipse", name=character.name))
    if len(catalogue) > MOST_MORPHS:
        raise TooLarge(msg("advice.refused.catalogue_too_large", count=len(catalogue), limit=MOST_MORPHS))
    sheet, currency = EclipseSheet(character), character.options.morph_cost
    weights = search.maximize or {ability.name: 1 for ability in sheet.skills}
    if not weights:
        raise Refused(msg("advice.refused.no_skills", name=character.name))
    funds = character.credits if currency == "credits" else max(0, sheet.points_left.total)
    budget = funds if search.budget is None else search.budget
    gauge = Gauge(character, weights)
    today = gauge.levels(character)

    offers: list[tuple[Morph, bool, Number | None]] = [(m, True, 0) for m in character.morphs if m.vacant]
    mine = len(offers)
    offers += [(m, False, m.price if currency == "credits" else max(0, morph_points(m))) for m in catalogue]
    candidates, too_dear = list[Candidate](), 0
    for morph, owned, cost in offers:
        if cost is None or (search.kinds and morph.kind not in search.kinds):
            continue
        if cost > budget:
            too_dear += 1
            continue
        levels = gauge.levels(character.but(morphs=(morph,), sleeved=morph.id))
        if not owned and any(one.morph.id == morph.id and one.levels == levels for one in candidates[:mine]):
            continue
        score = sum(weight * ((levels[name] or 0) - (today[name] or 0)) for name, weight in weights.items())
        candidates.append(
            Candidate(morph, owned, owned and morph.id == character.sleeved, cost, levels, score)
        )
    candidates.sort(key=lambda one: (-one.score, one.cost, not one.worn, not one.owned))
    return Ranking(
        {name: gauge.label(name) for name in weights}, today, budget, currency, candidates, too_dear
    )
