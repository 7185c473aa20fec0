"""YAML or JSON, as people really save it, to plain data. The content decides which it is, not the name."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from resleeve.core import limits
from resleeve.core.errors import InputError, Invalid, Problem
from resleeve.core.messages import msg
from resleeve.core.numbers import check_literal
from resleeve.formats.files import at_line, check_size, decode, read_bytes
from resleeve.formats.sampling import levels

if TYPE_CHECKING:
    from resleeve.formats.yaml.reading import Node

_PLACED_BYTES = 2**18
_PLACED_VALUES = 10_000
"""Finding a line in JSON takes a second, slower reading. A large file is refused without it."""
Syntax = Literal["yaml", "json"]
_STRING_OR_NUMBER = re.compile(r'"(?:[^"\\]|\\.)*+"|[-+.0-9eE]++')
_FENCED = re.compile(r"(\s*+)```\w*(\n.*\n)```\s*+", re.DOTALL)
"""Text that was copied from a chat, with Markdown's fence around it."""


@dataclass(frozen=True)
class Document:
    data: Any
    source: str
    text: str
    """With `\\n` for line ends and spaces for indents."""
    syntax: Syntax
    line_end: str = "\n"
    tree: "Node | None" = field(default=None, repr=False, compare=False)
    """Where each value stands, if the text was read as YAML."""

    @contextmanager
    def placing(self) -> Iterator[None]:
        """An `InputError` about this document's data leaves the block with its source and lines."""
        try:
            yield
        except InputError as error:
            if error.source not in ("", self.source):
                raise
            raise InputError(*self._placed(error.problems), source=self.source) from None

    def _placed(self, problems: tuple[Problem, ...]) -> list[Problem]:
        tree = self.tree
        if tree is None and _is_placeable(self.text):
            with suppress(InputError):  # JSON that YAML cannot read
                tree = _tree(self.text)
        if tree is None:  # the path alone names the place
            return list(problems)
        lines = (self.text.count("\n", 0, tree.offset_of(problem.path)) + 1 for problem in problems)
        return [
            Problem(p.cause, p.path, msg("input.line", line=line)) if p.path and not p.where else p
            for p, line in zip(problems, lines, strict=True)
        ]


def read(path: Path | str) -> Document:
    """Raises `InputError`."""
    return parse(read_bytes(path), str(path))


def parse(content: bytes | str, source: str = "", *, json_only: bool = False) -> Document:
    """Raises `InputError`. An empty document's data is `None`."""
    check_size(len(content), limits.FILE_BYTES, source)
    if isinstance(content, str):
        text = content.encode(errors="replace").decode().lstrip("\ufeff")
    else:
        text = decode(content, source)
    line_end = "\r\n" if "\r\n" in text else "\n"
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not json_only and (fenced := _FENCED.fullmatch(text)):
        text = fenced[1] + fenced[2]
    try:
        document = _either(text, json_only)
    except InputError as error:
        raise error.inside(source=source) from None
    return replace(document, source=source, line_end=line_end)


def dump(data: Any, syntax: Syntax = "yaml") -> str:
    if syntax == "json":
        return json.dumps(data, ensure_ascii=False, indent=2) + "\n"
    from resleeve.formats.yaml.writing import write

    return write(data)


def syntax_for(path: Path | str) -> Syntax:
    """For a file that is yet to be written."""
    return "json" if Path(path).suffix.lower() == ".json" else "yaml"


def _either(text: str, json_only: bool) -> Document:
    if not json_only and not text.lstrip().startswith(("{", "[", "//", "/*")):
        return _yaml(text)
    try:
        return Document(_json(text), "", text, "json")
    except json.JSONDecodeError as error:
        # YAML reads JSON with a trailing comma, and `{name: Ada}`.
        meant_as_json = json_only or bool(re.match(r'[\s\[]*+(\{\s*+)?("|/[/*])', text))
        if not meant_as_json:
            return _yaml(text)
        if not json_only:
            with suppress(InputError):
                return replace(_yaml(text), syntax="yaml" if re.search(r"\s#", text) else "json")
        raise at_line(msg("files.bad_json", cause=error.msg, column=error.colno), error.lineno) from None


def _tree(text: str) -> "Node":
    from resleeve.formats.yaml.reading import read_tree  # JSON that is right needs no PyYAML

    return read_tree(text)


def _yaml(text: str) -> Document:
    from resleeve.formats.yaml.indents import read_indented

    check_size(len(text), limits.YAML_BYTES)
    text, tree = read_indented(text)
    return Document(tree.value, "", text, "yaml", tree=tree)


def _json_values(text: str) -> int:
    return text.count(",") + text.count("[") + text.count("{")


def _is_placeable(text: str) -> bool:
    return len(text) <= _PLACED_BYTES and _json_values(text) <= _PLACED_VALUES


def _json(text: str) -> Any:
    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(pairs) > limits.ENTRIES:
            raise InputError(msg("input.list_too_long", limit=limits.ENTRIES))
        made = dict(pairs)
        if len(made) < len(pairs):
            if _is_placeable(text):
                _name_the_duplicate(text)
            twice = Counter(key for key, _ in pairs).most_common(1)[0][0]
            raise InputError(msg("input.duplicate", word=twice[: limits.NAME]))
        return made

    def decimal(literal: str) -> float:
        try:
            check_literal(literal)
        except Invalid as error:
            start = next(found.start() for found in _STRING_OR_NUMBER.finditer(text) if found[0] == literal)
            raise at_line(error.cause, text.count("\n", 0, start) + 1) from None
        return _finite(literal)

    if _json_values(text) > limits.JSON_VALUES:
        raise InputError(msg("files.too_many_values", limit=limits.JSON_VALUES))
    try:
        data = json.loads(text, object_pairs_hook=mapping, parse_constant=_finite, parse_float=decimal)
        _check_depth(data)
        if re.search(r"\\u[dD][89a-fA-F]", text):
            json.dumps(data, ensure_ascii=False).encode()
    except RecursionError:
        raise InputError(msg("input.too_deep", limit=limits.NESTING)) from None
    except UnicodeError:
        raise InputError(msg("files.control_character")) from None
    except json.JSONDecodeError:
        raise
    except ValueError:
        raise InputError(msg("files.bad_number")) from None
    return data


def _name_the_duplicate(text: str) -> None:
    """The YAML reader knows lines, and JSON's does not."""
    try:
        _tree(text)
    except InputError as error:
        if error.problems[0].cause.code == "input.duplicate":
            raise


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _check_depth(data: Any) -> None:
    if any(islice(levels(data), limits.NESTING, None)):
        raise RecursionError
