"""Reads the rulebook's templates, quirks and foes."""

import re
from dataclasses import replace

from resleeve.games.phasesix.rulebook import words
from resleeve.games.phasesix.rulebook.latex import plain
from resleeve.games.phasesix.rulebook.reader import Data, EntryReader

_SHADOW = re.compile(r"^[ \t]*\\textit\{([^{}\n]+)\}:(.*)$", re.MULTILINE)
_ATTACK = re.compile(r"^[ \t]*\\textbf\{([^\n]*)\} \((-?\d{1,5}|None)\)\\\\", re.MULTILINE)
_KEYWORD = re.compile(r"\b(\w+) (\d{1,3})\b(?![dwDW]\d)")
_RANGE = re.compile(r"\b(\d{1,4}) (?:m|met(?:er|re)s?) (?:range|Reichweite)", re.IGNORECASE)
_QUOTED = re.compile(r"'([^']+)'|\"([^\"]+)\"")
_CONDITIONS = ("bleeding", "poisoned", "shocked", "burning")


def template(reader: EntryReader) -> Data:
    prose = reader.block.prose
    reader.block = replace(reader.block, prose=_SHADOW.sub("", prose))
    origins: list[str] = []
    return {
        **reader.common(),
        **reader.figures(cost="reputation"),
        "effects": reader.effects(origins.append),
        "origins": origins,
        "shadows": [{"name": plain(name), "rules": plain(text)} for name, text in _SHADOW.findall(prose)],
    }


def quirk(reader: EntryReader) -> Data:
    return {**reader.common(), "effects": reader.effects()}


def foe(reader: EntryReader) -> Data:
    description, *parts = _ATTACK.split(reader.block.prose)
    return {
        **reader.common(),
        "description": plain(description),
        "rules": "",
        **reader.figures(
            health="wounds",
            movement="movement",
            strength="strength",
            dexterity="dexterity",
            mind="mind",
            protection="protection",
        ),
        "resistances": _listed(reader.text("resistances") or ""),
        "weaknesses": _listed(reader.text("weaknesses") or ""),
        "attacks": [_attack(*parts[at : at + 3]) for at in range(0, len(parts), 3)],
    }


def _listed(text: str) -> list[str]:
    """The names in a list, which the book prints in Python's syntax."""
    names = [single or double for single, double in _QUOTED.findall(text)] or text.strip("[]").split(",")
    return [words.TERMS.get(name) or name.strip() for name in names if name.strip()]


def _attack(name: str, dice: str, effect: str) -> Data:
    rules = plain(effect)
    named = {words.KEYWORDS.get(word): int(amount) for word, amount in _KEYWORD.findall(rules)}
    reach = _RANGE.search(rules)
    return {
        "name": plain(name),
        "rules": rules,
        "dice": int(dice) if dice.isdecimal() else 0,
        "piercing": named.get("piercing", 0),
        "range": int(reach[1]) if reach else named.get("range", 1),
        "conditions": {key: named[key] for key in _CONDITIONS if key in named},
    }
