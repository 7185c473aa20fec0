"""Reads numbers as people write them. Forms, files, spreadsheets and the command line all use this."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from resleeve.core.errors import Invalid
from resleeve.core.messages import Message, msg

DECIMAL_MARKS = {"en": ".", "de": ","}
MONEY = (
    "€|$|£|¥|₡|¢r|us$|eur|euro|euros|usd|dollar|dollars|gbp|chf|fr|dm|mark|cr|c|credit|credits|kredits"
    "|gulden|taler|gold|gp|gs|nuyen|yuan"
)
LONGEST = 60
_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-") | dict.fromkeys("’`´", "'") | dict.fromkeys("\u200b\u200e\ufeff")
)
_DIGITS = re.compile(r"[.,]?[0-9](?:[0-9.,' ]*[0-9])?(?:[eE][+-]?[0-9]{1,2})?")
_NO_CENTS = re.compile(r"(?<=[0-9])[.,]-{1,2}(?![0-9])")
_PADDED = re.compile(r"[-+]?[1-9][0-9]{0,2}\.[0-9]{2}0")
_FORMS = {
    point: re.compile(
        rf"(?P<whole>[0-9]*|[1-9][0-9]{{0,2}}(?P<mark>[{group}' ])[0-9]{{3}}(?:(?P=mark)[0-9]{{3}})*)"
        rf"(?:[{point}](?P<part>[0-9]+))?(?P<power>[eE][+-]?[0-9]+)?"
    )
    for point, group in (".,", ",.")
}


class Numeral(NamedTuple):
    """A written number, before its decimal mark is decided."""

    digits: str
    signs: str
    """`-` or `+` in front, or nothing. Bookkeepers' negatives are `#-` for `6-` and `(#)` for `(6)`."""
    units: frozenset[str]
    readings: dict[str, Fraction]
    """Its value, by each decimal mark with which it can be read."""

    @property
    def ambiguous(self) -> bool:
        return len(set(self.readings.values())) > 1

    @property
    def mark(self) -> str:
        """The one point or comma of an ambiguous numeral."""
        return "." if "." in self.digits else ","

    def ambiguity(self) -> Message:
        """Names both readings, each in a spelling that is not ambiguous."""
        text = ("-" if self.signs == "-" else "") + self.digits
        digits, e, power = text.lower().partition("e")
        decimal = digits.rstrip("0").rstrip(self.mark) if digits.endswith("0") else digits + "0"
        whole = text.replace(self.mark, "")
        return msg("numbers.ambiguous", text=text, whole=whole, decimal=decimal + e + power)


def tidy(text: str) -> str:
    """Replaces typographic digits, spaces and minus signs with plain ones."""
    return unicodedata.normalize("NFKC", text.translate(_SIGNS)).strip()


def parse_numeral(text: str) -> Numeral | None:
    """`None` unless the text holds exactly one number."""
    if len(text) > LONGEST or any(unicodedata.category(sign) == "No" for sign in text):  # `10²` is not 102
        return None
    text, is_whole = _NO_CENTS.subn("", tidy(text))
    if not (found := _DIGITS.search(text)):
        return None
    around = f"{text[: found.start()]}#{text[found.end() :]}"
    signs = re.sub(r"[^-+()±#]", "", around).removesuffix("#")
    if signs not in ("", "+", "-", "#-", "(#)") and (signs, found[0]) != ("±", "0"):
        return None
    sign = -1 if signs in ("-", "#-", "(#)") else 1
    readings = {
        point: sign * Fraction(f"{re.sub('[^0-9]', '', m['whole']) or 0}.{m['part'] or 0}{m['power'] or ''}")
        for point, form in _FORMS.items()
        if (m := form.fullmatch(found[0])) and not (is_whole and m["part"])
    }
    if len(readings) > 1 and "e" in found[0].lower():  # `1.234E+03` has no thousands mark
        readings = {point: value for point, value in readings.items() if point in found[0]} or readings
    units = (unit.removesuffix(".") for unit in re.sub(r"[-+()±#]", " ", around).casefold().split())
    return Numeral(found[0], signs, frozenset(filter(None, units)), readings) if readings else None


def read_number(text: str, language: str | None = None) -> Fraction:
    """The number in a text such as `−2`, `2.400,50`, `1.000,-` or `50 €`. Raises `Invalid`.

    Only the writer's language can decide `1.250`. Even then a decimal that ends in 0 is refused, because it
    is more likely the other language's thousands.

    >>> read_number("12.000", "de"), read_number("1.125", "en")
    (Fraction(12000, 1), Fraction(9, 8))
    """
    numeral = parse_numeral(text)
    if not numeral or "#" in numeral.signs or not numeral.units <= set(MONEY.split("|")):
        raise Invalid(msg("input.number"))
    if not numeral.ambiguous:
        return next(iter(numeral.readings.values()))
    point = DECIMAL_MARKS.get(language or "")
    if point is None or (point == numeral.mark and numeral.digits.endswith("0")):
        raise Invalid(numeral.ambiguity())
    return numeral.readings[point]


def check_literal(text: str) -> None:
    """Raises `Invalid` for an unquoted `12.000` in YAML or JSON.

    Their decimal mark is the point, so `1.125` is read as programs write it. But no program pads with zeros.
    """
    if _PADDED.fullmatch(text):
        read_number(text, "en")
