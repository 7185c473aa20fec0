"""The words for what an effect can change in Phase Six: attributes, skills, knowledge and figures."""

import re

from resleeve.core.messages import Message, msg
from resleeve.formats.effects import EffectKeys
from resleeve.formats.vocabulary import Vocabulary
from resleeve.rules.phasesix.entries import keys

WORDS = Vocabulary(
    "entries.key.",
    keys.EFFECT_KEYS,
    {
        "astronomy": "astronimy",
        "esotericism": "esoterism",
        "hand_to_hand_combat": "hand to hand|melee",
        "max_arcana": "max Arkana|arcana|Arkana",
        "max_health": "health|Lebenspunkte|max Lebenspunkte|maximale Wunden|max wounds",
        "medicine": "medical science",
        "nature": "Natur",
        "rest_minimum_roll": "Rast Mindestwurf",
        "strength": "Stärke",
        "deftness": "Geschicklichkeit",
        "deception": "Täuschen",
    },
)


class PhaseSixEffectKeys(EffectKeys):
    words = WORDS

    def accepts(self, key: str) -> bool:
        return keys.is_effect_key(key)

    def key(self, word: str) -> str | None:
        if custom := re.fullmatch(r"(?:knowledge|wissen) ?[:.] ?(.+)", word, re.IGNORECASE):
            return WORDS.get(custom[1]) or keys.OWN_KNOWLEDGE + custom[1]
        return WORDS.get(word)

    def custom_word(self, key: str) -> Message:
        return msg("spreadsheets.own_knowledge", name=key.removeprefix(keys.OWN_KNOWLEDGE))

    def label(self, key: str) -> Message | None:
        return keys.key_label(key) if keys.is_effect_key(key) else None


EFFECT_KEYS = PhaseSixEffectKeys()
