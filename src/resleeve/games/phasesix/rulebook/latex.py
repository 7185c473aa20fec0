"""Cuts an appendix into its entries.

The files come from a few fixed templates, and some of their fields are not escaped: a bare `%` or `&` in a
name is text. A general LaTeX parser would lose it, so this reads by the templates' lines.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

_HEADING = re.compile(r"^[ \t]*\\(section|subsection)\*?\{(.*)\}[ \t]*$", re.MULTILINE)
_COMMENT = re.compile(r"^%.*$", re.MULTILINE)
_REPUTATION = re.compile(r"\\hfill\s*\\small\s*\{([^\\{}]*)")
_ROW = re.compile(r"\\textbf\{(?:\\trans\{(\w+)_label\}:?|([^{}]*))\}\s*&?(.*)", re.DOTALL)
_LABELLED = re.compile(r"^[ \t]*\\textbf\{\\trans\{(\w+)_label\}:\}(.*)$", re.MULTILINE)
_MODE = re.compile(r"\{\\small ([^{}]*)\}\\\\")
_SOCKETS = re.compile(r"\\textbf\{\\trans\{socket_label\}\}\\\\((?:\s*[^\s\\][^\n\\]*\\\\)*)")
_ICON = re.compile(r"\\faIcon\{([^{}]*)\}")
_UNSEEN = re.compile(
    r"\\(?:[hv]space|label|footnote|faIcon|wbif|end)\{[^{}]*\}|\\begin\{multicols\}\{\d\}|\\begin\{[^{}]*\}"
)
_LOST_STARS = re.compile(r"(?<=[}\d)])\\textit\{((?:[^{}]|\{[^{}]*\})*)\}")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_MARKUP = re.compile(r"[\\{}\[`'\n]")
_TOKEN = re.compile(r"\\([a-zA-Z]+)|\\(.)|[{}]", re.DOTALL)
_SIGNS = {
    "item": "•",
    "ldots": "…",
    "dots": "…",
    "textbackslash": "\\",
    "textasciitilde": "~",
    "textasciicircum": "^",
    "textless": "<",
    "textgreater": ">",
    "\\": "\n",
}


@dataclass(frozen=True)
class PrintedEntry:
    """One entry as it is printed. `prose` is still LaTeX; all else is plain text."""

    line: int
    section: str
    name: str
    rows: tuple[tuple[str, str], ...]
    """The figures with fixed labels, such as `price`."""
    keywords: tuple[tuple[str, str], ...]
    """The figures whose labels are words in the book's language."""
    modes: tuple[str, ...]
    sockets: tuple[str, ...]
    icons: tuple[str, ...]
    flavour: str
    """What is set off as an example or a quotation."""
    prose: str

    @property
    def figures(self) -> tuple[str, ...]:
        """What is the same in both languages."""
        values = [value for label, value in self.rows + self.keywords if label != "duration"]
        return (*sorted(re.findall(r"-?[\d.]+", " ".join((*values, *self.sockets)))), *sorted(self.icons))


def plain(latex: str) -> str:
    """The text without its markup, and with one empty line between paragraphs."""
    if not _MARKUP.search(latex):
        return " ".join(latex.split())
    # Where a formula had two asterisks, the book's Markdown took them for italics.
    text = _LINK.sub(r"\1", _UNSEEN.sub("", _LOST_STARS.sub(r"*\1*", latex)))
    text = _TOKEN.sub(lambda found: _SIGNS.get(found[1] or found[2], found[2] or ""), text)
    text = text.replace("``", "“").replace("''", "”")
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def blocks(text: str) -> Iterator[PrintedEntry]:
    text = _COMMENT.sub("", unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text)))
    headings = list(_HEADING.finditer(text))
    section, line, counted = "", 1, 0
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        line += text.count("\n", counted, heading.start())
        counted = heading.start()
        if heading[1] == "section":
            section = plain(heading[2])
        else:
            yield _block(line, section, heading[2], text[heading.end() : following and following.start()])


def _block(line: int, section: str, title: str, body: str) -> PrintedEntry:
    rows, keywords = [], []
    if cost := _REPUTATION.search(title):
        rows.append(("reputation", cost[1].strip()))
        title = title[: cost.start()]
    tables, body = _cut(body, "tabular")
    for table in tables:
        for cell in table.split("\\\\"):
            if (row := _ROW.search(cell)) and row[1]:
                rows.append((row[1], plain(row[3])))
            elif row:
                keywords.append((plain(row[2]), plain(row[3])))
    rows += [(label, plain(value)) for label, value in _LABELLED.findall(body)]
    examples, body = _cut(body, "pexample")
    quotes, body = _cut(body, "quote")
    signed, body = _cut(body, "pquote")
    quotes += (re.sub(r"\A\{([^{}]*)\}(.*)", r"\2-- \1", quote, flags=re.DOTALL) for quote in signed)
    places = [place for listed in _SOCKETS.findall(body) for place in plain(listed).split("\n") if place]
    return PrintedEntry(
        line,
        section,
        " ".join(plain(title).split()),
        tuple(rows),
        tuple(keywords),
        tuple(map(plain, _MODE.findall(body))),
        tuple(places),
        tuple(_ICON.findall(body)),
        plain("\n\n".join(examples + [quote.replace("-- ", "– ") for quote in quotes])),
        _MODE.sub("", _SOCKETS.sub("", _LABELLED.sub("", body))),
    )


def _cut(body: str, environment: str) -> tuple[list[str], str]:
    """What lies in each such environment, and the rest."""
    first, *opened = body.split(f"\\begin{{{environment}}}")
    parts = [part.partition(f"\\end{{{environment}}}") for part in opened]
    return [inside for inside, _, _ in parts], "\n".join([first, *(after for _, _, after in parts)])
