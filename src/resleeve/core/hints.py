"""Field annotations (`Annotated[Name, Pick(...)]`) that tell forms and the CLI how to ask for a value."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

from pydantic.fields import FieldInfo

from resleeve.core.messages import Message

H = TypeVar("H")


class Choice(NamedTuple):
    value: str
    label: Message


@dataclass(frozen=True)
class Pick:
    """One of the character's things, or several for a tuple. With `free`, other text is allowed too."""

    choices: Callable[..., Iterable[Choice]]
    free: bool = False
    part_of: str = ""
    """Another field. Where a form knows its value, `choices` gets that too, and lists only its parts."""


@dataclass(frozen=True)
class FromCatalogue:
    """A whole catalogue entry of this kind. Its id or name is accepted too, and looked up."""

    kind: str


@dataclass(frozen=True)
class Other:
    """Text in this field refers to another character, which is loaded for the action."""

    helps: bool = False
    """That character does the work, as a surgeon does, and so must be able to act."""
    who: Literal["anyone", "another", "fallen", "patient"] = "anyone"
    """Whom a form offers. A `patient` is anyone, but first an ally who is down, also during a fight."""


@dataclass(frozen=True)
class Advanced:
    """Rarely changed: a form folds it away."""


@dataclass(frozen=True)
class Hidden:
    """Never asked for in a form."""


def hint(field: FieldInfo, kind: type[H]) -> H | None:
    """The field's annotation of this kind, if it has one."""
    return next((mark for mark in field.metadata if isinstance(mark, kind)), None)
