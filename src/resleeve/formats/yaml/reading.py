"""Reads YAML into a tree that knows where each value stands in the text.

libyaml does the parsing. The values are built here, so that the limits hold before anything is expanded,
and so that only what JSON can hold comes out: `no`, `007` and `2031-05-01` stay text, and so does every key.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from resleeve.core import limits
from resleeve.core.errors import InputError, Path, Problem
from resleeve.core.messages import Message, msg

MERGE = "<<"
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_NUMBER = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,99}(?:_[0-9]{3}){0,9})(\.[0-9]+)?([eE][-+][0-9]{1,3})?")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}\.[0-9]{2}0")
_STANDARD_TAGS = {f"tag:yaml.org,2002:{tag}" for tag in ("str", "int", "float", "bool", "null", "map", "seq")}
_CHARACTERS_PER_NODE = 100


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


def at_line(cause: Message, line: int) -> InputError:
    return InputError(Problem(cause, where=msg("input.line", line=line)))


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
        self.count = 0
        self.line = 1

    def build(self, text: str) -> Node:
        events: Iterator[Any] = yaml.parse(text, _LOADER)
        for event in events:
            self.line = event.start_mark.line + 1
            if node := self._take(event):
                if node.style in ("|", ">"):
                    node.end = node.start + len(text[node.start : node.end].rstrip())
                self._add(node)
        documents = self.open[0].children
        return documents[0] if documents else Node(None, 0, 0)

    def _take(self, event: Any) -> Node | None:
        """The node that this event completes."""
        start, end = event.start_mark.index, event.end_mark.index
        if getattr(event, "tag", None) and event.tag not in _STANDARD_TAGS:
            raise at_line(msg("files.tag", tag=event.tag[: limits.NAME]), self.line)
        if isinstance(event, yaml.ScalarEvent):
            holder = self.open[-1]
            is_key = isinstance(holder.value, dict) and not len(holder.children) % 2
            is_text = is_key or event.style or (event.tag or "").endswith(":str")
            value = event.value if is_text else typed_scalar(event.value, self.line)
            node = Node(value, start, end, event.style or "")
            node.weight += len(event.value) // _CHARACTERS_PER_NODE
            return self._named(node, event.anchor)
        if isinstance(event, yaml.CollectionStartEvent):
            self._check_depth(1)
            empty: Any = {} if isinstance(event, yaml.MappingStartEvent) else []
            self.open.append(Node(empty, start, end, "flow" if event.flow_style else "block", height=1))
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
        if len(self.open) == 1 and node.value is None:
            return
        if len(self.open) == 1 and holder.children:
            raise at_line(msg("files.several_documents"), self.line)
        if isinstance(holder.value, list):
            holder.value.append(node.value)
        elif len(holder.children) % 2:
            self._set(holder.value, holder.children[-1].value, node.value)
        elif not isinstance(node.value, str):
            raise at_line(msg("files.key_not_text"), self.line)
        elif node.value in self.keys[-1]:
            raise at_line(msg("input.duplicate", word=node.value[: limits.NAME]), self.line)
        else:
            self.keys[-1].add(node.value)
        self._check_size(holder)
        holder.children.append(node)
        holder.weight += node.weight
        holder.height = max(holder.height, node.height + 1)

    def _check_size(self, holder: Node) -> None:
        self.count += 1
        if self.count > limits.YAML_VALUES:
            raise InputError(msg("files.too_many_values", limit=limits.YAML_VALUES))
        is_script = len(self.open) == 2 and isinstance(holder.value, list)
        if len(holder.value) > (limit := limits.SCRIPT_STEPS if is_script else limits.ENTRIES):
            raise at_line(msg("input.list_too_long", limit=limit), self.line)

    def _set(self, mapping: dict[str, Any], key: str, value: Any) -> None:
        merged = value if isinstance(value, list) else [value]
        if key == MERGE and all(isinstance(one, dict) for one in merged):
            for one in merged:
                mapping.update({name: item for name, item in one.items() if name not in mapping})
        else:
            mapping[key] = value
