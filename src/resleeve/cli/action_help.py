"""Describes an action's arguments from its model, for `resleeve actions` and for completion."""

from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from resleeve.cli.arguments import alternatives
from resleeve.core.hints import FromCatalogue, Other, Pick, hint
from resleeve.core.messages import Message, msg
from resleeve.core.model import Model
from resleeve.rules.common.action import Action
from resleeve.rules.common.character import Character
from resleeve.text import action_title, field_help, field_label, plain


def describe(action: type[Action[Any]], character: Character | None) -> dict[str, Any]:
    """With a character, the choices include what it owns and knows."""
    fields = sorted(action.model_fields.items(), key=lambda f: (f[0] == "dice", not f[1].is_required()))
    arguments = [
        {
            "name": info.alias or name,
            "label": field_label(action, name),
            "help": field_help(action, name),
            "takes": _takes(info),
            "required": info.is_required(),
            "default": _default(info),
            "choices": choices(info, character),
        }
        for name, info in fields
    ]
    about = " ".join((action.__doc__ or "").split())
    return {"do": action.do, "title": action_title(action), "help": about, "arguments": arguments}


def choices(info: FieldInfo, character: Character | None) -> list[str]:
    found = [str(value) for kind in _kinds(info) if get_origin(kind) is Literal for value in get_args(kind)]
    if character and (pick := hint(info, Pick)):
        found += (choice.value for choice in pick.choices(character))
    return list(dict.fromkeys(found))


def _default(info: FieldInfo) -> Any:
    if info.is_required() or info.default_factory:
        return None
    return info.default.to_data() if isinstance(info.default, Model) else plain(info.default)


def _kinds(info: FieldInfo) -> list[Any]:
    """The types that a field allows; for a list, those of its entries."""
    outer = alternatives(info.annotation)
    return [one for kind in outer for one in alternatives(get_args(kind)[0] if _is_list(kind) else kind)]


def _is_list(kind: Any) -> bool:
    return get_origin(kind) is tuple


def _takes(info: FieldInfo) -> Message:
    found = [_word(kind, info) for kind in _kinds(info)]
    if hint(info, FromCatalogue):
        found.insert(0, "catalogue")
    either = msg("cli.either", items=[msg(f"cli.takes.{word}") for word in dict.fromkeys(found)])
    return msg("cli.list_of", items=either) if any(map(_is_list, alternatives(info.annotation))) else either


def _word(kind: Any, info: FieldInfo) -> str:
    if kind is str:
        return "character" if hint(info, Other) else "text"
    if get_origin(kind) is Literal:
        return "text"
    if kind in (bool, Any):
        return "bool" if kind is bool else "anything"
    return "number" if getattr(kind, "__name__", "") in ("int", "float", "Fraction") else "mapping"
