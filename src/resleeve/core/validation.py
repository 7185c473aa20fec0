"""Checks plain data against a model, and says in a user's terms what is wrong with it."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from resleeve.core import limits
from resleeve.core.errors import InputError, Invalid, Path, Problem
from resleeve.core.messages import Message, msg

M = TypeVar("M", bound=BaseModel)

_EXPECTED = {
    "int": msg("input.whole_number"),
    "float": msg("input.number"),
    "finite": msg("input.number"),
    "bool": msg("input.yes_or_no"),
    "string": msg("input.text"),
    "tuple": msg("input.list"),
    "list": msg("input.list"),
    "frozen": msg("input.list"),
    "dict": msg("input.mapping"),
    "mapping": msg("input.mapping"),
    "model": msg("input.mapping"),
    "recursion": msg("input.too_deep", limit=limits.NESTING),
}


def validate(model: type[M], data: Any, source: str = "") -> M:
    """The model that `data` describes. Raises `InputError`."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problems: dict[Path, Problem] = {}
        for detail in error.errors(include_url=False)[: limits.REPORTED_PROBLEMS]:
            problem = _problem(model, data, detail)
            problems.setdefault(problem.path, problem)
        # A union reports each of its members; the one that got furthest is the one that was meant.
        deepest = [p for p in problems.values() if not any(_is_below(o, p.path) for o in problems)]
        raise InputError(*deepest, source=source) from None


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is most like."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    matches = get_close_matches(word[: limits.NAME].casefold(), by_folded, n=1, cutoff=0)
    return by_folded[matches[0]] if matches else None


def unknown(word: str, known: Iterable[str]) -> Message:
    """Says that a key or name is not known, and names the nearest that is."""
    match = nearest(word, known)
    word = word[: limits.NAME]
    return msg("input.unknown_near", word=word, nearest=match) if match else msg("input.unknown", word=word)


def _is_below(path: Path, other: Path) -> bool:
    return len(path) > len(other) and path[: len(other)] == other


def _problem(model: type[BaseModel], data: Any, detail: Mapping[str, Any]) -> Problem:
    kind, context = detail["type"], detail.get("ctx", {})
    path = _path_in(data, detail["loc"])
    if isinstance(context.get("error"), Invalid):
        return Problem(context["error"].cause, path + context["error"].path)
    if kind == "missing":
        return Problem(msg("input.missing"), (*path, detail["loc"][-1]))
    if kind in ("extra_forbidden", "invalid_key"):
        return Problem(unknown(str(detail["loc"][-1]), _keys_at(model, detail["loc"][:-1])), path)
    return Problem(_cause(kind, context, detail), path)


def _cause(kind: str, context: Mapping[str, Any], detail: Mapping[str, Any]) -> Message:
    if kind in ("literal_error", "enum"):
        choices = context["expected"].replace(" or ", ", ").replace("'", "")
        return msg("input.one_of", choices=choices, given=_shown(detail["input"]))
    if "ge" in context or "gt" in context:
        return msg("input.at_least", limit=context["ge"] if "ge" in context else context["gt"] + 1)
    if "le" in context or "lt" in context:
        return msg("input.at_most", limit=context["le"] if "le" in context else context["lt"] - 1)
    if kind == "string_too_long":
        return msg("input.text_too_long", limit=context["max_length"])
    if kind == "too_long":
        return msg("input.list_too_long", limit=context["max_length"])
    if kind in ("string_too_short", "too_short"):
        return msg("input.empty")
    if kind != "string_pattern_mismatch" and (expected := _EXPECTED.get(kind.split("_")[0])):
        return msg("input.but_got", expected=expected, given=_shown(detail["input"]))
    return msg("input.other", cause=detail["msg"])


def _shown(value: Any) -> str | Message:
    if isinstance(value, Mapping):
        return msg("input.a_mapping")
    if isinstance(value, list | tuple):
        return msg("input.a_list")
    if value is None:
        return msg("input.nothing")
    if isinstance(value, int) and abs(value) > limits.AMOUNT:
        return msg("input.a_huge_number")
    return msg("input.quoted", text=str(value).encode(errors="replace").decode()[:60])


def _path_in(data: Any, location: Path) -> Path:
    """Pydantic's location without the steps that it adds for unions and validators."""
    path: list[str | int] = []
    for step in location:
        in_list = isinstance(data, list | tuple) and isinstance(step, int) and step < len(data)
        if in_list or (isinstance(data, Mapping) and step in data):
            data = data[step]
            path.append(step)
    return tuple(path)


def _keys_at(model: type[BaseModel], location: Path) -> list[str]:
    models = [model]
    for step in location:
        fields = [f for m in models for name, f in m.model_fields.items() if step in (name, f.alias)]
        models = [inner for field in fields for inner in models_in(field.annotation)] or models
    return [field.alias or name for m in models for name, field in m.model_fields.items()]


def models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    """The models that a type annotation mentions, at any depth."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from models_in(argument)
