"""An entry's figures in a line, for any kind."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from resleeve.core.messages import Message, msg, verbatim
from resleeve.core.model import Model, Named
from resleeve.formats.catalogue import kind_label
from resleeve.library.summaries import PARTS_NAMED, effect_label, word_label
from resleeve.rules.gurps.engine.numbers import first_number
from resleeve.rules.implants.body import region_label
from resleeve.rules.phasesix.entries.keys import is_effect_key
from resleeve.text import choice_label, field_label, known, number

_SAID_ELSEWHERE = frozenset(
    ("id", "name", "rules", "description", "translations", "category", "price", "extensions", "epochs")
)
_AS_A_WORD = ("rarity", "activation", "skill")
_ALWAYS = ("cost", "arcana", "damage", "health", "movement", "strength", "dexterity", "mind")
_TOLD_BY_HAND = (
    *("type", "strain", "energy", "placements", "uses", "uses_per", "rounds", "lasts", "heals"),
    *("attack", "situation", "cover", "cover_against"),
)
_GCS_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")
_SIGNED = ("effects", "changes")


def facts(kind: str, entry: Any, ruleset: str | None = None) -> list[Message]:
    """Without its name, category, price and texts. An implant's effects are those of `ruleset`."""
    if kind in _GURPS:
        return list(_GURPS[kind](entry))
    if kind != "implants":
        return list(_fields(entry))
    effects = {k: n for k, n in entry.effects.items() if ruleset in (None, game_of(k))}
    places = [
        [msg("implants.fact.slots", region=region_label(r), count=n) for r, n in way.items()]
        for way in entry.placements
    ]
    energy = "implants.fact.draws" if entry.energy > 0 else "implants.fact.feeds"
    return [
        msg("implants.fact.strain", amount=entry.strain),
        *([msg(energy, amount=abs(entry.energy))] if entry.energy else []),
        *([_either(places)] if places else []),
        *_fields(entry.replace(effects=effects), *_TOLD_BY_HAND),
        *_mechanisms(entry, ruleset),
    ]


def texts(entry: Any) -> list[Message]:
    """Its rules, those of its shadows or attacks, all that it holds, and what it looks like."""
    found = [entry.text("rules")] if entry.rules else []
    for part in (*getattr(entry, "shadows", ()), *getattr(entry, "attacks", ())):
        found += [msg("library.fact.named", label=part.label, value=part.text("rules"))] if part.rules else []
    inside = _parts(entry) if _parts(entry)[PARTS_NAMED:] else getattr(entry, "children", None)
    found += [msg("library.fact.parts", names=[part.label for part in inside])] if inside else []
    return found + ([entry.text("description")] if getattr(entry, "description", "") else [])


def counted(counts: Mapping[str, int]) -> list[Message]:
    return [msg("library.count", kind=kind_label(kind), count=count) for kind, count in counts.items()]


def game_of(key: str) -> str:
    """An implant may have effects for both games."""
    return "phasesix" if is_effect_key(key) else "eclipse"


def _mechanisms(implant: Any, ruleset: str | None) -> Iterator[Message]:
    if implant.heals:
        yield msg("implants.fact.heals", formula=implant.heals)
    if implant.uses is not None:
        period = msg(f"implants.choice.uses_per.{implant.uses_per}")
        yield msg("library.fact.uses", count=implant.uses, period=period)
    if implant.lasts == "rounds":
        yield msg("library.fact.lasts", rounds=implant.rounds, count=1 + (implant.rounds != "1"))
    elif implant.lasts == "fight":
        yield _figure(field_label(type(implant), "lasts"), _value(implant, "lasts", implant.lasts))
    if ruleset == "eclipse":
        return
    if implant.cover:
        against = msg(f"implants.choice.cover_against.{implant.cover_against}")
        yield msg("implants.fact.cover", roll=implant.cover, against=against)
    if bonus := implant.situation:
        what: Any = [msg("library.fact.dice", amount=bonus.dice)] * bool(bonus.dice)
        what += [msg("library.fact.minimum_roll", amount=bonus.minimum_roll)] * bool(bonus.minimum_roll)
        if bonus.applies_to:
            what = msg("library.fact.on", what=what, rolls=[effect_label(key) for key in bonus.applies_to])
        yield msg("library.fact.situation", what=what, when=bonus.label)
    if implant.attack:
        yield msg("library.fact.attack", figures=list(_fields(implant.attack)))


def _either(ways: list[list[Message]]) -> Message:
    first = msg("common.list", items=ways[0])
    return msg("library.fact.or", first=first, rest=_either(ways[1:])) if ways[1:] else first


def _fields(model: Model, *skipped: str) -> Iterator[Message]:
    kind = type(model)
    for name, info in sorted(kind.model_fields.items(), key=lambda field: field[0] not in _ALWAYS):
        value = getattr(model, name)
        if name in _SAID_ELSEWHERE or name in skipped or (value == info.default and name not in _ALWAYS):
            continue
        if name in _SIGNED:
            yield from (msg("implants.fact.effect", label=_key(name, k), amount=n) for k, n in value.items())
        elif name in ("keywords", "conditions"):
            yield from _amounts(value)
        elif name in _AS_A_WORD:
            yield word_label(value)
        elif value is True:
            yield field_label(kind, name)
        else:
            yield _figure(field_label(kind, name), _value(model, name, value))


def _key(field: str, key: str) -> Message:
    if field == "effects":
        return effect_label(key)
    return msg(f"entries.field.{key}") if known(f"entries.field.{key}") else word_label(key)


def _amounts(amounts: Mapping[str, int]) -> list[Message]:
    return [_figure(word_label(key), n) for key, n in amounts.items()]


def _value(model: Model, name: str, value: Any) -> Any:
    if isinstance(value, Model):
        label = [value.label] if isinstance(value, Named) else []
        return msg("library.fact.inside", items=[*label, *_fields(value)])
    if isinstance(value, Mapping):
        return msg("library.fact.inside", items=_amounts(value))
    if isinstance(value, tuple):
        return [one.label if name == "shadows" else _value(model, name, one) for one in value]
    if not isinstance(value, str):
        return value
    if name == "duration" and isinstance(model, Named):
        return model.text(name)
    if name in ("applies_to", "attribute"):
        return effect_label(value)
    choice = choice_label(type(model), name, value)
    return choice if known(choice.code) else word_label(value)


def _figure(label: str | Message, value: Any) -> Message:
    return msg("library.fact.figure", label=label, value=value)


def _parts(entry: Any) -> list[Any]:
    return [*getattr(entry, "traits", ()), *getattr(entry, "skills", ())]


def _bundle(entry: Any) -> Iterator[Message]:
    parts = _parts(entry)
    yield from (part.label for part in parts[:PARTS_NAMED])
    if parts[PARTS_NAMED:]:
        yield verbatim("…")


def _morph(morph: Any) -> Iterator[Message]:
    if morph.physical:
        yield from (_figure(effect_label(key), getattr(morph, key)) for key in ("st", "dx", "ht"))
        yield from (_figure(effect_label(key), n) for key in ("hp", "dr") if (n := getattr(morph, key)))
        yield msg("library.fact.move", amount=morph.move)
        if morph.fp != "ht":
            yield msg("library.fact.no_fp") if morph.fp is None else _figure(effect_label("fp"), morph.fp)
    yield from (
        msg("implants.fact.effect", label=effect_label(k), amount=n) for k, n in morph.bonuses.items()
    )
    yield from _bundle(morph)


def _package(package: Any) -> Iterator[Message]:
    levels = {key: getattr(package, key) for key in ("iq", "will", "per", "cha")}
    yield from (msg("implants.fact.effect", label=effect_label(k), amount=n) for k, n in levels.items() if n)
    yield from _bundle(package)


def _row(row: Any) -> Iterator[Message]:
    if row.children:
        yield msg("library.fact.holds", count=len(row.children))
    if row.reference:
        yield verbatim(row.reference)


def _skill(skill: Any) -> Iterator[Message]:
    if skill.attribute:
        yield effect_label(skill.attribute)
    if skill.difficulty:
        yield msg(f"library.fact.{skill.difficulty}")
    yield from _row(skill)


def _trait(trait: Any) -> Iterator[Message]:
    points = trait.base_points if trait.points is None else trait.points
    if points or not (trait.points_per_level or trait.children):
        yield msg("library.fact.points", amount=points)
    if trait.points_per_level and trait.points is None:
        yield msg("library.fact.per_level", amount=trait.points_per_level)
    if trait.self_control:
        yield msg("library.fact.self_control", roll=trait.self_control)
    yield from _row(trait)


def _modifier(modifier: Any) -> Iterator[Message]:
    if modifier.cost:
        german = _GCS_NUMBER.sub(lambda found: number(first_number(found[0]), "de"), modifier.cost)
        yield verbatim(modifier.cost, de=german)
    yield from _row(modifier)


def _equipment(gear: Any) -> Iterator[Message]:
    if gear.weight:
        yield msg("library.fact.pounds", amount=gear.weight)
    if gear.tech_level:
        yield _figure("TL", gear.tech_level)
    yield from _row(gear)


_GURPS = {
    "morphs": _morph,
    "ego_packages": _package,
    "skills": _skill,
    "traits": _trait,
    "trait_modifiers": _modifier,
    "equipment": _equipment,
}
