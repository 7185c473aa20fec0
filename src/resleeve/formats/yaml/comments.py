"""Keeps the comments of entries that an edit removed, by moving them to the end of the file."""

import re
from collections import Counter
from collections.abc import Iterator

from resleeve.formats.list_matching import identity
from resleeve.formats.yaml.reading import Node, read_tree

COMMENT = re.compile(r"#.*")


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def line_end(text: str, offset: int) -> int:
    """The offset after the line break. Every line has one."""
    return text.index("\n", offset) + 1


def with_lost_comments(old: str, new: str) -> str:
    """`new`, with the comments that only `old` has, each saying where it stood."""
    if "#" not in old:
        return new
    tree = read_tree(old)
    kept = Counter(found[0].rstrip() for found in _comments(new, read_tree(new)))
    for found in _comments(old, tree):
        kept[found[0].rstrip()] -= 1
        if kept[found[0].rstrip()] < 0:
            place = " ".join(".".join(_place(old, tree, found.start())).split())
            new += f"# {place}: {found[0]}\n"
    return new


def _comments(text: str, tree: Node) -> Iterator[re.Match[str]]:
    start = 0
    for leaf in _leaves(tree):
        # A comment may follow the sign that opens a block of text.
        end = line_end(text, leaf.start) if leaf.style in ("|", ">") else leaf.start
        yield from COMMENT.finditer(text, start, end)
        start = leaf.end
    yield from COMMENT.finditer(text, start)


def _leaves(node: Node) -> Iterator[Node]:
    if node.style not in ("block", "flow"):
        yield node
    for child in node.children:
        yield from _leaves(child)


def _place(text: str, node: Node, offset: int) -> Iterator[str]:
    if isinstance(node.value, dict):
        named = [(key.value, value) for key, value in node.pairs()]
    else:
        named = [(identity(child.value) or str(index), child) for index, child in enumerate(node.children)]
    for name, child in named:
        if offset < line_end(text, child.end):
            yield name
            if child.style == "block" or isinstance(child.value, list):
                yield from _place(text, child, offset)
            return
