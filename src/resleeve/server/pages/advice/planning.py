"""The loadout planner and the morph finder. Each keeps its wish in the page's address."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar
from urllib.parse import urlencode

from django.http import HttpResponse

from resleeve.advice.loadout import wording
from resleeve.advice.loadout.milp_model import Candidate
from resleeve.advice.loadout.plan_request import Wish
from resleeve.advice.loadout.problem import Balance, balance, widened
from resleeve.advice.sheet_values import readables
from resleeve.core.errors import InputError
from resleeve.core.hints import Choice
from resleeve.core.messages import msg
from resleeve.core.validation import validate
from resleeve.games.eclipse.advice.morph_finder import Search
from resleeve.rules.common.character import Character
from resleeve.rules.eclipse.builtin_catalogue import known_skills
from resleeve.rules.implants.body import DISCHARGE_FROM
from resleeve.rules.implants.game_interface import Augmented
from resleeve.server.errors import not_found
from resleeve.server.pages.advice.answers import answer_url, answered
from resleeve.server.pages.advice.start import Start
from resleeve.server.pages.forms import Form, Surroundings, controls_for
from resleeve.server.pages.page_request import PageRequest, view
from resleeve.server.services import advice, characters
from resleeve.server.services.access import CampaignAccess, controls
from resleeve.server.services.catalogues import catalogue_set
from resleeve.server.services.records import Record
from resleeve.text import say

M = TypeVar("M", Wish, Search)
MOST_AIMS = 12
SAFE = Balance(0, DISCHARGE_FROM - 1)
_LISTS = ("must", "never")


@dataclass
class PlanForm(Generic[M]):
    """A wish's form: the aims with their weights, and the model's plain fields."""

    request: PageRequest
    access: CampaignAccess
    record: Record
    model: type[M]

    @property
    def asked(self) -> bool:
        return "aim" in self.request.http.GET

    @cached_property
    def now(self) -> Start:
        assert isinstance(self.record.character, Augmented)
        return Start.now(self.record.character)

    @cached_property
    def start(self) -> Start:
        return Start.read(self.request.text("start"), self.now.character) or self.now

    @property
    def energy(self) -> Balance:
        """The default range: the safe one, or as much wider as the body already is."""
        return widened(SAFE, balance(self.start.character.body().implants))

    @property
    def _energy_limits(self) -> dict[str, int]:
        return dict(zip(("min_energy", "max_energy"), self.energy, strict=True)) if self.model is Wish else {}

    @cached_property
    def form(self) -> Form:
        asked = controls_for(self.model, Surroundings(), skip=("maximize", *_LISTS))
        if self.asked:
            return Form.received(asked, self.request.http.GET, self.request.language)
        return Form.showing(asked, self._energy_limits, self.request.language)

    @property
    def aims(self) -> list[tuple[str, str]]:
        query = self.request.http.GET
        pairs = zip(query.getlist("aim"), query.getlist("weight"), strict=False)
        return [pair for pair in pairs if pair[0]][:MOST_AIMS]

    def listed(self, name: str) -> list[str]:
        return [text.strip() for text in self.request.http.GET.getlist(name) if text.strip()]

    @cached_property
    def groups(self) -> list[tuple[str, list[Choice]]]:
        """What can be aimed at: the character's own values, and an ego's skills at their defaults."""
        own = [Choice(name, label) for name, label, _ in readables(self.record.character)]
        if self.access.campaign.ruleset != "eclipse":
            return [("own", own)]
        taken = {choice.value for choice in own}
        return [
            ("own", own),
            ("unlearned", [Choice(s.name, s.label) for s in known_skills() if s.name not in taken]),
        ]

    def wish(self) -> M:
        lists = {name: self.listed(name) for name in _LISTS if name in self.model.model_fields}
        if not self.aims and self.model is Wish:
            raise InputError(msg("advice_page.pick_an_aim"))
        data = {**self._energy_limits, **self.form.data(), **lists, "maximize": dict(self.aims) or None}
        wish = validate(self.model, data)
        return wish.replace(budget=self.start.funds) if self.model is Wish and wish.budget is None else wish

    def page(self, template: str, *, at_once: bool = False, **values: Any) -> HttpResponse:
        if self.asked:
            try:
                self.wish()
            except InputError as error:
                self.form.blame(error)
        answer = answer_url(self.request) if (self.asked or at_once) and not self.form.failed else None
        shown = {"record": self.record, "wishing": self, "answer": answer, **values}
        return self.request.page(template, self.access, live=f"character.{self.record.id}", **shown)


def _wishing(request: PageRequest, character_id: str, model: type[M]) -> PlanForm[M]:
    access, record = characters.find(request.visitor, character_id)
    if model is Search and access.campaign.ruleset != "eclipse":
        raise not_found()
    return PlanForm(request, access, record, model)


def _implant_names(access: CampaignAccess, language: str) -> Sequence[str]:
    """An id stands in for a name that several entries have."""
    found = catalogue_set(access).search(
        access.campaign.ruleset, "", "implants", limit=2_000, language=language
    )
    counts = Counter(say(one.label, language) for one in found)
    return [name if counts[name := say(one.label, language)] == 1 else one.id for one in found]


@view("GET")
def planner(request: PageRequest, character_id: str) -> HttpResponse:
    wishing = _wishing(request, character_id, Wish)
    return wishing.page(
        "advice/planner.html", implants=_implant_names(wishing.access, request.language), safe=SAFE
    )


def _copies(character: Character, id: str) -> int:
    assert isinstance(character, Augmented)
    return sum(implant.source == id for implant in character.body().implants)


@view("GET")
def plan(request: PageRequest, character_id: str) -> HttpResponse:
    wishing = _wishing(request, character_id, Wish)
    access, record, earlier = wishing.access, wishing.record, wishing.start.character

    def progress(part: Candidate) -> dict[str, Any]:
        return _progress(access, record, part.entry.id, part.placement, _copies(earlier, part.entry.id))

    def work() -> dict[str, Any]:
        return {
            "plan": advice.plan(access, record, wishing.wish(), compare=True, earlier=earlier),
            "outdated": wishing.start.token != wishing.now.token,
            "safe": SAFE,
            "wording": wording,
            "progress": progress,
        }

    return answered(request, "advice/plan_answer.html", work)


def _progress(access: CampaignAccess, record: Record, id: str, placement: int, had: int) -> dict[str, Any]:
    """How far one line of a shopping list has come. `had` is how many were installed when it was planned."""
    assert isinstance(record.character, Augmented)
    spare = next((spare.id for spare in record.character.spares if spare.source == id), None)
    action = (
        {"do": "install", "implant": spare}
        if spare
        else {"do": "buy_implant", "implant": id, "placement": placement}
    )
    query = urlencode({"implant": id, "placement": placement, "had": had})
    return {
        "record": record,
        "action": action if controls(access, record) else None,
        "done": _copies(record.character, id) > had,
        "again": f"/characters/{record.id}/advice/operation?{query}",
    }


@view("GET")
def operation(request: PageRequest, character_id: str) -> HttpResponse:
    access, record = characters.find(request.visitor, character_id)
    numbers = (request.number(name) or 0 for name in ("placement", "had"))
    return request.part(
        "advice/operation.html", line=_progress(access, record, request.text("implant"), *numbers)
    )


@view("GET")
def finder(request: PageRequest, character_id: str) -> HttpResponse:
    return _wishing(request, character_id, Search).page("advice/morphs.html", at_once=True)


@view("GET")
def ranking(request: PageRequest, character_id: str) -> HttpResponse:
    wishing = _wishing(request, character_id, Search)
    access, record = wishing.access, wishing.record

    def work() -> dict[str, Any]:
        return {
            "ranking": advice.morphs(access, record, wishing.wish()),
            "record": record,
            "may": controls(access, record),
        }

    return answered(request, "advice/morphs_answer.html", work)
