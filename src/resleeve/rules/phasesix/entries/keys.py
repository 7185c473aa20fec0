"""The keys of attributes, skills, knowledge and figures, which `effects` use to name what they change."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator

from resleeve.core.errors import Invalid
from resleeve.core.messages import Message, msg, verbatim
from resleeve.core.model import Map, Name, Whole
from resleeve.core.validation import unknown

PERSONA = ("education", "logic", "conscientiousness", "willpower", "apprehension", "charm")
PHYSIS = ("deftness", "strength", "attractiveness", "endurance", "resistance", "quickness")
ATTRIBUTES = PERSONA + PHYSIS

SKILLS: Mapping[str, str] = {
    "acrobatics": "deftness",
    "communication": "education",
    "courage": "willpower",
    "deception": "charm",
    "driving": "deftness",
    "empathy": "charm",
    "first_aid": "conscientiousness",
    "hand_to_hand_combat": "strength",
    "history": "education",
    "intimidation": "apprehension",
    "investigation": "apprehension",
    "magic_knowledge": "charm",
    "mechanics": "logic",
    "nature": "education",
    "orientation": "apprehension",
    "perception": "apprehension",
    "performance": "charm",
    "persuasion": "willpower",
    "politics": "charm",
    "religion": "conscientiousness",
    "shooting": "deftness",
    "spell_casting": "willpower",
    "stealth": "conscientiousness",
    "throwing": "strength",
}
"""Each skill with its attribute."""
MAGIC_SKILLS = ("magic_knowledge", "spell_casting")

KNOWLEDGE: Mapping[str, str] = {
    "accounting": "investigation",
    "administration": "politics",
    "aeronautics": "driving",
    "alchemy": "nature",
    "ancient_relics": "history",
    "astronomy": "nature",
    "chemistry": "nature",
    "computer_science": "mechanics",
    "cooking": "nature",
    "electronics": "mechanics",
    "esotericism": "religion",
    "etiquette": "communication",
    "explosives": "mechanics",
    "general_knowledge": "history",
    "hacking": "mechanics",
    "heraldry": "history",
    "interrogation": "intimidation",
    "law": "politics",
    "lock_picking": "mechanics",
    "mathematics": "mechanics",
    "medicine": "first_aid",
    "mining": "mechanics",
    "music": "performance",
    "myths_and_legends": "history",
    "petrography": "nature",
    "reading_writing": "communication",
    "rhetoric": "persuasion",
    "riding": "driving",
    "seafaring": "driving",
    "statesmanship": "politics",
    "swimming": "acrobatics",
    "vehicles": "mechanics",
    "warfare": "history",
    "zoology": "nature",
}
"""Each well-known knowledge with its skill. The rulebook does not print the pairs, so they are a ruling."""
OWN_KNOWLEDGE = "knowledge."
"""Any other knowledge is this prefix and its name, as in `knowledge.Beekeeping`."""

FIGURES = (
    "actions",
    "base_stress",
    "bonus_dice",
    "contacts",
    "destiny_dice",
    "evasion",
    "languages",
    "max_arcana",
    "max_health",
    "max_stress",
    "minimum_roll",
    "protection",
    "rerolls",
    "rest_minimum_roll",
    "spell_points",
)
EFFECT_KEYS = (*ATTRIBUTES, *SKILLS, *KNOWLEDGE, *FIGURES)
_KNOWN = frozenset(EFFECT_KEYS)


def is_effect_key(key: str) -> bool:
    return key in _KNOWN or (key.startswith(OWN_KNOWLEDGE) and key != OWN_KNOWLEDGE)


def key_label(key: str) -> Message:
    """The name of an attribute, skill, knowledge or figure."""
    return msg(f"entries.key.{key}") if key in _KNOWN else verbatim(key.removeprefix(OWN_KNOWLEDGE))


def require_known_keys(effects: Mapping[str, int], *path: str | int) -> Mapping[str, int]:
    """For validators: every key names something that an effect can change."""
    for key in effects:
        if not is_effect_key(key):
            raise Invalid(unknown(key, EFFECT_KEYS), *path, key)
    return effects


Effects = Annotated[Map[Name, Whole], AfterValidator(require_known_keys)]
