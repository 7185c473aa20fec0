"""Cuts the lines of a stat block into its entries, wherever a PDF has broken them."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from resleeve.games.eclipse.stat_blocks.attacks import BARE_HEAD, HEAD
from resleeve.games.eclipse.stat_blocks.figures import FIGURE, LABEL, attributes_in, is_figures

Kind = Literal["figures", "attack", "traits", "skills", "notes"]

_TRAITS = "Traits?|Advantages?|Disadvantages?|Ads|Disads|Perks?|Quirks?|Features?|Vorteile|Nachteile|Marotten"
_HEADINGS: dict[Kind, str] = {
    "figures": r"(?:Basic\s|Primary\s|Secondary\s)?(?:Attributes|Characteristics)|Stats|Defen[cs]es|Armou?r",
    "attack": r"(?:Melee\s|Ranged\s)?(?:Attacks|Weapons)|Melee|Angriffe|Waffen",
    "traits": rf"(?:{_TRAITS})(?:(?:\s?[/&]\s?|,?\sand\s|,\s)(?:{_TRAITS})){{0,3}}",
    "skills": r"(?:(?:Primary|Secondary|Background|Combat)\s)?Skills?|Techniques|Spells|Fertigkeiten",
    "notes": "Notes?|Class|Equipment|Gear|Languages?|Description|Tactics|Notizen|Ausrüstung",
}
_ANY_HEADING = "|".join(f"(?P<{kind}>{words})" for kind, words in _HEADINGS.items())
_EVERY_HEADING = "|".join(_HEADINGS.values())
_COST = r"(?: ?[\[(][+-]?\d{1,4}(?: points)?[])])?"
HEADING = re.compile(rf"(?:{_ANY_HEADING}){_COST} ?(?::\s?|$)", re.IGNORECASE)
_OTHER_HEADING = re.compile(r"[A-Z][\w' /-]{1,30}(?: \([^()]{1,30}\))?:(?!\S)")
_NEXT_ATTACK = r"(?=[A-Z][^.:;()\n]{0,50}(?:\([^()\n]{1,40}\) ?)?\(\d{1,3}[^()\n]{0,40}\) ?:)"
_WORD = r"(?!Reach|Ranged)[A-Z][a-z-]+"
_LAST_COLUMN = r"\b(?:DR|SM|Dodge|Parry|Block): (?:[+-]?\d+|N/A)(?: \([^()]{1,80}\))?"
_JOINED = (
    rf"\b(?:{LABEL}):?\n(?=[-+\dN])",
    r"\b(?:Basic|Hit|Fatigue|Secondary|Reach)\n",
    r"\n(?=\(\d{1,3}\) ?:|:)",
    r"\([^()]{1,200}\)",
    rf"(?<=\.\s){_WORD}(?:\s(?:{_WORD}|of|or|the)){{0,3}}\s(?=[A-Z][^.:;\n]{{0,50}}\(\d+\) ?:)",
)
"""No entry begins at a line break within one of these."""
_BROKEN = (
    (rf"(?im)^((?:{_EVERY_HEADING}){_COST})$(?<!tactics)(?<!armor)(?<!armour)(?=\n+(?-i:[^a-z]))", r"\1:"),
    (rf"(?<=[.;\d)\]]) (?=(?:{_EVERY_HEADING}):)", "\n"),
    (r"(?<=\.) (?=(?:Basic Speed|HP|Dodge|DR):? ?\d)", "\n"),
    (rf"(?<=[.;])(?<!\n[A-Z][a-z]\.)(?<!\n[A-Z][a-z]{{2}}\.) {_NEXT_ATTACK}", "\n"),
    (rf"({_LAST_COLUMN}) (?![A-Za-z]+:){_NEXT_ATTACK}", r"\1\n"),
)
"""Makes each entry begin on a line of its own."""


class Entry(NamedTuple):
    kind: Kind
    text: str
    """With its line breaks, and without its heading unless it is a note."""


def _opening(line: str, before: Entry) -> Entry | None:
    """The entry that this line begins, or `None` if it goes on with the one before."""
    ended = before.text.rstrip(" ").endswith((".", "\n")) or not before.text
    if heading := HEADING.match(line):
        kind = next(kind for kind in _HEADINGS if heading[kind])
        return Entry(kind, line if kind == "notes" else line[heading.end() :])
    labelled = (figure := FIGURE.match(line)) is not None and ":" in figure[0]
    labelled = labelled and not (before.kind == "attack" and line.startswith(("Parry", "ST", "Damage")))
    begins = ended or labelled or len(attributes_in(line)) > 2
    if is_figures(line) and before.kind != "figures" and begins:
        return Entry("figures", line)
    if figure and (before.kind == "figures" or not ended):
        return Entry("figures", line) if before.kind == "figures" and ended else None
    listing = before.kind in ("traits", "skills") and not (ended and before.text)
    if (head := HEAD.match(line) or BARE_HEAD.match(line)) and not head["name"][0].islower():
        return None if listing and ":" not in head[0] else Entry("attack", line)
    if _OTHER_HEADING.match(line) and not (listing and (not before.text or line[-1].isdigit())):
        return Entry("notes", line)
    closed = before.text.count("(") <= before.text.count(")") and not before.text[-1:].isalpha()
    after_figures = before.kind == "figures" and before.text and closed and line[0].isupper()
    after_a_gap = before.text.endswith("\n") and before.text.strip()[-1:] not in ";," and line[0].isupper()
    return Entry("notes", line) if after_figures or after_a_gap else None


def entries(text: str) -> Iterator[Entry]:
    """`text` begins with figures."""
    for pattern in _JOINED:
        text = re.sub(pattern, lambda found: found[0].replace("\n", " "), text)
    for pattern, replacement in _BROKEN:
        text = re.sub(pattern, replacement, text)
    entry = Entry("figures", "")
    for line in text.split("\n"):
        if line and (opened := _opening(line, entry)):
            yield entry
            entry = opened
        else:
            entry = entry._replace(text=f"{entry.text}\n{line}" if entry.text else line)
    yield entry
