"""Reads the figures of one entry, and notes what it cannot map."""

import re
from collections.abc import Callable
from typing import Any

from resleeve.core.errors import InputError, Invalid, Problem
from resleeve.core.messages import Message, msg
from resleeve.core.model import json_number
from resleeve.core.numbers import read_number
from resleeve.formats.vocabulary import Vocabulary
from resleeve.games.phasesix.effect_words import WORDS
from resleeve.games.phasesix.rulebook import words
from resleeve.games.phasesix.rulebook.latex import PrintedEntry, plain
from resleeve.rules.phasesix.entries.keys import OWN_KNOWLEDGE

Data = dict[str, Any]
_FIGURE = re.compile(r"([+-]?)\s*(\d{1,12}(?:[.,]\d{1,6})?)\s*(?:kg|mAh?|m)?", re.IGNORECASE)


class EntryReader:
    def __init__(self, block: PrintedEntry) -> None:
        self.block = block
        self.notes: list[Message] = []
        self._rows = list(block.rows)
        self._keywords = list(block.keywords)
        self._unmapped: list[str] = []

    def texts(self, label: str) -> list[str]:
        """The values with this label. Whatever is never asked for is reported at the end."""
        found = [value for name, value in self._rows if name == label and value]
        self._rows = [row for row in self._rows if row[0] != label]
        return found

    def text(self, label: str) -> str | None:
        texts = self.texts(label)
        for other in texts[1:]:
            self.unmapped(f"{label}: {other}")
        return next(iter(texts), None)

    def keywords(self) -> list[tuple[str, str]]:
        taken, self._keywords = self._keywords, []
        return taken

    def figures(self, **labels: str) -> Data:
        """Each field with the number under its label."""
        texts = {field: self.text(label) for field, label in labels.items()}
        return {field: self.number(text, labels[field]) for field, text in texts.items() if text is not None}

    def number(self, text: str, label: str) -> int | float | None:
        if text == "None":
            return None
        found = _FIGURE.fullmatch(text.replace("−", "-").replace("–", "-"))
        if not found:
            raise InputError(msg("rulebook.not_a_number", label=label, text=text[:60]))
        try:
            return json_number(read_number(found[1] + found[2]))
        except Invalid as error:
            raise InputError(Problem(error.cause).describe(label)) from None

    def add(self, amounts: Data, key: str, text: str) -> None:
        amounts[key] = amounts.get(key, 0) + (self.number(text, key) or 0)

    def choice(self, label: str, vocabulary: Vocabulary) -> str | None:
        text = self.text(label)
        if text is None:
            return None
        if (key := vocabulary.get(text)) is None:
            self.unmapped(f"{label}: {text}")
        return key

    def term(self, label: str) -> str | None:
        text = self.text(label)
        return text and (words.TERMS.get(text) or text)

    def effects(self, unlocked: Callable[[str], None] | None = None) -> Data:
        """The table of modifiers. A row that says `True` opens an origin of magic."""
        effects: Data = {}
        for label, value in self.keywords():
            if _FIGURE.fullmatch(value):
                if (key := WORDS.get(label)) is None:
                    key = OWN_KNOWLEDGE + label
                    self.notes.append(msg("rulebook.own_knowledge", word=label))
                self.add(effects, key, value)
            elif unlocked and words.YES_OR_NO.get(value) == "yes":
                unlocked(words.TERMS.get(label) or label)
            else:
                self.unmapped(f"{label}: {value}")
        return effects

    def unmapped(self, text: str) -> None:
        """Appends what has no field to the rules text, with a note."""
        self._unmapped.append(text)
        self.notes.append(msg("rulebook.kept_as_text", text=text[:200]))

    def common(self) -> Data:
        """What every entry but an implant has."""
        block = self.block
        return {
            "category": words.TERMS.get(block.section) or block.section or None,
            "description": block.flavour,
            "rules": plain(block.prose),
            **self.availability(),
        }

    def availability(self) -> Data:
        """The epochs or extensions that the icons name. An extension is only required without an epoch."""
        icons = self.block.icons
        if words.EVERYWHERE in icons:
            return {}
        if epochs := [epoch for icon, epoch in words.EPOCH_ICONS.items() if icon in icons]:
            return {"epochs": epochs}
        extensions = [name for icon, name in words.EXTENSION_ICONS.items() if icon in icons]
        return {"extensions": extensions} if extensions else {}

    def finish(self, data: Data) -> Data:
        for label, value in self._rows + self._keywords:
            self.unmapped(f"{label}: {value}")
        rules = "\n".join((data.get("rules", ""), *self._unmapped)).strip()
        whole = {"name": self.block.name, **data, "rules": rules}
        return {key: value for key, value in whole.items() if value is not None}
