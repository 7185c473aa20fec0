"""Messages in German and English.

The part of a code before its first dot names a TOML file, in `wording/` or in a game's own wording package.
That file maps the rest of the code to its English and German text. In a text, `{name}` is a value, `{n:+}` a
signed number, `{p:%}` a chance and `{n:wound|wounds}` a word that follows a count. A list is joined with
commas, or with spaces (`{items:words}`) or line breaks (`{items:lines}`). `{n:money}` and `{n:+money}` are
money, and so is any value called `price`, `funds`, `fee`, `budget` or `money`.
"""

from resleeve.text.labels import action_title, choice_label, field_help, field_label
from resleeve.text.numbers import money, number, percent
from resleeve.text.render import known, plain, say
from resleeve.text.sorting import sort_key

__all__ = [
    "action_title",
    "choice_label",
    "field_help",
    "field_label",
    "known",
    "money",
    "number",
    "percent",
    "plain",
    "say",
    "sort_key",
]
