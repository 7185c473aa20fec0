"""Differences between JSON documents, as JSON Patches (RFC 6902) that only add, remove and replace."""

from collections.abc import Iterator
from copy import copy
from difflib import SequenceMatcher
from typing import Any

import jsonpatch
from jsonpointer import JsonPointer, JsonPointerException, escape

from resleeve.core.model import Model

Step = dict[str, Any]
Patch = list[Step]


def difference(source: Any, target: Any, path: str = "") -> Patch:
    """The patch that turns `source` into `target`.

    `jsonpatch.make_patch` would walk through the equal parts too, which takes longer than most actions.
    """
    if source == target:
        return []
    if isinstance(source, dict) and isinstance(target, dict):
        return list(_dict_steps(source, target, path))
    if isinstance(source, list) and isinstance(target, list):
        return list(_list_steps(source, target, path))
    return [{"op": "replace", "path": path, "value": target}]


def _dict_steps(source: dict[str, Any], target: dict[str, Any], path: str) -> Iterator[Step]:
    for key in source | target:
        place = f"{path}/{escape(key)}"
        if key not in target:
            yield {"op": "remove", "path": place}
        elif key not in source:
            yield {"op": "add", "path": place, "value": target[key]}
        else:
            yield from difference(source[key], target[key], place)


def _list_steps(source: list[Any], target: list[Any], path: str) -> Iterator[Step]:
    matcher = SequenceMatcher(None, list(map(repr, source)), list(map(repr, target)))
    for _, old_start, old_end, start, end in matcher.get_opcodes():
        old, new = source[old_start:old_end], target[start:end]
        for index, (before, after) in enumerate(zip(old, new, strict=False), start):
            yield from difference(before, after, f"{path}/{index}")
        for _ in old[len(new) :]:
            yield {"op": "remove", "path": f"{path}/{end}"}
        for index in range(start + len(old), end):
            yield {"op": "add", "path": f"{path}/{index}", "value": target[index]}


def patched(data: Any, patch: Any) -> Any:
    """A changed copy, which shares all unchanged parts with `data`. Raises `ValueError` for a bad patch."""
    copies: dict[int, Any] = {}

    def own(container: Any) -> Any:
        if id(container) not in copies:
            container = copy(container)
            copies[id(container)] = container
        return container

    try:
        for step in patch:
            if step["op"] not in ("add", "remove", "replace"):  # `copy` could make a huge document
                raise ValueError(step["op"])
            data = parent = own(data)
            for part in JsonPointer(step["path"]).parts[:-1]:
                key = int(part) if isinstance(parent, list) else part
                parent[key] = own(parent[key])
                parent = parent[key]
            data = jsonpatch.apply_patch(data, [step], in_place=True)
    except (jsonpatch.JsonPatchException, JsonPointerException, LookupError, TypeError, AttributeError):
        raise ValueError("the patch does not fit") from None
    return data


def reusing(data: Any, earlier: Any, built: Any) -> Any:
    """`data`, with the models that were `built` from `earlier` in place of its unchanged parts.

    Validating the result checks only what has changed, and gives a model that shares the rest with `built`.
    """

    def part(new: Any, old: Any, model: Any) -> Any:
        return model if isinstance(model, Model) and new == old else reusing(new, old, model)

    if isinstance(data, dict) and isinstance(earlier, dict) and isinstance(built, Model):
        return {key: part(data[key], earlier.get(key), vars(built).get(key)) for key in data}
    if isinstance(data, list) and isinstance(earlier, list) and isinstance(built, tuple):
        return [*map(part, data, earlier, built), *data[min(len(earlier), len(built)) :]]
    return data
