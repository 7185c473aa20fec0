"""Reads YAML into a tree that knows where each value stands in the text.

libyaml does the parsing. The values are built here, so that the limits hold before anything is expanded,
and so that only what JSON can hold comes out: `no`, `007` and `2031-05-01` stay text, and so does every key.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import yaml

from resleeve.core import limits
from resleeve.core.errors import InputError, Path
from resleeve.core.messages import msg
from resleeve.formats.files import at_line
from resleeve.formats.yaml.counting import FRAME, quick_count

MERGE = "<<"
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_NUMBER = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,99}(?:_[0-9]{3}){0,9})(\.[0-9]+)?([eE][-+][0-9]{1,3})?")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}\.[0-9]{2}0")
_STANDARD_TAGS = {f"tag:yaml.org,2002:{tag}" for tag in ("str", "int", "float", "bool", "null", "map", "seq")}
_CHARACTERS_PER_NODE = 100
_SHORT = 20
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
    weight: int = 1
    height: int = 0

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


@lru_cache(maxsize=256)
def _short_scalar(text: str) -> Any:
    """Most values are a few words and small numbers, again and again."""
    return scalar(text)


def scalar(text: str) -> Any:
    """What a word without quotes means."""
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if not (match := _NUMBER.fullmatch(text)):
        return text
    if not match.lastindex:
        return int(text)
    return float(text) if math.isfinite(float(text)) else text


def typed_scalar(text: str, line: int | None = None) -> Any:
    """`scalar`, for what a person typed: a German `12.000` must not become twelve."""
    if _THOUSANDS.fullmatch(text):
        cause = msg("files.thousands", text=text, large=text.replace(".", ""), small=f"{float(text):g}")
        raise at_line(cause, line) if line else InputError(cause)
    return scalar(text)


def read_tree(text: str) -> Node:
    """Raises `InputError`."""
    try:
        return _Builder().build(text)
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
    def __init__(self) -> None:
        self.open = [Node([], 0, 0)]
        self.names: list[str | None] = []
        self.anchors: dict[str, Node] = {}
        self.keys: list[set[str]] = []
        self.aliased = 0
        self.mark: Any = None

    @property
    def line(self) -> int:
        return int(self.mark.line) + 1

    def build(self, text: str) -> Node:
        events: Iterator[Any] = iter(_LOADER(text).get_event, None)
        most = limits.YAML_VALUES
        for count, event in enumerate(events, 1 - FRAME):
            if count > most or (count == _COUNT_AHEAD_AT and (quick_count(text) or 0) > most):
                raise InputError(msg("files.too_many_values", limit=most))
            self.mark = event.start_mark
            if type(event) is yaml.ScalarEvent:
                self._add(self._scalar(event, text))
            elif node := self._take(event):
                self._add(node)
        documents = self.open[0].children
        return documents[0] if documents else Node(None, 0, 0)

    def _scalar(self, event: Any, text: str) -> Node:
        holder, value, style = self.open[-1], event.value, event.style or ""
        start, end, weight = self.mark.index, event.end_mark.index, 1 + len(value) // _CHARACTERS_PER_NODE
        is_key = type(holder.value) is dict and not len(holder.children) % 2
        if (event.tag and self._tag(event).endswith(":str")) or is_key or style:
            end = start + len(text[start:end].rstrip()) if style in ("|", ">") else end
        elif len(value) < _SHORT and "." not in value:
            value = _short_scalar(value)
        else:
            value = typed_scalar(value, self.line)
        node = Node(value, start, end, style, _NO_CHILDREN, weight)
        return self._named(node, event.anchor) if event.anchor else node

    def _tag(self, event: Any) -> str:
        if event.tag and event.tag not in _STANDARD_TAGS:
            raise at_line(msg("files.tag", tag=event.tag[: limits.NAME]), self.line)
        return str(event.tag)

    def _take(self, event: Any) -> Node | None:
        """The list, mapping or alias that this event completes."""
        start, end = event.start_mark.index, event.end_mark.index
        if isinstance(event, yaml.CollectionStartEvent):
            self._tag(event)
            self._check_depth(1)
            empty: Any = {} if isinstance(event, yaml.MappingStartEvent) else []
            self.open.append(Node(empty, start, end, "flow" if event.flow_style else "block", [], 1, 1))
            self.names.append(event.anchor)
            self.keys.append(set())
        elif isinstance(event, yaml.CollectionEndEvent):
            node = self.open.pop()
            self.keys.pop()
            node.end = end if node.style == "flow" else node.children[-1].end
            return self._named(node, self.names.pop())
        elif isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), start, end)
        return None

    def _named(self, node: Node, anchor: str | None) -> Node:
        if anchor:
            self.anchors[anchor] = node
        return node

    def _check_depth(self, height: int) -> None:
        if len(self.open) - 1 + height > limits.NESTING:
            raise at_line(msg("input.too_deep", limit=limits.NESTING), self.line)

    def _alias(self, name: str, start: int, end: int) -> Node:
        if name not in self.anchors:
            raise at_line(msg("files.unknown_alias", name=name[: limits.NAME]), self.line)
        original = self.anchors[name]
        self.aliased += original.weight
        if self.aliased > limits.YAML_ALIAS_NODES:
            raise at_line(msg("files.aliases", limit=limits.YAML_ALIAS_NODES), self.line)
        self._check_depth(original.height)
        return Node(original.value, start, end, "alias", [], original.weight, original.height)

    def _add(self, node: Node) -> None:
        holder = self.open[-1]
        if not self.keys:  # a whole document
            if node.value is None:
                return
            if holder.children:
                raise at_line(msg("files.several_documents"), self.line)
        if type(holder.value) is list:
            holder.value.append(node.value)
        elif len(holder.children) % 2:
            self._set(holder.value, holder.children[-1].value, node.value)
        elif not isinstance(node.value, str):
            raise at_line(msg("files.key_not_text"), self.line)
        elif node.value in self.keys[-1]:
            raise at_line(msg("input.duplicate", word=node.value[: limits.NAME]), self.line)
        else:
            self.keys[-1].add(node.value)
        if len(holder.value) > _FEWEST_ENTRIES:
            self._check_size(holder)
        holder.children.append(node)
        holder.weight += node.weight
        if node.height >= holder.height:
            holder.height = node.height + 1

    def _check_size(self, holder: Node) -> None:
        is_script = len(self.open) == 2 and isinstance(holder.value, list)
        if len(holder.value) > (limit := limits.SCRIPT_STEPS if is_script else limits.ENTRIES):
            raise at_line(msg("input.list_too_long", limit=limit), self.line)

    def _set(self, mapping: dict[str, Any], key: str, value: Any) -> None:
        if key == MERGE:
            merged = value if isinstance(value, list) else [value]
            if all(isinstance(one, dict) for one in merged):
                for one in merged:
                    mapping.update({name: item for name, item in one.items() if name not in mapping})
                return
        mapping[key] = value
