"""The homebrew forms for Eclipse Phase. Each asks only for what a group is likely to make up itself."""

from collections.abc import Mapping
from typing import Any

from resleeve.core.errors import InputError
from resleeve.core.hints import Choice
from resleeve.core.messages import msg
from resleeve.formats.effects import effect_key, effect_label, game_of
from resleeve.games.eclipse.catalogue.effects import WORDS
from resleeve.games.eclipse.catalogue.spreadsheets import read_traits, write_traits
from resleeve.rules.eclipse.builtin_catalogue import known_skills
from resleeve.server.pages.forms import controls as c
from resleeve.server.pages.plugin.editors import Data, Editor, ImplantEditor

_MENTAL, _PHYSICAL = "Mental", "Physical"
_MORPH_FIGURES = ("st", "dx", "ht", "hp", "fp", "move", "dr")


class EclipseEditor(Editor):
    def effect_choices(self) -> list[Choice]:
        figures = [Choice(key, effect_label(key)) for key in WORDS.keys]
        return figures + [Choice(skill.name, skill.label) for skill in known_skills()]

    def effect_key(self, word: str) -> str:
        return effect_key(word, "eclipse")


class EclipseImplantEditor(ImplantEditor, EclipseEditor):
    unasked = (
        "attack",
        "situation",
        "cover",
        "cover_against",
        "protection",
        "wards",
        "harder_to_hit",
        "ends_on_attack",
    )

    def owns_effect(self, key: str) -> bool:
        return game_of(key) == "eclipse"


class MorphEditor(EclipseEditor):
    def controls(self) -> list[c.Control]:
        shown = ("name", "kind", "price", *_MORPH_FIGURES, "no_fp", "bonuses", "traits")
        own = [
            c.NumberInput(name="fp", label=msg("eclipse.field.fp"), help=msg("catalogue.help.fp"), least=0),
            c.Checkbox(name="no_fp", label=msg("catalogue.field.no_fp")),
            c.Control(name="traits", label=msg("eclipse.field.traits"), help=msg("catalogue.help.traits")),
        ]
        only = {*shown, "rules", "slots", "size", "points"} - {control.name for control in own}
        return self._arranged([*self._generated(only=only), *own], shown)

    def values(self, old: Data) -> Data:
        traits = write_traits(old.get("traits", []), "en")
        return {**old, "no_fp": old.get("fp", "ht") is None, "traits": traits}

    def data(self, answers: Data, old: Data) -> Data:
        data = super().data(answers, old)
        if data.pop("no_fp"):
            data["fp"] = None
        if "bonuses" in answers:
            data["bonuses"] = self._keyed(answers, "bonuses", old)
        traits = self._traits(answers.get("traits", ""), old.get("traits", []))
        return {"price": None, **data, "traits": traits}

    def _traits(self, text: str, old: list[Data]) -> list[Data]:
        """A trait that is still listed as it was keeps what the line does not show."""
        kept = []
        for trait in sorted(old, key=lambda trait: -len(trait["name"])):
            before, listed, after = f", {text},".partition(f", {write_traits([trait], 'en')},")
            if listed:
                kept.append(trait)
                text = f"{before},{after}".strip(", ")
        try:
            return [trait for trait in old if trait in kept] + read_traits(text)
        except InputError as error:
            raise error.inside("traits") from None


class SkillEditor(EclipseEditor):
    def controls(self) -> list[c.Control]:
        attributes = [
            Choice(key, effect_label(key)) for key in ("dx", "iq", "ht", "st", "will", "per", "cha")
        ]
        [name, rules, difficulty] = self._generated(only=("name", "rules", "difficulty"))
        levels = [Choice(value, msg(f"gurps.choice.{value}")) for value, _ in difficulty.choices]
        return [
            name,
            c.Select(name="attribute", label=msg("gurps.field.attribute"), choices=attributes, required=True),
            c.Select(
                name="difficulty", label=difficulty.label, choices=levels, required=True, default="average"
            ),
            c.CommaList(
                name="defaults", label=msg("gurps.field.defaults"), help=msg("catalogue.help.defaults")
            ),
            rules,
        ]

    def values(self, old: Data) -> Data:
        return {**old, "defaults": [_default_text(default) for default in old.get("defaults", ())]}

    def data(self, answers: Data, old: Data) -> Data:
        kept = {_default_text(default): default for default in old.get("defaults", ())}
        defaults = [kept.get(text, text) for text in answers.get("defaults", ())]
        return {**super().data(answers, old), "defaults": defaults}


class TraitEditor(EclipseEditor):
    def controls(self) -> list[c.Control]:
        shown = ("name", "side", "base_points", "points_per_level", "self_control", "bonuses")
        sides = [Choice(_MENTAL, msg("catalogue.side.ego")), Choice(_PHYSICAL, msg("catalogue.side.morph"))]
        own = [
            c.Select(name="side", label=msg("catalogue.field.side"), choices=sides, required=True),
            c.Pairs(
                name="bonuses",
                label=msg("catalogue.field.bonuses"),
                help=msg("catalogue.help.bonuses"),
                choices=self.effect_choices(),
            ),
        ]
        return self._arranged([*self._generated(only=(*shown, "rules")), *own], shown)

    def values(self, old: Data) -> Data:
        return {
            **old,
            "base_points": old.get("points", old.get("base_points", 0)),
            "side": _PHYSICAL if _PHYSICAL in old.get("tags", ()) else _MENTAL,
            "bonuses": {key: f.get("amount", 0) for f in old.get("features", ()) if (key := _bonus_key(f))},
        }

    def data(self, answers: Data, old: Data) -> Data:
        data = super().data(answers, old)
        data.pop("points", None)
        free_levels = "level" in old and not old.get("points_per_level")
        was_levelled, levelled = (free_levels or bool(one.get("points_per_level")) for one in (old, data))
        data["level"] = old.get("level", 1) if levelled else None
        shown, side = self.values(old), data.pop("side", _MENTAL)
        if side != shown["side"] or not old:
            data["tags"] = [side, *(tag for tag in old.get("tags", ()) if tag not in (_MENTAL, _PHYSICAL))]
        bonuses = self._keyed(data, "bonuses", shown) if "bonuses" in data else {}
        data.pop("bonuses", None)
        if bonuses != shown["bonuses"] or levelled != was_levelled:
            others = [feature for feature in old.get("features", ()) if not _bonus_key(feature)]
            data["features"] = others + [_bonus(key, amount, levelled) for key, amount in bonuses.items()]
        return data


class EquipmentEditor(EclipseEditor):
    def controls(self) -> list[c.Control]:
        shown = ("name", "price", "weight", "tech_level")
        return self._arranged(self._generated(only=(*shown, "rules")), shown)


def _default_text(default: Data) -> str:
    name, detail = (_matched(default.get(key)) for key in ("name", "specialization"))
    subject = (name + f" ({detail})" * bool(detail)) if name else default.get("type", "").upper()
    return f"{subject}{default.get('modifier', 0):+}".removesuffix("+0").replace(",", "")


def _matched(criterion: Any) -> str:
    return str(criterion.get("text", "") if isinstance(criterion, Mapping) else criterion or "")


def _bonus(key: str, amount: Any, levelled: bool) -> Data:
    common = {"amount": amount, "per_level": levelled}
    if key == "dr":
        return {"type": "dr_bonus", "locations": ["all"], **common}
    if key in WORDS.keys:
        return {"type": "attribute_bonus", "attribute": "basic_move" if key == "move" else key, **common}
    return {"type": "skill_bonus", "name": key, **common}


def _bonus_key(feature: Data) -> str | None:
    """Of a feature that is no more than the form can say."""
    key = _matched(feature.get("name")) or feature.get("attribute", "dr").replace("basic_move", "move")
    plain = {**_bonus(key, 0, False), "name": None}
    said = {**feature, "amount": 0, "per_level": False, "name": None}
    exact = not isinstance(feature.get("name"), Mapping) or feature["name"].keys() == {"text"}
    return key if exact and said == plain else None
