"""Forms that follow from the models: for implants, and for the entries of Phase Six."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from resleeve.core.errors import InputError
from resleeve.core.hints import Choice
from resleeve.core.messages import msg
from resleeve.formats.catalogue import entry_model
from resleeve.formats.spreadsheets import phrases
from resleeve.formats.vocabulary import EFFECTS
from resleeve.library.facts import game_of
from resleeve.library.summaries import effect_label, word_label
from resleeve.rules.implants.implant import TYPES
from resleeve.rules.phasesix.entries.gear import KEYWORDS, WEAPON_FIGURES
from resleeve.server.pages.forms import Surroundings, controls_for
from resleeve.server.pages.forms import controls as c

Data = dict[str, Any]
_PHASESIX_ONLY = ("attack", "situation", "cover", "cover_against", "protection", "wards", "harder_to_hit")
_RARELY = ("description", "epochs", "extensions", "origins", "shadows", "keywords", "heals", "weaknesses")


@dataclass(frozen=True)
class Editor:
    kind: str
    ruleset: str
    categories: Sequence[str] = ()

    def controls(self) -> list[c.Control]:
        asked = self._generated(skip=("id",))
        return self._arranged(asked, [control.name for control in asked if control.name not in _RARELY])

    def values(self, old: Data) -> Data:
        """What the form starts with."""
        return old

    def data(self, answers: Data, old: Data) -> Data:
        asked = {control.name for control in self.controls()}
        data = {key: value for key, value in old.items() if key not in asked} | answers
        if "effects" in answers:
            data["effects"] = self._keyed(answers, "effects", old)
        for field in answers.keys() & {"shadows", "attacks"}:
            data[field] = [_translated(part, old.get(field, ())) for part in answers[field]]
        return data

    def _generated(self, skip: Iterable[str] = (), only: Iterable[str] | None = None) -> list[c.Control]:
        model = entry_model(self.kind)
        others = () if only is None else model.model_fields.keys() - set(only)
        figures = effect_choices(self.ruleset)
        suggestions = {
            "effects": figures,
            "bonuses": figures,
            "type": _words(TYPES if self.kind == "implants" else ()),
            "category": _words(self.categories),
            "keywords": _words(KEYWORDS),
            "changes": [Choice(key, msg(f"entries.field.{key}")) for key in WEAPON_FIGURES]
            + _words(KEYWORDS),
        }
        asked = controls_for(model, Surroundings(suggestions=suggestions), {*skip, *others})
        # A browser suggests only what matches the text that is there, so these start empty.
        return [replace(one, default=None) if one.name in ("type", "category") else one for one in asked]

    def _arranged(self, controls: Iterable[c.Control], shown: Sequence[str]) -> list[c.Control]:
        """In the order of `shown`, with the rules text last and all others folded away."""
        order = [name for name in shown if name != "rules"] + ["rules"]
        placed = sorted(controls, key=lambda one: order.index(one.name) if one.name in order else len(order))
        return [replace(control, advanced=control.name not in order) for control in placed]

    def _keyed(self, answers: Data, field: str, old: Data) -> dict[str, Any]:
        """A word that no rule knows would do nothing, so it is refused."""
        known = {*old.get(field, ()), *(choice.value for choice in effect_choices(self.ruleset))}
        try:
            return {
                word if word in known else phrases.effect_key(word, gurps=self.ruleset == "eclipse"): amount
                for word, amount in answers[field].items()
            }
        except InputError as error:
            raise error.inside(field) from None


class ImplantEditor(Editor):
    def controls(self) -> list[c.Control]:
        skip = ("id", *((*_PHASESIX_ONLY, "ends_on_attack") if self.ruleset == "eclipse" else ()))
        shown = ("name", "type", "price", "strain", "energy", "charges", "rarity", "activation")
        return self._arranged(self._generated(skip), (*shown, "placements", "effects"))

    def values(self, old: Data) -> Data:
        effects = {key: n for key, n in old.get("effects", {}).items() if game_of(key) == self.ruleset}
        return {**old, "effects": effects}

    def data(self, answers: Data, old: Data) -> Data:
        data = super().data(answers, old)
        theirs = {key: n for key, n in old.get("effects", {}).items() if game_of(key) != self.ruleset}
        data["effects"] = theirs | data.get("effects", {})
        if situation := answers.get("situation"):
            try:
                keys = [phrases.effect_key(word, gurps=False) for word in situation.get("applies_to", ())]
            except InputError as error:
                raise error.inside("situation", "applies_to") from None
            data["situation"] = _translated({**situation, "applies_to": keys}, [old.get("situation", {})])
        return data


def _translated(part: Data, old: Iterable[Data]) -> Data:
    """A part whose words are as they were keeps their translations."""
    same = (one for one in old if all(one.get(key, "") == part.get(key, "") for key in ("name", "rules")))
    return {**part, "translations": next(same, {}).get("translations")}


def _words(keys: Iterable[str]) -> list[Choice]:
    return [Choice(key, word_label(key)) for key in keys]


def effect_choices(ruleset: str) -> list[Choice]:
    if ruleset == "phasesix":
        return [Choice(key, effect_label(key)) for key in EFFECTS.keys]
    from resleeve.rules.eclipse.known import known_skills

    figures = [Choice(key, effect_label(key)) for key in phrases.GURPS_FIGURES.keys]
    return figures + [Choice(skill.name, skill.label) for skill in known_skills()]
