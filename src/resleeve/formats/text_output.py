"""Writes data as YAML or JSON within the limits on reading it again."""

import json
from typing import Any, NamedTuple

from resleeve.core.errors import InputError
from resleeve.core.messages import Message
from resleeve.formats.documents import Syntax, dump, parse


class Dumped(NamedTuple):
    content: bytes
    syntax: Syntax
    obstacle: Message | None = None
    """Why it is not in the form that was asked for."""


def dump_readable(data: Any, syntax: Syntax) -> Dumped:
    """The data in that syntax or, if that would pass a size limit, as JSON without spaces.

    JSON is also YAML, so it may go into a file of either name. Raises `InputError` if it is too large too.
    """
    content = dump(data, syntax).encode()
    try:
        parse(content)
    except InputError as error:
        content = json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
        parse(content)
        return Dumped(content, "json", error.message)
    return Dumped(content, syntax)
