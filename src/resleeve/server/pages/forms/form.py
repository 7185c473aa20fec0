"""A form's controls, with the texts in its inputs and the errors to show."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.http import QueryDict

from resleeve.core.errors import InputError, ResleeveError
from resleeve.core.messages import Message, msg
from resleeve.server.errors import Conflict
from resleeve.server.pages.forms.controls import Control, Group, Repeated, Texts, first


@dataclass
class Form:
    """`texts` is what the inputs hold, so a form that is sent back with an error has lost nothing."""

    controls: Sequence[Control]
    texts: Texts
    language: str
    problems: dict[str, Message] = field(default_factory=dict)
    """By the name of the input."""
    refusals: list[Message] = field(default_factory=list)
    """What is wrong with the form as a whole."""
    conflicts: list[tuple[Message, str]] = field(default_factory=list)
    """After a conflict: what is stored now, in words, for each input that holds something else."""

    @staticmethod
    def showing(controls: Sequence[Control], values: Mapping[str, Any], language: str) -> "Form":
        return Form(controls, dict(_whole(controls).fill(values, "", language)), language)

    @staticmethod
    def received(controls: Sequence[Control], posted: QueryDict, language: str) -> "Form":
        return Form(controls, dict(posted.lists()), language)

    def data(self) -> dict[str, Any]:
        """The answers, as data for the model. Raises `InputError` for what is not a number."""
        answers: dict[str, Any] = _whole(self.controls).read(self.texts, "", self.language)
        return answers

    def add_error(self, error: ResleeveError, stored: "Form | None" = None) -> None:
        """Shows an error at its inputs, or else above the form. `stored` shows what is stored now."""
        if stored and isinstance(error, Conflict):
            self.conflicts = self.differing(stored)
        if not isinstance(error, InputError):
            self.refusals.append(error.message)
            return
        names = [name for control in self.controls for name in self._names(control, control.name)]
        for problem in error.problems:
            place = ".".join(map(str, problem.path)).removeprefix("options.") + "."
            if found := [name for name in names if place.startswith(f"{name}.")]:
                self.problems[max(found, key=len)] = problem.cause
            else:
                self.refusals.append(problem.describe(error.source))

    def _names(self, control: Control, at: str) -> Iterator[str]:
        yield at
        if isinstance(control, Group):
            for inner in control.controls:
                yield from self._names(inner, Group.inside(at, inner))
        elif isinstance(control, Repeated):
            for index in range(control.count(self.texts, at)):
                yield from self._names(control.item, f"{at}.{index}")

    def text(self, name: str) -> str:
        return first(self.texts, name)

    def is_changed(self, control: Control, at: str) -> bool:
        """Whether a folded control holds something that the person should see."""
        mine = dict(control.fill(control.default, at, self.language))
        names = [name for name in self.texts if name == at or name.startswith((f"{at}.", f"{at}:"))]
        changed = any([*filter(None, self.texts[n])] != [*filter(None, mine.get(n, ()))] for n in names)
        return changed or any(name == at or name.startswith(f"{at}.") for name in self.problems)

    def differing(self, other: "Form") -> list[tuple[Message, str]]:
        """What the other form's inputs hold, in words, where that is not what these do."""
        texts = ((c.label, other._in_words(c), self._in_words(c)) for c in self.controls)
        return [(label, theirs) for label, theirs, ours in texts if theirs != ours]

    def _in_words(self, control: Control) -> str:
        return control.in_words(control.read(self.texts, control.name, self.language), self.language)

    @property
    def failed(self) -> bool:
        return bool(self.problems or self.refusals)


def _whole(controls: Sequence[Control]) -> Group:
    return Group(name="", label=msg("common.value"), required=True, controls=controls)
