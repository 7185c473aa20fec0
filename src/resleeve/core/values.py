"""A derived number, with the terms that add up to it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from resleeve.core.messages import Message, msg
from resleeve.core.model import Number

_BASE = msg("common.base")


class Term(NamedTuple):
    amount: Number
    reason: Message


class Value(NamedTuple):
    """The terms always add up to the total: a cap or an override is one more term.

    >>> endurance = Value.of(3).plus(-2, msg("implants.tier"))
    >>> print(endurance.explain(msg("common.value")))
    Value 1 = 3 base − 2 strain tier
    """

    total: Number
    terms: tuple[Term, ...]

    @staticmethod
    def of(amount: Number, reason: Message | None = None) -> "Value":
        return Value(amount, (Term(amount, reason or _BASE),))

    @staticmethod
    def sum(terms: Iterable[tuple[Number, Message]]) -> "Value":
        return ZERO.plus_all(terms)

    def __int__(self) -> int:
        return int(self.total)

    def plus(self, amount: Number, reason: Message) -> "Value":
        return Value(self.total + amount, (*self.terms, Term(amount, reason))) if amount else self

    def plus_all(self, terms: Iterable[tuple[Number, Message]]) -> "Value":
        total, more = self.total, []
        for amount, reason in terms:
            if amount:
                total += amount
                more.append(Term(amount, reason))
        return Value(total, (*self.terms, *more)) if more else self

    def at_least(self, floor: Number) -> "Value":
        if self.total >= floor:
            return self
        return self.plus(floor - self.total, msg("common.at_least", limit=floor))

    def at_most(self, cap: Number) -> "Value":
        return self if self.total <= cap else self.plus(cap - self.total, msg("common.at_most", limit=cap))

    def overridden(self, overrides: Mapping[str, Number], key: str) -> "Value":
        """This value, or the figure that the GM has put in its place."""
        if key not in overrides:
            return self
        return Value(overrides[key], (*self.terms, Term(overrides[key] - self.total, msg("common.override"))))

    def explain(self, label: Message) -> Message:
        """`Endurance 2 = 3 base + 1 Cyberheart − 2 strain tier`."""
        if not self.terms:
            return msg("common.figure", label=label, total=self.total)
        first, *rest = self.terms
        terms = [msg("common.first_term", amount=first.amount, reason=first.reason)]
        for amount, reason in rest:
            terms.append(
                msg("common.term", sign="−" if amount < 0 else "+", amount=abs(amount), reason=reason)
            )
        return msg("common.breakdown", label=label, total=self.total, terms=terms)


ZERO = Value(0, ())
