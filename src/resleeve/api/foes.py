"""Makes foes to play against from Python."""

from resleeve.api.character import Character
from resleeve.core.errors import InputError
from resleeve.core.messages import msg
from resleeve.formats.characters import to_document
from resleeve.library.new_characters import new_characters


def foes(
    foe: str | None = None,
    count: int = 1,
    *,
    text: str | None = None,
    name: str | None = None,
    language: str = "en",
) -> list[Character]:
    """Characters of one foe, with numbered names. Seat them with `Table.add(..., foes=True)`.

    Args:
        foe: The id or name of a foe in the starter data or an installed library.
        count: How many, up to 50.
        text: A GURPS stat block, in place of `foe`. Its printed figures stand.
        name: In place of the foe's own.
        language: That of their names, notes and logs.

    Raises:
        InputError: There is no such foe, or the text is no stat block.

    >>> [one.name for one in foes("Dock Tough", 2)]
    ['Dock Tough 1', 'Dock Tough 2']
    >>> foes(text="Ghoul\\nST 12; DX 11; IQ 8; HT 12. Basic Speed 5.50; Dodge 8.")[0].sheet["dodge"]
    8
    """
    if not isinstance(foe if text is None else text, str) or None not in (foe, text):
        raise InputError(msg("foes.foe_or_text"))
    made = new_characters(foe, name, count, stat_block=text, language=language)
    return [Character(to_document(one), language=language) for one in made]
