"""The homebrew forms, made from the entries' models."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from resleeve.core.errors import InputError
from resleeve.core.hints import Choice
from resleeve.core.validation import unknown
from resleeve.formats.catalogue import entry_model
from resleeve.library.summaries import word_label
from resleeve.rules.implants.implant import TYPES
from resleeve.server.pages.forms import FormContext, controls_for
from resleeve.server.pages.forms import controls as c

Data = dict[str, Any]


@dataclass(frozen=True)
class Editor:
    """The form for one kind of entry. A game subclasses it."""

    kind: str
    categories: Sequence[str] = ()
    folded: ClassVar[Collection[str]] = ("description", "epochs", "extensions")
    """The fields that are seldom filled in."""

    def effect_choices(self) -> list[Choice]:
        """The figures that an entry can change."""
        return []

    def effect_key(self, word: str) -> str:
        """The key of the figure that a typed word means. Raises `InputError` if no rule knows it."""
        raise InputError(unknown(word, [choice.value for choice in self.effect_choices()]))

    def suggestions(self) -> dict[str, Sequence[Choice]]:
        """For the text fields and the keys of maps, by the field's name."""
        maps = ("effects", "effects_per_power", "bonuses", "modifiers")
        return {**dict.fromkeys(maps, self.effect_choices()), "category": word_choices(self.categories)}

    def controls(self) -> list[c.Control]:
        asked = self._generated(skip=("id",))
        return self._arranged(asked, [control.name for control in asked if control.name not in self.folded])

    def values(self, old: Data) -> Data:
        """What the form starts with."""
        return old

    def data(self, answers: Data, old: Data) -> Data:
        """The entry to store: the answers, and what the form did not ask about the old one."""
        asked = {control.name for control in self.controls()}
        data = {key: value for key, value in old.items() if key not in asked} | answers
        if "effects" in answers:
            data["effects"] = self._keyed(answers, "effects", old)
        return data

    def _generated(self, skip: Iterable[str] = (), only: Iterable[str] | None = None) -> list[c.Control]:
        model = entry_model(self.kind)
        others = () if only is None else model.model_fields.keys() - set(only)
        asked = controls_for(model, FormContext(suggestions=self.suggestions()), {*skip, *others})
        # A browser suggests only what matches the text that is there, so these start empty.
        return [replace(one, default=None) if one.name in ("type", "category") else one for one in asked]

    def _arranged(self, controls: Iterable[c.Control], shown: Sequence[str]) -> list[c.Control]:
        """In the order of `shown`, with the rules text last and all others folded away."""
        order = [name for name in shown if name != "rules"] + ["rules"]
        placed = sorted(controls, key=lambda one: order.index(one.name) if one.name in order else len(order))
        return [replace(control, advanced=control.name not in order) for control in placed]

    def _keyed(self, answers: Data, field: str, old: Data) -> dict[str, Any]:
        """The answers for a map of effects, under the keys that the typed words mean."""
        known = {*old.get(field, ()), *(choice.value for choice in self.effect_choices())}
        try:
            return {
                word if word in known else self.effect_key(word): amount
                for word, amount in answers[field].items()
            }
        except InputError as error:
            raise error.inside(field) from None


class ImplantEditor(Editor):
    """An implant may have effects for several games. The form shows this game's, and keeps the others."""

    unasked: ClassVar[Collection[str]] = ()
    """The fields that mean nothing in this game."""

    def owns_effect(self, key: str) -> bool:
        return True

    def suggestions(self) -> dict[str, Sequence[Choice]]:
        return {**super().suggestions(), "type": word_choices(TYPES)}

    def controls(self) -> list[c.Control]:
        shown = ("name", "type", "price", "strain", "energy", "charges", "rarity", "activation")
        return self._arranged(self._generated(("id", *self.unasked)), (*shown, "placements", "effects"))

    def values(self, old: Data) -> Data:
        return {**old, "effects": {k: n for k, n in old.get("effects", {}).items() if self.owns_effect(k)}}

    def data(self, answers: Data, old: Data) -> Data:
        data = super().data(answers, old)
        theirs = {key: n for key, n in old.get("effects", {}).items() if not self.owns_effect(key)}
        return {**data, "effects": theirs | data.get("effects", {})}


def word_choices(keys: Iterable[str]) -> list[Choice]:
    return [Choice(key, word_label(key)) for key in keys]
