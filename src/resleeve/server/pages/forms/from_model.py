"""Which control suits each field of a model."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from resleeve.core import limits
from resleeve.core.hints import Advanced, Choice, Hidden, Other, Pick, hint
from resleeve.core.messages import verbatim
from resleeve.core.model import EMPTY, Model
from resleeve.core.namesakes import numbered
from resleeve.rules.common.character import Character
from resleeve.server.pages.forms import controls as c
from resleeve.text import choice_label, field_help, field_label

_NEVER_ASKED = ("translations",)


@dataclass(frozen=True)
class Surroundings:
    """What a form's choices are taken from."""

    character: Character | None = None
    others: Sequence[Choice] = ()
    """The characters that an `Other` field may name."""
    suggestions: Mapping[str, Sequence[Choice]] = EMPTY
    """For a text field or the keys of a map, by the field's name."""
    given: Mapping[str, Any] = EMPTY
    """The fields that are already settled."""
    depth: int = 8
    """How many models deep the form goes. The deepest shows only what is not folded away."""


def controls_for(
    model: type[Model], around: Surroundings, skip: Collection[str] = (), within: tuple[type, ...] = ()
) -> list[c.Control]:
    """A control for each field that a person can fill in. `within` stops a model that contains itself."""
    model.model_rebuild()
    found = []
    for name, field in model.model_fields.items():
        if name in skip or name in _NEVER_ASKED or hint(field, Hidden) is not None:
            continue
        if hint(field, Advanced) is not None and len(within) >= around.depth:
            continue
        if control := _control(model, name, field, around, (*within, model)):
            found.append(control)
    return sorted(found, key=lambda control: control.name == "dice")


def _unwrapped(annotation: Any, marks: list[Any]) -> Iterator[Any]:
    """The members of a union, without their annotations, which are collected in `marks`."""
    if get_origin(annotation) is Annotated:
        inner, *more = get_args(annotation)
        marks += [one for mark in more for one in (mark.metadata if isinstance(mark, FieldInfo) else [mark])]
        yield from _unwrapped(inner, marks)
    elif get_origin(annotation) in (Union, UnionType):
        for member in get_args(annotation):
            yield from _unwrapped(member, marks)
    else:
        yield annotation


def _bound(marks: list[Any], name: str) -> Any:
    return next((getattr(mark, name) for mark in marks if getattr(mark, name, None) is not None), None)


def _literals(types: list[Any]) -> list[Any]:
    return [value for one in types if get_origin(one) is Literal for value in get_args(one)]


def _choices(model: type[Model], name: str, values: list[Any]) -> list[Choice]:
    return [
        Choice(
            str(value), choice_label(model, name, value) if isinstance(value, str) else verbatim(str(value))
        )
        for value in values
    ]


def _described(model: type[Model], name: str) -> tuple[list[Any], list[Any], dict[str, Any]]:
    """A field's types, its marks, and what a control of any kind is told about it."""
    field = model.model_fields[name]
    marks = list(field.metadata)
    types = list(_unwrapped(field.annotation, marks))
    default = None if field.is_required() else field.get_default(call_default_factory=True)
    common: dict[str, Any] = {
        "name": name,
        "label": field_label(model, name),
        "help": field_help(model, name),
        "required": field.is_required(),
        "advanced": bool(hint(field, Advanced)),
        "default": default.to_data()
        if isinstance(default, Model)
        else to_jsonable_python(default, fallback=str),
    }
    if isinstance(default, Fraction):
        common["default"] = float(default)
    return types, marks, common


def _control(
    model: type[Model], name: str, field: FieldInfo, around: Surroundings, within: tuple[type, ...]
) -> c.Control | None:
    types, marks, common = _described(model, name)
    several = any(get_origin(one) is tuple for one in types)
    if name == "dice" and hasattr(model, "do"):
        return c.TableDice(**{**common, "advanced": True}) if getattr(model, "rolls", False) else None
    if hint(field, Other):
        kind = c.Several if several else c.Somebody if int in types else c.One
        return kind(**common, choices=around.others)
    if pick := hint(field, Pick):
        if around.character is None:
            return (c.Words if several else c.Suggested)(**common, choices=around.suggestions.get(name, ()))
        whole = [around.given[pick.part_of]] if pick.part_of in around.given else []
        choices = list(pick.choices(around.character, *whole))
        choices = choices if pick.free else numbered(choices)
        if several or pick.free:
            return (c.Several if several else c.Suggested)(**common, choices=choices)
        return c.One(**common, choices=choices)
    return _by_type(model, types, marks, common, around, within)


def _by_type(
    model: type[Model],
    types: list[Any],
    marks: list[Any],
    common: dict[str, Any],
    around: Surroundings,
    within: tuple[type, ...],
) -> c.Control | None:
    name = common["name"]
    if values := _literals(types):
        return c.One(
            **common, choices=_choices(model, name, values), values=values, nullable=NoneType in types
        )
    if bool in types and NoneType in types:
        answers = [Choice(str(value), choice_label(Model, "", value)) for value in (True, False)]
        return c.One(**common, choices=answers, values=(True, False))
    if bool in types:
        return c.Switch(**common)
    if str in types:
        kind = c.Prose if _bound(marks, "max_length") == limits.PROSE else c.Suggested
        return kind(**common, choices=around.suggestions.get(name, ()))
    if {int, float, Fraction} & {one for one in types if isinstance(one, type)}:
        whole = Fraction not in types and float not in types
        return c.Number(**common, whole=whole, least=_bound(marks, "ge"), most=_bound(marks, "le"))
    main = types[0]
    if main is Any:
        return c.Anything(**common) if common["required"] else None
    if isinstance(main, type) and issubclass(main, Model):
        if main in within or len(within) > around.depth:
            return None
        return c.Group(**common, controls=controls_for(main, around, within=within))
    inner = [list(_unwrapped(argument, [])) for argument in get_args(main)]
    if get_origin(main) is tuple:
        if values := _literals(inner[0]):
            return c.Several(**common, choices=_choices(model, name, values))
        if str in inner[0] or int in inner[0]:
            return c.Words(**common)
        row = {**common, "required": False, "help": None, "default": None}
        item = _by_type(model, inner[0], [], row, around, within)
        return c.Repeated(**common, item=item) if item else None
    if get_origin(main) is Mapping and int in inner[1]:
        if values := _literals(inner[0]):
            return c.Amounts(**common, choices=_choices(model, name, values))
        return c.Pairs(**common, choices=around.suggestions.get(name, ()))
    return None
