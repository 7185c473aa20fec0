"""Chooses the fonts for a PDF, and finds the characters that none of them has."""

from collections.abc import Iterator, Sequence
from itertools import islice

import typst

_MOST_NAMED = 10
_PROBE = b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#sys.inputs.text"


def fonts_for(text: str) -> tuple[typst.Fonts, list[str]]:
    """The fonts to use, and the first few characters that none of them has.

    Looking through the system's fonts is slow, so they are used only if Typst's own are not enough.
    """
    characters = [one for one in dict.fromkeys(text) if not one.isascii()]
    own = typst.Fonts(include_system_fonts=False)
    if not any(_missing(characters, own)):
        return own, []
    every = typst.Fonts()
    return every, list(islice(_missing(characters, every), _MOST_NAMED))


def _missing(characters: Sequence[str], fonts: typst.Fonts) -> Iterator[str]:
    """Typst prints a box without a word, except in PDF/A, which forbids it."""
    try:
        inputs = {"text": " ".join(characters)}
        typst.compile(_PROBE, font_paths=fonts, sys_inputs=inputs, pdf_standards=["a-2b"])
    except typst.TypstError as error:
        if middle := len(characters) // 2:
            yield from _missing(characters[:middle], fonts)
            yield from _missing(characters[middle:], fonts)
        elif "could not be displayed" in error.message:
            yield from characters
