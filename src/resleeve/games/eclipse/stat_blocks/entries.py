"""Cuts the lines of a stat block into its entries, wherever a PDF has broken them."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from resleeve.games.eclipse.stat_blocks.attacks import BARE_HEAD, HEAD
from resleeve.games.eclipse.stat_blocks.figures import FIGURE, is_figures

Kind = Literal["figures", "attack", "traits", "skills", "notes"]

_TRAITS = "Traits?|Advantages?|Disadvantages?|Ads|Disads|Perks?|Quirks?|Features?|Vorteile|Nachteile|Marotten"
_HEADINGS: dict[Kind, str] = {
    "figures": r"(?:Basic\s|Primary\s|Secondary\s)?(?:Attributes|Characteristics)|Stats|Defen[cs]es",
    "attack": r"(?:Melee\s|Ranged\s)?(?:Attacks|Weapons)|Melee|Angriffe|Waffen",
    "traits": rf"(?:{_TRAITS})(?:(?:\s?[/&]\s?|,?\sand\s|,\s)(?:{_TRAITS})){{0,3}}",
    "skills": r"(?:(?:Primary|Secondary|Background|Combat)\s)?Skills?|Techniques|Spells|Fertigkeiten",
    "notes": "Notes?|Class|Equipment|Gear|Languages?|Description|Tactics|Notizen|Ausrüstung",
}
_ANY_HEADING = "|".join(f"(?P<{kind}>{words})" for kind, words in _HEADINGS.items())
_COST = r"(?: ?[\[(][+-]?\d{1,4}(?: points)?[])])?"
HEADING = re.compile(rf"(?:{_ANY_HEADING}){_COST} ?(?::\s?|$)", re.IGNORECASE)
_OTHER_HEADING = re.compile(r"[A-Z][\w' /-]{1,30}(?: \([^()]{1,30}\))?:(?!\S)")
_NAME = r"[A-Z][^.:;()\n]{0,50}(?:\([^()\n]{1,40}\) ?)?"
_NEXT_ATTACK = rf"(?={_NAME}\(\d{{1,3}}[^()\n]{{0,40}}\) ?:)"
_REFLOW = (
    (rf"(?im)^((?:{'|'.join(_HEADINGS.values())}){_COST})$(?<!tactics)", r"\1:"),
    (r"\n(?=\(\d{1,3}\) ?:|:)|(?<=Basic)\n|(?<=Hit)\n|(?<=Secondary)\n|(?<=Reach)\n", " "),
    (r"(?<=\.\s)((?!Reach|Ranged)[A-Z][a-z-]+(?: [A-Z][a-z-]+){0,2})\n(?=[A-Z][^.:;\n]*\(\d+\) ?:)", r"\1 "),
    (rf"(?<=[.;\d)\]]) (?=(?:{'|'.join(_HEADINGS.values())}):)", "\n"),
    (rf"(?<=[.;])(?<!\n[A-Z][a-z]\.)(?<!\n[A-Z][a-z]{{2}}\.) {_NEXT_ATTACK}", "\n"),
    (rf"\b((?:DR|SM|Dodge|Parry|Block): (?:[+-]?\d+|N/A)(?: \([^()]*\))?) (?![A-Za-z]+:){_NEXT_ATTACK}", r"\1\n"),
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
    if is_figures(line) and before.kind != "figures" and (ended or (labelled and before.kind != "attack")):
        return Entry("figures", line)
    if figure and (before.kind == "figures" or not ended):
        return Entry("figures", line) if before.kind == "figures" and ended else None
    listing = before.kind in ("traits", "skills") and not (ended and before.text)
    if (head := HEAD.match(line) or BARE_HEAD.match(line)) and not head["name"][0].islower():
        return None if listing and ":" not in head[0] else Entry("attack", line)
    if _OTHER_HEADING.match(line) and not (listing and (not before.text or line[-1].isdigit())):
        return Entry("notes", line)
    after_figures = before.kind == "figures" and ended and not re.match(r"[\d(\[]", line)
    after_a_gap = before.text.endswith("\n") and before.text.strip()[-1:] not in ";," and line[0].isupper()
    return Entry("notes", line) if after_figures or after_a_gap else None


def entries(text: str) -> Iterator[Entry]:
    """`text` begins with figures."""
    for pattern, replacement in _REFLOW:
        text = re.sub(pattern, replacement, text)
    entry = Entry("figures", "")
    for line in text.split("\n"):
        if line and (opened := _opening(line, entry)):
            yield entry
            entry = opened
        else:
            entry = entry._replace(text=f"{entry.text}\n{line}" if entry.text else line)
    yield entry
