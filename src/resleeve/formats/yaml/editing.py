"""Changes the data in a YAML text and leaves every other character where it was.

A round trip through a YAML library would lay the whole file out anew, and leave comments behind when a
list's entries move. Here only the spans that differ are written again, and the result is checked.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise
from textwrap import indent
from typing import Any, NamedTuple

from resleeve.core.errors import InputError
from resleeve.formats.list_matching import origins
from resleeve.formats.yaml.comments import COMMENT, line_end, line_start, with_lost_comments
from resleeve.formats.yaml.reading import Node, read_tree
from resleeve.formats.yaml.writing import fits_a_line, write, write_inline


class Splice(NamedTuple):
    """Text that replaces a span of the old text."""

    start: int
    end: int
    text: str


def edit(text: str, data: Any) -> str:
    """`text`, changed as little as it takes to hold `data`."""
    text = text if text.endswith("\n") else text + "\n"
    # The second try is for an anchor that changes while its aliases must not.
    for prepare in (str, _without_aliases):
        with suppress(InputError):
            prepared = prepare(text)
            changed = _spliced(prepared, _Editor(prepared).change(read_tree(prepared), data))
            if read_tree(changed).value == data:
                return with_lost_comments(text, changed)
    return with_lost_comments(text, write(data))


def _spliced(text: str, splices: Iterable[Splice], start: int = 0, end: int | None = None) -> str:
    parts = []
    for splice in sorted(splices, key=lambda splice: splice[:2]):
        parts += [text[start : splice.start], splice.text]
        start = splice.end
    return "".join(parts) + text[start:end]


def _without_aliases(text: str) -> str:
    def expand(node: Node) -> Iterator[Splice]:
        if node.style == "alias":
            yield Splice(node.start, node.end, write_inline(node.value))
        for child in node.children:
            yield from expand(child)

    return _spliced(text, expand(read_tree(text)))


class _Editor:
    def __init__(self, text: str) -> None:
        self.text = text

    def change(self, node: Node, new: Any, key: Node | None = None) -> Iterator[Splice]:
        """The splices that make `node` hold `new`. `key` is given for the values of a block mapping."""
        if node.value == new and isinstance(node.value, bool) == isinstance(new, bool):
            return
        if not self._editable(node, new):
            yield from self._replace(node, new, key)
        elif node.style == "flow":
            yield from self._flow(node, new)
        elif isinstance(new, dict):
            yield from self._block_mapping(node, new)
        else:
            yield self._lines(node, new)

    def _editable(self, node: Node, new: Any) -> bool:
        if not (node.children and new and type(new) is type(node.value)):
            return False
        if isinstance(new, list):
            return node.style == "flow" or self._opens_line(self._dash(node, 0))
        own = {key.value for key, _ in node.pairs()}
        return bool(own & new.keys()) and all(key in new or key in own for key in node.value)

    def _column(self, offset: int) -> int:
        return offset - line_start(self.text, offset)

    def _opens_line(self, offset: int) -> bool:
        return not self.text[line_start(self.text, offset) : offset].strip()

    def _replace(self, node: Node, new: Any, key: Node | None) -> Iterator[Splice]:
        if key is None or (node.style not in ("block", "|", ">") and fits_a_line(new)):
            gap = " " if node.start == node.end and self.text[node.start - 1] != " " else ""
            yield Splice(node.start, node.end, gap + self._inline(node, new))
            return
        colon = self.text.index(":", key.end) + 1
        head, _, body = write({"key": new}).removeprefix("key:").partition("\n")
        first_end, last_end = line_end(self.text, colon), line_end(self.text, node.end)
        remark = re.search(r"\s+#.*", self.text[self._before_remark(node, colon) : first_end])
        lines = f"{head}{remark[0] if remark else ''}\n{indent(body, ' ' * self._column(key.start))}"
        yield Splice(colon, last_end, lines)

    def _before_remark(self, node: Node, colon: int) -> int:
        return colon if node.style in ("block", "|", ">") else node.end

    def _inline(self, node: Node, new: Any) -> str:
        quoted = node.style in ("'", '"') and isinstance(new, str) and new.isprintable()
        if quoted and node.style not in new and "\\" not in new:
            return f"{node.style}{new}{node.style}"
        return write_inline(new)

    def _block_mapping(self, node: Node, new: dict[str, Any]) -> Iterator[Splice]:
        pairs = node.pairs()
        gone = [key.value in node.value and key.value not in new for key, _ in pairs]
        first_kept = gone.index(False)
        for index, (key, value) in enumerate(pairs):
            if key.value in new:
                yield from self.change(value, new[key.value], key)
            elif gone[index] and index > first_kept:
                yield Splice(line_start(self.text, key.start), line_end(self.text, value.end), "")
        if first_kept:  # the first key may share its line with a dash
            yield Splice(pairs[0][0].start, pairs[first_kept][0].start, "")
        if added := _added(node, new):
            end = line_end(self.text, node.end)
            yield Splice(end, end, indent(write(added), " " * self._column(pairs[0][0].start)))

    def _dash(self, node: Node, index: int) -> int:
        after = line_end(self.text, node.children[index - 1].end) if index else node.start
        signs = re.compile(r"#.*|[&!]\S*|-").finditer(self.text, after)
        dash = next(sign.start() for sign in signs if sign[0] == "-")
        # A list that is not indented below its key starts, for libyaml, past its first dash.
        return dash if dash < node.children[index].start else self.text.rindex("-", 0, node.start + 1)

    def _lines(self, node: Node, new: list[Any]) -> Splice:
        """A list with each entry on lines of its own. An entry takes the comments above it along."""
        first = node.children[0].start if node.style == "flow" else self._dash(node, 0)
        margin = " " * self._column(first)
        bounds = [line_start(self.text, first), *(line_end(self.text, c.end) for c in node.children)]
        while (above := self.text[line_start(self.text, bounds[0] - 1) : bounds[0]]).lstrip().startswith("#"):
            bounds[0] -= len(above)
        parts = []
        for entry, index in zip(new, origins(node.value, new), strict=True):
            if index is not None:
                child = node.children[index]
                splices = list(self.change(child, entry))
                if node.style == "flow" and not self.text[child.end : bounds[index + 1]].lstrip().startswith(
                    ","
                ):
                    splices.append(Splice(child.end, child.end, ","))
                parts.append(_spliced(self.text, splices, bounds[index], bounds[index + 1]))
            elif node.style == "flow":
                parts.append(f"{margin}{write_inline(entry)},\n")
            else:
                parts.append(indent(write([entry], blocks=node.children[-1].style == "block"), margin))
        return Splice(bounds[0], bounds[-1], "".join(parts))

    def _flow(self, node: Node, new: Any) -> Iterator[Splice]:
        """Edits `[…]` or `{…}`. The entries that stay, and the gaps between them, keep their text."""
        entries: list[tuple[Node, Node, Any]]
        if isinstance(new, dict):
            spans = node.pairs()
            staying = [(k, v) for k, v in spans if k.value in new or k.value not in node.value]
            entries = [(key, value, new.get(key.value, value.value)) for key, value in staying]
            texts = [self._entry(*entry) for entry in entries]
            texts += [write_inline({key: value})[1:-1] for key, value in _added(node, new).items()]
            in_place = len(staying) == len(spans)
        else:
            spans = [(child, child) for child in node.children]
            found = origins(node.value, new)
            closed_below = node.end > line_end(self.text, node.children[-1].end)
            if closed_below and all(self._opens_line(child.start) for child in node.children):
                yield self._lines(node, new)
                return
            texts = [
                write_inline(entry) if index is None else self._entry(*spans[index], entry)
                for entry, index in zip(new, found, strict=True)
            ]
            in_place = found[: len(spans)] == list(range(len(spans)))
        gaps = [self.text[one[1].end : other[0].start] for one, other in pairwise(spans)]
        if not in_place:
            gaps = [COMMENT.sub("", gap) for gap in gaps]
        gaps += [", "] * len(texts)
        joined = texts[0] + "".join(gap + text for gap, text in zip(gaps, texts[1:], strict=False))
        yield Splice(spans[0][0].start, spans[-1][1].end, joined)

    def _entry(self, first: Node, last: Node, new: Any) -> str:
        return _spliced(self.text, self.change(last, new), first.start, last.end)


def _added(node: Node, new: dict[str, Any]) -> dict[str, Any]:
    """The keys that the mapping must gain: new ones, and changed ones that it only has through `<<`."""
    own = {key.value for key, _ in node.pairs()}
    differs = (key for key in new if key not in node.value or node.value[key] != new[key])
    return {key: new[key] for key in differs if key not in own}
