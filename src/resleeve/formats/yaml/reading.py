"""Reads YAML into a tree that knows where each value stands in the text.

PyYAML does the parsing. The values are built here, so that only what JSON can hold comes out: `no`, `007`
and `2031-05-01` stay text, and so does every key.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import yaml

from resleeve.core import limits
from resleeve.core.errors import InputError, Invalid, Path
from resleeve.core.messages import Message, msg
from resleeve.core.numbers import check_literal
from resleeve.formats.files import at_line

MERGE = "<<"
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_NUMBER = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,99}(?:_[0-9]{3}){0,9})(\.[0-9]+)?([eE][-+][0-9]{1,3})?")
_SPLIT_NUMBER = re.compile(r"[-+]?[0-9.]+,[0-9]")
_STANDARD_TAGS = {f"tag:yaml.org,2002:{tag}" for tag in ("str", "int", "float", "bool", "null", "map", "seq")}
_CHARACTERS_PER_VALUE = 100


@dataclass(slots=True)
class Node:
    """A value and its span in the text."""

    value: Any
    start: int
    end: int
    style: str = ""
    """`block`, `flow`, `alias`, or a scalar's quote or block sign."""
    children: Sequence["Node"] = ()
    """A list's entries, or a mapping's keys and values in turn."""
    size: int = 1
    """How many values it expands to. A long text counts as several."""

    def pairs(self) -> list[tuple["Node", "Node"]]:
        return list(zip(self.children[::2], self.children[1::2], strict=True))

    def offset_of(self, path: Path) -> int:
        """Where `path` stands in the text, or as much of it as is there."""
        node, offset = self, self.start
        for step in path:
            if isinstance(node.value, dict):
                found = [(key.start, value) for key, value in node.pairs() if key.value == step]
            else:
                found = [(child.start, child) for index, child in enumerate(node.children) if index == step]
            if not found:
                break
            offset, node = found[0]
        return offset


def scalar(text: str) -> Any:
    """The value of a scalar without quotes."""
    if (word := text.lower()) in _WORDS:
        return _WORDS[word]
    if not (match := _NUMBER.fullmatch(text)):
        return text
    if not match.lastindex:
        return int(text)
    return number if math.isfinite(number := float(text)) else text


def typed_scalar(text: str, line: int | None = None) -> Any:
    """`scalar`, for what a person typed: a German `12.000` must not become twelve."""
    try:
        check_literal(text)
    except Invalid as error:
        raise (at_line(error.cause, line) if line else InputError(error.cause)) from None
    return scalar(text)


def read_tree(text: str) -> Node:
    """The tree of the text's one document. Raises `InputError`."""
    try:
        return _Builder(text).document()
    except yaml.MarkedYAMLError as error:
        unclosed = error.problem_mark and error.problem_mark.index >= len(text.rstrip())
        opened = unclosed or "simple key" in (error.context or "")
        mark = (opened and error.context_mark) or error.problem_mark
        cause = msg("files.bad_yaml", cause=error.problem or error.context)
        if "nesting depth" in str(error.problem):  # libyaml looks ahead, and may get there first
            cause = msg("input.too_deep", limit=limits.NESTING)
        raise at_line(cause, mark.line + 1 if mark else 1) from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise at_line(msg("files.control_character"), line) from None


class _Builder:
    """Builds nodes from the parser's events, and stops as soon as a limit is passed."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.events: Iterator[Any] = yaml.parse(text, _LOADER)
        self.anchors: dict[str, Node] = {}
        self.values = self.aliased = 0

    def document(self) -> Node:
        """Empty documents, as after a last `---`, are skipped."""
        found = Node(None, 0, 0)
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and (node := self._node(event, 1)).value is not None:
                if found.value is not None:
                    raise _error(msg("files.several_documents"), event)
                found = node
        return found

    def _node(self, event: Any, depth: int, is_key: bool = False) -> Node:
        self.values += 2 if isinstance(event, yaml.CollectionStartEvent) else 1
        if self.values > limits.YAML_VALUES:
            raise InputError(msg("files.too_many_values", limit=limits.YAML_VALUES))
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if event.tag and event.tag not in _STANDARD_TAGS:
            raise _error(msg("files.tag", tag=event.tag[: limits.NAME]), event)
        is_scalar = isinstance(event, yaml.ScalarEvent)
        node = self._scalar(event, is_key) if is_scalar else self._collection(event, depth)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def _scalar(self, event: Any, is_key: bool) -> Node:
        value, style = event.value, event.style or ""
        start, end = event.start_mark.index, event.end_mark.index
        if not (is_key or style or (event.tag or "").endswith(":str")):
            value = typed_scalar(value, event.start_mark.line + 1)
        if style in ("|", ">"):
            end = start + len(self.text[start:end].rstrip())
        return Node(value, start, end, style, size=1 + len(event.value) // _CHARACTERS_PER_VALUE)

    def _alias(self, event: Any) -> Node:
        if (original := self.anchors.get(event.anchor)) is None:
            raise _error(msg("files.unknown_alias", name=event.anchor[: limits.NAME]), event)
        self.aliased += original.size
        if self.aliased > limits.YAML_ALIAS_NODES:
            raise _error(msg("files.aliases", limit=limits.YAML_ALIAS_NODES), event)
        return Node(original.value, event.start_mark.index, event.end_mark.index, "alias", size=original.size)

    def _collection(self, start: Any, depth: int) -> Node:
        if depth > limits.NESTING:
            raise _error(msg("input.too_deep", limit=limits.NESTING), start)
        is_mapping = isinstance(start, yaml.MappingStartEvent)
        held: Any = {} if is_mapping else []
        limit = limits.SCRIPT_STEPS if depth == 1 and not is_mapping else limits.ENTRIES
        children: list[Node] = []
        for event in self.events:
            if isinstance(event, yaml.CollectionEndEvent):
                break
            children.append(child := self._node(event, depth + 1, is_key=is_mapping))
            if not is_mapping:
                held.append(child.value)
            elif not isinstance(child.value, str):
                raise _error(msg("files.key_not_text"), event)
            elif child.value in held:
                raise _error(msg("input.duplicate", word=child.value[: limits.NAME]), event)
            else:
                children.append(self._node(next(self.events), depth + 1))
                held[child.value] = children[-1].value
            if len(held) > limit:
                raise _error(msg("input.list_too_long", limit=limit), event)
        style, end = ("flow", event.end_mark.index) if start.flow_style else ("block", children[-1].end)
        size = 1 + sum(child.size for child in children)
        node = Node(held, start.start_mark.index, end, style, children, size)
        if is_mapping and style == "flow":
            self._check_commas(node)
        if is_mapping and MERGE in held:
            node.value = _merged(held)
        return node

    def _check_commas(self, node: Node) -> None:
        """To YAML, `{price: 12,50}` is a price of 12 and an empty key `50`."""
        for (_, before), (key, value) in pairwise(node.pairs()):
            if value.value is None and _SPLIT_NUMBER.match(self.text, before.start, key.end):
                cause = msg("numbers.comma_in_braces", text=self.text[before.start : key.end][:60])
                raise at_line(cause, self.text.count("\n", 0, key.start) + 1)


def _error(cause: Message, event: Any) -> InputError:
    return at_line(cause, event.start_mark.line + 1)


def _merged(own: dict[str, Any]) -> dict[str, Any]:
    """The mapping with its `<<` expanded. Its own keys win, then those of the earlier merged mappings."""
    others = own[MERGE] if isinstance(own[MERGE], list) else [own[MERGE]]
    if not all(isinstance(other, dict) for other in others):
        return own
    mapping: dict[str, Any] = {}
    for key, value in own.items():
        if key != MERGE:
            mapping[key] = value
            continue
        for other in others:
            mapping |= {name: item for name, item in other.items() if name not in mapping}
    return mapping
