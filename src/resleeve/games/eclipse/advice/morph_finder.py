"""The morph finder: which body suits an ego's chosen skills best."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from resleeve.advice.sheet_values import ValueReader
from resleeve.advice.weights import Weights
from resleeve.advice.work_budget import TooLarge
from resleeve.core.errors import Refused
from resleeve.core.messages import Message, msg
from resleeve.core.model import Model, Money, Number
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.morph import Kind, Morph
from resleeve.rules.eclipse.options import Toll
from resleeve.rules.eclipse.points import morph_points
from resleeve.rules.eclipse.sheet import EclipseSheet

MOST_MORPHS = 3_000


class _AboutMorphs(Model):
    """Labels are looked up along a model's bases, so this one lends `Search` the names of morph kinds."""

    area = "eclipse"


class Search(_AboutMorphs):
    area = "advice"

    maximize: Weights | None = None
    """By default every learned skill, each as much as the next."""
    budget: Money | None = None
    """By default the ego's credits, or its points where morphs cost points."""
    kinds: tuple[Kind, ...] = ()


class RankedMorph(NamedTuple):
    morph: Morph
    owned: bool
    worn: bool
    price: Number
    """In the campaign's currency for morphs. One that is owned has none to pay."""
    fee: Number
    """The credits for moving in."""
    cost: Number
    """The price, and with it the fee where both are in credits."""
    levels: dict[str, Number | None]
    score: Number
    """The weighted gain over today's levels. What cannot be used in a body counts as 0."""

    @property
    def status(self) -> Message | None:
        return msg("advice_view.worn" if self.worn else "advice_view.owned") if self.owned else None

    def changes(self, today: Mapping[str, Number | None]) -> list[tuple[Number | None, list[str]]]:
        """The values grouped by their gain, the largest first. Unusable skills come last, under None."""
        found: dict[Number | None, list[str]] = {}
        for name, level in self.levels.items():
            if level != today[name]:
                found.setdefault(None if level is None else level - (today[name] or 0), []).append(name)
        return sorted(found.items(), key=lambda change: (change[0] is None, -(change[0] or 0)))

    def report(self) -> dict[str, Any]:
        about = {"id": self.morph.id, "name": self.morph.label, "kind": self.morph.kind}
        keys = ("owned", "worn", "price", "fee", "cost", "levels", "score")
        return {**about, **{key: getattr(self, key) for key in keys}}


class Ranking(NamedTuple):
    labels: dict[str, Message]
    today: dict[str, Number | None]
    budget: Number
    currency: str
    candidates: Sequence[RankedMorph]
    """The best first, and among equals the cheapest."""
    too_dear: int
    unpriced: int
    toll: Toll
    """The cost of one change of body."""
    fee_unaffordable: bool

    @property
    def remarks(self) -> list[Message]:
        """What moving costs, and why morphs are left out."""
        said = [msg("advice_view.toll", **self.toll._asdict())] if any(self.toll) else []
        if self.fee_unaffordable:
            said.append(msg("advice_view.fee_too_dear"))
        else:
            if self.toll.fee and self.currency == "credits":
                said.append(msg("advice_view.fee_included"))
            if self.too_dear:
                said.append(msg("advice_view.too_dear", count=self.too_dear, budget=self.budget))
        return said + ([msg("advice_view.unpriced", count=self.unpriced)] if self.unpriced else [])

    def table(self) -> tuple[list[Sequence[Any]], Sequence[Any]]:
        rows: list[Sequence[Any]] = [
            (c.morph.label, c.status or "", c.cost, msg("advice_view.gain", gain=c.score), *c.levels.values())
            for c in self.candidates
        ]
        head = (
            msg("advice_view.morph"),
            "",
            msg(f"advice_view.cost.{self.currency}"),
            msg("advice_view.score"),
        )
        return rows, (*head, *self.labels.values())

    def report(self) -> dict[str, Any]:
        morphs = [candidate.report() for candidate in self.candidates]
        figures = {key: getattr(self, key) for key in ("today", "budget", "currency", "too_dear", "unpriced")}
        return {"morphs": morphs, **figures, "toll": self.toll._asdict()}


def _toll(character: EclipseCharacter) -> Toll:
    """The cost of the ego's next change of body (E8)."""
    if character.creating:
        return Toll(0, 0, 0)
    return character.options.toll("restore" if character.life == "stack_lost" else "resleeve")


def rank_morphs(character: EclipseCharacter, catalogue: Sequence[Morph], search: Search) -> Ranking:
    """The ego's own vacant morphs cost only the fee. Those without a price, and mere copies, are left out."""
    if len(catalogue) > MOST_MORPHS:
        raise TooLarge(msg("advice.refused.catalogue_too_large", count=len(catalogue), limit=MOST_MORPHS))
    sheet, currency = EclipseSheet(character), character.options.morph_cost
    weights = search.maximize or {ability.name: 1 for ability in sheet.skills}
    if not weights:
        raise Refused(msg("advice.refused.no_skills", name=character.name))
    funds = character.credits if currency == "credits" else max(0, sheet.points_left.total)
    budget = funds if search.budget is None else search.budget
    reader = ValueReader(character, weights)
    today = reader.levels(character)

    priced: list[tuple[Morph, bool, Number | None]] = [(m, True, 0) for m in character.morphs if m.vacant]
    priced += [(m, False, m.price if currency == "credits" else max(0, morph_points(m))) for m in catalogue]
    toll, credits = _toll(character), budget if currency == "credits" else character.credits
    candidates, too_dear, unpriced = list[RankedMorph](), 0, 0
    for morph, owned, price in priced:
        if search.kinds and morph.kind not in search.kinds:
            continue
        if price is None:
            unpriced += 1
            continue
        worn = owned and morph.id == character.sleeved
        left = credits - price if currency == "credits" else credits
        # An ego whose morph has died pays what it can of the fee.
        fee = 0 if worn else toll.fee if character.life == "alive" else min(toll.fee, max(0, left))
        cost = price + fee if currency == "credits" else price
        if cost > budget or fee > left:
            too_dear += 1
            continue
        levels = reader.levels(character.replace(morphs=(morph,), sleeved=morph.id))
        mine = takewhile(lambda one: one.owned, candidates)
        if not owned and any(one.morph.id == morph.id and one.levels == levels for one in mine):
            continue
        score = sum(weight * ((levels[name] or 0) - (today[name] or 0)) for name, weight in weights.items())
        candidates.append(RankedMorph(morph, owned, worn, price, fee, cost, levels, score))
    candidates.sort(key=lambda one: (-one.score, one.cost, not one.worn, not one.owned))
    labels = {name: reader.label(name) for name in weights}
    fee_unaffordable = character.life == "alive" and toll.fee > credits
    return Ranking(labels, today, budget, currency, candidates, too_dear, unpriced, toll, fee_unaffordable)
