"""The words for what an effect can change in GURPS: attributes, derived figures and skills."""

import re

from resleeve.core.messages import Message, msg
from resleeve.formats.effects import EffectKeys
from resleeve.formats.vocabulary import Vocabulary
from resleeve.rules.eclipse.builtin_catalogue import known_skill
from resleeve.text import known

WORDS = Vocabulary(
    "",
    (),
    {
        "iq": "intelligence|Intelligenz",
        "will": "Wille|Willenskraft|willpower",
        "per": "perception|Wahrnehmung",
        "cha": "charisma",
        "st": "strength|Stärke",
        "dx": "dexterity|Geschicklichkeit|GE",
        "ht": "health|Konstitution|Gesundheit|KO",
        "hp": "hit points|Trefferpunkte|TP",
        "fp": "fatigue|fatigue points|Erschöpfungspunkte|Ausdauerpunkte|EP",
        "move": "basic move|Bewegung|Bewegungsweite",
        "dr": "damage resistance|Schadensresistenz|SR",
        "dodge": "Ausweichen",
        "parry": "Parieren",
        "block": "Blocken|Abblocken",
        "basic_speed": "Grundgeschwindigkeit",
        "fright_check": "Schreckprobe",
        "vision": "Sehen",
        "hearing": "Hören",
    },
)


class EclipseEffectKeys(EffectKeys):
    words = WORDS

    def accepts(self, key: str) -> bool:
        """Any name can be a skill's."""
        return True

    def key(self, word: str) -> str | None:
        if custom := re.fullmatch(r"(?:skill|fertigkeit) ?[:.] ?(.+)", word, re.IGNORECASE):
            return custom[1]
        skill = known_skill(word)
        return WORDS.get(word) or (skill.name if skill else None)

    def custom_word(self, key: str) -> Message:
        return msg("spreadsheets.own_skill", name=key)

    def label(self, key: str) -> Message | None:
        codes = (f"eclipse.{group}.{key}" for group in ("attribute", "choice", "field"))
        if code := next(filter(known, codes), None):
            return msg(code)
        skill = known_skill(key)
        return skill.label if skill else None


EFFECT_KEYS = EclipseEffectKeys()
