"""Reads YAML into a tree that knows where each value stands in the text.

libyaml does the parsing. The values are built here, so that the limits hold before anything is expanded,
and so that only what JSON can hold comes out: `no`, `007` and `2031-05-01` stay text, and so does every key.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise
from typing import Any

import yaml

from resleeve.core import limits
from resleeve.core.errors import InputError, Invalid, Path
from resleeve.core.messages import Message, msg
from resleeve.core.numbers import check_literal
from resleeve.formats.files import at_line
from resleeve.formats.yaml.counting import FRAME, quick_count

MERGE = "<<"
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_NUMBER = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,99}(?:_[0-9]{3}){0,9})(\.[0-9]+)?([eE][-+][0-9]{1,3})?")
_NOT_ONLY_TEXT = frozenset(["", *"~nNtTfF+-0123456789"])
"""What a word starts with if it may be one of those, or a number."""
_SPLIT_NUMBER = re.compile(r"[-+]?[0-9.]+,[0-9]")
_STANDARD_TAGS = {f"tag:yaml.org,2002:{tag}" for tag in ("str", "int", "float", "bool", "null", "map", "seq")}
_STARTS = frozenset({yaml.MappingStartEvent, yaml.SequenceStartEvent})
_ENDS = frozenset({yaml.MappingEndEvent, yaml.SequenceEndEvent})
_CHARACTERS_PER_NODE = 100
_FEWEST_ENTRIES = min(limits.SCRIPT_STEPS, limits.ENTRIES)
_COUNT_AHEAD_AT = 12_000
"""After so many values the rest are counted first, so that too many, or a late slip, is told at once."""


@dataclass(slots=True)
class Node:
    value: Any
    start: int
    end: int
    style: str = ""
    """`block`, `flow`, `alias`, or a scalar's quote or block sign."""
    children: list["Node"] = field(default_factory=list)
    """A list's entries, or a mapping's keys and values in turn."""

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


_NO_CHILDREN: list[Node] = []
"""Shared by all scalars."""


def scalar(text: str) -> Any:
    """What a word without quotes means."""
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
    """Raises `InputError`."""
    try:
        return _Builder(text).build()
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
    def __init__(self, text: str) -> None:
        self.text = text
        self.open = [Node([], 0, 0)]
        """The stream of documents, and the lists and mappings that have begun and not yet ended."""
        self.names: dict[int, str] = {}
        """The anchors of those, by their depth."""
        self.anchors: dict[str, Node] = {}
        self.extents: dict[int, tuple[int, int]] = {}
        self.aliased = 0

    def build(self) -> Node:
        """Most of a file's time is spent here, so what is common takes no further call."""
        words: dict[str, Any] = {}
        opened, scalar_event = self.open, yaml.ScalarEvent
        holder = opened[-1]
        for event in chain.from_iterable(self._batches()):
            kind = type(event)
            if kind is scalar_event:
                value = event.value
                if event.style or event.tag or event.anchor:
                    node = self._marked_scalar(event)
                else:
                    if value[:1] in _NOT_ONLY_TEXT and not _wants_key(holder):
                        if value not in words:
                            words[value] = typed_scalar(value, event.start_mark.line + 1)
                        value = words[value]
                    node = Node(value, event.start_mark.index, event.end_mark.index, "", _NO_CHILDREN)
            elif kind in _STARTS:
                holder = self._start(event)
                continue
            elif kind in _ENDS:
                node = self._end(event)
                holder = opened[-1]
            elif kind is yaml.AliasEvent:
                node = self._alias(event)
            else:
                continue
            held, children = holder.value, holder.children
            if type(held) is list:
                if len(opened) == 1 and not self._is_document(node, event):
                    continue
                held.append(node.value)
            elif len(children) % 2:
                held[children[-1].value] = node.value
            elif type(node.value) is not str:
                raise _fault(msg("files.key_not_text"), event)
            elif node.value in held:
                raise _fault(msg("input.duplicate", word=node.value[: limits.NAME]), event)
            children.append(node)
            if len(held) > _FEWEST_ENTRIES:
                self._check_size(held, event)
        documents = opened[0].children
        return documents[0] if documents else Node(None, 0, 0)

    def _batches(self) -> Iterator[Iterator[Any]]:
        """The events, as far as the limit on values allows."""
        events, most = iter(_LOADER(self.text).get_event, None), limits.YAML_VALUES
        yield islice(events, _COUNT_AHEAD_AT)
        if (following := next(events, None)) is None:
            return
        if (quick_count(self.text) or 0) <= most:
            yield islice(chain([following], events), most + FRAME - _COUNT_AHEAD_AT)
            if next(events, None) is None:
                return
        raise InputError(msg("files.too_many_values", limit=most))

    def _marked_scalar(self, event: Any) -> Node:
        """One with quotes, a block sign, a tag or an anchor."""
        value, style = event.value, event.style or ""
        start, end = event.start_mark.index, event.end_mark.index
        if not ((event.tag and _tag(event).endswith(":str")) or style or _wants_key(self.open[-1])):
            value = typed_scalar(value, event.start_mark.line + 1)
        if style in ("|", ">"):
            end = start + len(self.text[start:end].rstrip())
        node = Node(value, start, end, style, _NO_CHILDREN)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def _start(self, event: Any) -> Node:
        if event.tag:
            _tag(event)
        if len(self.open) > limits.NESTING:
            raise _too_deep(event)
        if event.anchor:
            self.names[len(self.open)] = event.anchor
        empty: Any = {} if type(event) is yaml.MappingStartEvent else []
        node = Node(empty, event.start_mark.index, 0, "flow" if event.flow_style else "block", [])
        self.open.append(node)
        return node

    def _end(self, event: Any) -> Node:
        node = self.open.pop()
        node.end = event.end_mark.index if node.style == "flow" else node.children[-1].end
        if node.style == "flow" and type(node.value) is dict and None in node.value.values():
            self._check_commas(node)
        if type(node.value) is dict and MERGE in node.value:
            node.value = _merged(node.value)
            self._check_size(node.value, event)
        if len(self.open) in self.names:
            self.anchors[self.names.pop(len(self.open))] = node
        return node

    def _check_commas(self, node: Node) -> None:
        """To YAML, `{price: 12,50}` is a price of 12 and an empty key `50`."""
        for (_, before), (key, value) in pairwise(node.pairs()):
            if value.value is None and _SPLIT_NUMBER.match(self.text, before.start, key.end):
                cause = msg("numbers.comma_in_braces", text=self.text[before.start : key.end][:60])
                raise at_line(cause, self.text.count("\n", 0, key.start) + 1)

    def _alias(self, event: Any) -> Node:
        if event.anchor not in self.anchors:
            raise _fault(msg("files.unknown_alias", name=event.anchor[: limits.NAME]), event)
        original = self.anchors[event.anchor]
        node = Node(original.value, event.start_mark.index, event.end_mark.index, "alias", _NO_CHILDREN)
        weight, height = self.extents[id(node)] = self._extent(original)
        self.aliased += weight
        if self.aliased > limits.YAML_ALIAS_NODES:
            raise _fault(msg("files.aliases", limit=limits.YAML_ALIAS_NODES), event)
        if len(self.open) - 1 + height > limits.NESTING:
            raise _too_deep(event)
        return node

    def _extent(self, node: Node) -> tuple[int, int]:
        """How many values it expands to, and in how many levels."""
        if node.style == "alias":
            return self.extents[id(node)]
        if not isinstance(node.value, dict | list):
            return 1 + (len(node.value) // _CHARACTERS_PER_NODE if type(node.value) is str else 0), 0
        inner = list(map(self._extent, node.children))
        return 1 + sum(weight for weight, _ in inner), 1 + max((height for _, height in inner), default=0)

    def _is_document(self, node: Node, event: Any) -> bool:
        if node.value is not None and self.open[0].children:
            raise _fault(msg("files.several_documents"), event)
        return node.value is not None

    def _check_size(self, held: Any, event: Any) -> None:
        is_script = len(self.open) == 2 and type(held) is list
        if len(held) > (limit := limits.SCRIPT_STEPS if is_script else limits.ENTRIES):
            raise _fault(msg("input.list_too_long", limit=limit), event)


def _fault(cause: Message, event: Any) -> InputError:
    return at_line(cause, event.start_mark.line + 1)


def _too_deep(event: Any) -> InputError:
    return _fault(msg("input.too_deep", limit=limits.NESTING), event)


def _tag(event: Any) -> str:
    if event.tag not in _STANDARD_TAGS:
        raise _fault(msg("files.tag", tag=event.tag[: limits.NAME]), event)
    return str(event.tag)


def _wants_key(holder: Node) -> bool:
    return type(holder.value) is dict and not len(holder.children) % 2


def _merged(own: dict[str, Any]) -> dict[str, Any]:
    """With what its `<<` brings. Its own keys win, and then the earlier of those."""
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
