"""Takes typography and markup out of a pasted text, and mends the words that a line break has cut."""

import re
import unicodedata

_SIGNS = str.maketrans(
    {
        **dict.fromkeys("‐‑‒–—―−", "-"),
        **dict.fromkeys("×¥✕", "x"),  # some PDFs give their × as ¥
        **dict.fromkeys("‘’′", "'"),
        **dict.fromkeys("“”″", '"'),
        **dict.fromkeys("†‡", "*"),
        **dict.fromkeys("|\t", " "),
        "½": "1/2",
        "\u00ad": "",
    }
)
_REPLACEMENTS = (
    (r"<br ?/?>|</(?:p|tr|li|h\d)>", "\n"),
    (r"</t[dh]>", " "),
    (r"</?[a-z][a-z0-9]{0,6}>|\[/?[biu]\]|\*\*|__|'{2,}|\[\[|\]\]", ""),
    (r"(?<![\w)\]*])[*_](?=\w)([^*_\n]{1,60})[*_]", r"\1"),
    (r" +", " "),
    (r"(?m)^ | $", ""),
    (r"(?m)^[-:= ]{3,}$\n?", ""),
    (r"(?m)^(?:[#=>]{1,6} ?|[•●▪·] ?|[-*] (?=[A-Z]))| ?={1,6}$", ""),
    (r"(?i)\b(follow|tight)-\n", r"\1-"),
    (r"(?<=[^\W\d])(?<!\bpi)-\n+(?=[a-zäöüß])|(?<=pi)-\n(?=erc|st)", ""),
    (r"(?<=[\w)\]])(?<!\bpi)-\n+(?=\w)", "-"),
    (r"(?<=\w/)\n", ""),
)
_COLUMN_HEADS = re.compile(r"(?m)^((?:(?:Basic )?[A-Za-z]{2,5} ){2,}(?:Basic )?[A-Za-z]{2,5})\n([-+\d].*)$")


def cleaned(text: str) -> str:
    """Plain lines.

    >>> cleaned("**Riﬂe (12):** 5d−1 pierc-\\ning")
    'Rifle (12): 5d-1 piercing'
    """
    text = "\n".join(line.strip() for line in text.splitlines()).replace("\u00ad\n", "")
    text = unicodedata.normalize("NFKC", text.translate(_SIGNS)).translate(_SIGNS)
    text = "".join(sign for sign in text if sign == "\n" or sign.isprintable())
    for pattern, replacement in _REPLACEMENTS:
        text = re.sub(pattern, replacement, text)
    return _COLUMN_HEADS.sub(_side_by_side, text).strip()


def _side_by_side(table: re.Match[str]) -> str:
    """A row of labels above a row of figures becomes one line of pairs."""
    labels, figures = re.findall(r"(?:Basic )?\w+", table[1]), table[2].split()
    if len(labels) != len(figures) or not all(label[0].isupper() for label in labels):
        return table[0]
    return "; ".join(f"{label}: {figure}" for label, figure in zip(labels, figures, strict=True))


def one_line(text: str) -> str:
    return " ".join(text.split())
