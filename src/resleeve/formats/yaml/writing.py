"""Writes plain data as YAML that is pleasant to edit: short things on one line, long ones as blocks."""

import re
from typing import Any

import yaml

from resleeve.formats.yaml.reading import scalar

WIDTH = 100
_UNBROKEN = 2**30


class _Dumper(yaml.SafeDumper):
    """Indents a list below its key."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def _node(value: Any, *, one_line: bool, blocks: int = 0) -> yaml.Node:
    """`blocks` is how many of the outer levels are written as blocks however short they are."""
    if isinstance(value, str):
        return yaml.ScalarNode("tag:yaml.org,2002:str", value, style=_quotes(value, one_line))
    if not isinstance(value, dict | list | tuple):
        return yaml.representer.SafeRepresenter().represent_data(value)
    flow = one_line or (blocks < 1 and fits_a_line(value))
    if isinstance(value, dict):
        pairs = [(_node(str(key), one_line=True), _node(item, one_line=flow)) for key, item in value.items()]
        return yaml.MappingNode("tag:yaml.org,2002:map", pairs, flow_style=flow)
    entries = [_node(item, one_line=flow, blocks=blocks - 1) for item in value]
    return yaml.SequenceNode("tag:yaml.org,2002:seq", entries, flow_style=flow)


def _quotes(text: str, one_line: bool) -> str | None:
    if re.search(r"[\x85\xa0\u2028\u2029]", text) or scalar(text) is not text:
        return '"'
    if "\n" in text:
        return '"' if one_line or text[0].isspace() or text.endswith("\n\n") else "|"
    return None


def fits_a_line(value: Any) -> bool:
    if isinstance(value, list | tuple) and any(isinstance(item, dict) for item in value):
        return False
    shown = repr(value).replace("'", "")
    return len(shown) <= WIDTH and "\\n" not in shown and "[{" not in shown


def _emit(node: yaml.Node) -> str:
    text: str = yaml.serialize(node, Dumper=_Dumper, allow_unicode=True, width=_UNBROKEN)
    return text.removesuffix("...\n") if text.endswith("\n...\n") else text


def write(data: Any, *, blocks: bool = False) -> str:
    """A whole document, or a block of one. With `blocks`, a list's short entries are blocks too."""
    return _emit(_node(data, one_line=False, blocks=1 + blocks))


def write_inline(value: Any) -> str:
    """One value on one line, as it may stand anywhere."""
    return _emit(_node([value], one_line=True)).rstrip("\n")[1:-1]
