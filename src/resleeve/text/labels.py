"""Labels of fields, choices and actions, looked up in a model's wording area and then in its bases'."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from resleeve.core.messages import Message, msg
from resleeve.core.model import Model
from resleeve.text.render import known

if TYPE_CHECKING:
    from resleeve.rules.common.action import Action


@lru_cache(maxsize=4096)
def _find(model: type[Model], *keys: str) -> Message | None:
    # Epochs, rarities and body regions are named once, for every model of every game.
    areas = [*(vars(base)["area"] for base in model.__mro__ if "area" in vars(base)), "implants"]
    return next((msg(f"{area}.{key}") for key in keys for area in areas if known(f"{area}.{key}")), None)


@cache
def _about_field(model: type[Model], kind: str, name: str) -> Message | None:
    owner = getattr(model, "do", None) or model.__name__
    return _find(model, f"{kind}.{owner}.{name}", f"{kind}.{name}")


def field_label(model: type[Model], name: str) -> Message:
    """`field.NAME`, or `field.ACTION.NAME` (`field.ClassName.NAME`) where one model needs its own word."""
    return _about_field(model, "field", name) or msg(f"{model.area}.field.{name}")


def field_help(model: type[Model], name: str) -> Message | None:
    return _about_field(model, "help", name)


def choice_label(model: type[Model], name: str, value: object) -> Message:
    return _find(model, f"choice.{name}.{value}", f"choice.{value}") or msg(f"{model.area}.choice.{value}")


def action_title(action: "type[Action[Any]]") -> Message:
    return _find(action, f"do.{action.do}") or msg(f"{action.area}.do.{action.do}")
