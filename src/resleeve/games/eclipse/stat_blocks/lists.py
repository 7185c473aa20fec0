"""Reads the lists of traits and of skills."""

import re
from collections.abc import Iterator
from typing import Any

from resleeve.core import limits
from resleeve.games.eclipse.stat_blocks.cleaning import one_line

Data = dict[str, Any]

_BASE = "ST|DX|IQ|HT|Will|Per"
_COST = re.compile(r"\s?\[[^][]{0,30}\]|\*")
_SKILL = re.compile(
    rf"(?:(?:one of|either|or|and) )*(?P<name>[^\W\d].*?)(?: ?\((?:(?:{_BASE})/)?(?:E|A|H|VH)\))?"
    rf"(?: (?P<attribute>{_BASE})(?: ?[+-] ?\d+)?(?= ?-))?"
    r"(?: ?[-:=] ?| \(?)(?P<level>\d{1,3})\)?"
    rf"(?: \(?(?:{_BASE})(?: ?[+-] ?\d+)?\)?)?(?P<remark> ?\(.*\)| (?:when|in|with|if|for|vs)\b.*)?"
)
_TECH_LEVEL = re.compile(r" ?/ ?TL ?(?:\d{1,2}(?:\+\d)?\^?)?")
_NIMBLE = re.compile(
    r"sword|whip|flail|lance|sling|\bnet\b|gauche|cloak|blowpipe|bolas|lasso|kusari|tonfa|weapon|attack|!",
    re.IGNORECASE,
)
"""In the name of a skill that the rules do not know, these make it a skill of DX."""
_SELF_CONTROL = re.compile(r" ?\((?:CR:? ?)?(6|9|12|15)(?: or less)?\)")
_LEVELLED = re.compile(r"(?P<name>[^()]*?[^\W\d]) \+?(?P<level>\d{1,3})(?P<rest> \(.*\))?")
_TOLERANCES = ("unliving", "homogenous", "homogeneous", "diffuse")


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    """The text cut at each `;`, `,`, line break and full stop outside brackets, each with that sign."""
    depth, start = 0, 0
    for sign in re.finditer(r"[][();,\n]|(?<!\bvs)\.(?=\s(?![a-z\d(])|$)", text):
        if sign[0] in "()[]":
            depth = max(0, depth + (1 if sign[0] in "([" else -1))
        elif not depth:
            yield text[start : sign.start()], sign[0]
            start = sign.end()
    yield text[start:], "."


def _up_to_the_full_stop(text: str) -> tuple[list[tuple[str, str]], list[str]]:
    """The list's pieces, and the prose after it."""
    pieces = []
    for piece, sign in _pieces(text):
        pieces.append((piece, sign))
        if sign == ".":
            break
    prose = one_line(_COST.sub("", text[sum(len(piece) + 1 for piece, _ in pieces) :], count=1))
    return pieces, [prose] if prose else []


def read_skills(text: str) -> tuple[list[Data], list[str]]:
    """The skills, and what else the text says."""
    pieces, prose = _up_to_the_full_stop(re.sub(r"\n(?![A-Z])", " ", text.strip()))
    skills, rest, item = [], [], ""
    for piece, sign in pieces:
        item = one_line(_COST.sub("", item + piece))
        found = _SKILL.fullmatch(item) if len(item) <= limits.NAME else None
        if found:
            name = re.sub(r"(?<=\w)\(", " (", _TECH_LEVEL.sub("", found["name"]))
            attribute = (found["attribute"] or ("dx" if _NIMBLE.search(name) else "iq")).lower()
            skills.append({"name": name, "level": found["level"], "attribute": attribute})
        elif sign not in ";." and len(item) <= limits.NAME:
            item += sign + " "
            continue
        if item and (not found or found["remark"]):
            rest.append(item)
        item = ""
    return skills, rest + prose


def read_traits(text: str) -> tuple[list[Data], list[str]]:
    """The traits, and what else the text says."""
    pieces, prose = _up_to_the_full_stop(text.strip())
    signs = {sign for _, sign in pieces}
    separator = next((sign for sign in ";,\n" if sign in signs), ".")
    items = "".join(piece + ("\0" if sign in (separator, ".") else sign) for piece, sign in pieces).split(
        "\0"
    )
    names = [re.sub(r"^and ", "", one_line(_COST.sub("", item))) for item in items]
    names = [name for name in names if name.casefold() not in ("", "none", "-")]
    traits = [_trait(name) for name in names if len(name) <= limits.NAME]
    return traits, [name for name in names if len(name) > limits.NAME] + prose


def _trait(name: str) -> Data:
    trait: Data = {}
    if (found := _SELF_CONTROL.search(name)) and found.start():
        trait["self_control"], name = int(found[1]), _SELF_CONTROL.sub("", name)
    if found := _LEVELLED.fullmatch(name):
        trait["level"], name = int(found["level"]), found["name"] + (found["rest"] or "")
    return {**trait, "name": f"Injury Tolerance ({name})" if name.casefold() in _TOLERANCES else name}
