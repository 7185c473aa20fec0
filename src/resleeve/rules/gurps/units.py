"""Weights and distances for display. The rules always count in pounds and yards."""

from fractions import Fraction

from resleeve.core.messages import Message, msg
from resleeve.core.model import Number


def weight(pounds: Number, metric: bool = False) -> Message:
    """A weight for display. GURPS counts two pounds to the kilogram."""
    return (
        msg("gurps.kilograms", amount=Fraction(pounds, 2)) if metric else msg("gurps.pounds", amount=pounds)
    )


def distance(yards: Number, metric: bool = False) -> Message:
    """A distance for display. GURPS counts a yard as a metre."""
    return msg("gurps.metres" if metric else "gurps.yards", amount=yards)
