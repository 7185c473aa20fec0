"""Puts a message into words."""

import json
import os
import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from resleeve.core.messages import LANGUAGES, VERBATIM, Message
from resleeve.core.model import json_number
from resleeve.core.values import Value

FOLDER = Path(__file__).with_name("wording")
PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
_JOINS = {"words": " ", "lines": "\n"}
_GERMAN_MARKS = str.maketrans(",.", ".,")


@cache
def areas() -> frozenset[str]:
    return frozenset(path.stem for path in FOLDER.glob("*.toml"))


@cache
def wording(area: str) -> Mapping[str, list[str]]:
    """Each message is one line, `"key" = ["English", "Deutsch"]`, so the much quicker JSON parser will do."""
    lines = (FOLDER / f"{area}.toml").read_text(encoding="utf-8").split("\n")
    pairs = (line.replace('" = ', '": ', 1) for line in lines if line.startswith('"'))
    messages: Mapping[str, list[str]] = json.loads("{" + ",".join(pairs) + "}")
    return messages


def _texts(code: str) -> list[str] | None:
    area, _, key = code.partition(".")
    return wording(area).get(key) if area in areas() else None


def known(code: str) -> bool:
    return _texts(code) is not None


def say(message: Any, language: str = "en") -> str:
    """A message, or any value that a message can hold, in words.

    >>> from resleeve.core.messages import msg
    >>> say(msg("input.at_most", limit=2500), "de")
    'darf höchstens 2.500 sein'
    """
    if not isinstance(message, Message):
        return _value(message, "", language)
    values = message.values
    if message.code == VERBATIM:
        return str(values.get(language) or values.get("text", ""))
    texts = _texts(message.code)
    if texts is None:
        return _unworded(message.code)
    text = texts[LANGUAGES.index(language)]
    if "{" not in text:
        return text

    def fill(match: re.Match[str]) -> str:
        if match[1] not in values:
            return _unworded(f"{message.code}: {match[1]}")
        return _value(values[match[1]], match[2] or "", language)

    return PLACEHOLDER.sub(fill, text)


def _unworded(what: str) -> str:
    # A stored log must stay readable whatever it holds; the tests want to know.
    if os.environ.get("RESLEEVE_STRICT_WORDING"):
        raise LookupError(f"no wording for {what}")
    return what


def _value(value: Any, form: str, language: str) -> str:
    if "|" in form:
        return form.split("|")[value not in (1, -1)]
    if isinstance(value, str):
        return value
    if isinstance(value, Message):
        return say(value, language)
    if isinstance(value, Value):
        return _value(value.total, form, language)
    if isinstance(value, list | tuple):
        return _JOINS.get(form, ", ").join(_value(item, "", language) for item in value)
    if isinstance(value, bool):
        return say(Message("common.yes" if value else "common.no", {}), language)
    if value is None:
        return "–"
    return percent(value, language) if form == "%" else number(value, language, signed=form == "+")


def number(value: int | float | Fraction, language: str = "en", *, signed: bool = False) -> str:
    size = -value if value < 0 else value
    text = f"{size:,}" if isinstance(size, int) else f"{float(size):,.3f}".rstrip("0").rstrip(".")
    sign = "−" if value < 0 else "+" if signed and value else ""
    return sign + (text.translate(_GERMAN_MARKS) if language == "de" else text)


def percent(chance: float, language: str = "en") -> str:
    """A chance that never rounds to impossible or certain unless it is."""
    share = float(chance) * 100
    if 0 < share < 0.05:
        text = "<" + number(0.1, language)
    elif 99.95 <= share < 100 - 1e-9:
        text = ">" + number(99.9, language)
    else:
        text = number(round(share, 0 if 10 <= share <= 99 else 1), language)
    return f"{text}\u202f%"


def plain(data: Any, language: str = "en") -> Any:
    """Results and sheets as JSON data: messages become text, and explained numbers their total and terms."""
    if isinstance(data, Message):
        return say(data, language)
    if isinstance(data, Value):
        terms = [{"amount": json_number(amount), "reason": say(why, language)} for amount, why in data.terms]
        return {"total": json_number(data.total), "terms": terms}
    if isinstance(data, dict):
        return {key: plain(item, language) for key, item in data.items()}
    if isinstance(data, list | tuple):
        return [plain(item, language) for item in data]
    return json_number(data) if isinstance(data, Fraction) else data
