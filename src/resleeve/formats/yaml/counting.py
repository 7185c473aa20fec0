"""Counts a large YAML text's values inside libyaml, which is some thirty times quicker than reading them."""

import io
from time import thread_time

import yaml

_CHUNK = 2_048
_SECONDS = 0.6
FRAME = 4
"""The events that open and close a stream and its document."""


class _Impatient(io.StringIO):
    """libyaml's time grows with the square of the nesting, so it gets small pieces, and not for long."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.deadline = thread_time() + _SECONDS

    def read(self, size: int | None = -1, /) -> str:
        if thread_time() > self.deadline:
            raise TimeoutError
        return super().read(_CHUNK)


def quick_count(text: str) -> int | None:
    """A list or mapping counts at both ends. Nothing where there is no quick answer. Raises `YAMLError`.

    >>> quick_count("a: [1, 2]") in (7, None)
    True
    """
    if not yaml.__with_libyaml__:
        return None
    try:
        return int(yaml.CBaseLoader(_Impatient(text)).raw_parse()) - FRAME
    except TimeoutError:
        return None
