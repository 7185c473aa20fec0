"""A fight's forecast in words, for the page and the terminal."""

from collections.abc import Iterator
from typing import NamedTuple

from resleeve.advice.fight_forecast import AMOUNTS, CHANCES, Tally
from resleeve.advice.margins import Estimate
from resleeve.core.messages import Message, msg


class Line(NamedTuple):
    name: str
    figure: Message | float
    spread: Message
    share: float | None = None
    """If the figure is a chance."""
    change: Message | None = None
    """The difference from an earlier forecast."""
    changed: bool = False
    """That difference is larger than its margin."""

    @property
    def label(self) -> Message:
        return msg(f"fight_forecast.{self.name}")


def lines(tally: Tally, before: Tally | None = None) -> Iterator[Line]:
    """Stalemates are listed only if there were any."""
    for name in CHANCES:
        if name != "stalemate" or tally.stalemate or (before and before.stalemate):
            chance = tally.chance(name)
            spread = msg("fight_forecast.between", low=chance.low, high=chance.high)
            line = Line(name, msg("advice_view.chance", chance=chance.value), spread, chance.value)
            yield _compared(line, chance.less(before.chance(name)), "points", 100, 0) if before else line
    for name in AMOUNTS:
        summary, mean, earlier = tally.summary(name), tally.mean(name), before and before.mean(name)
        about = round(summary.mean, 1)
        figure = msg("fight_forecast.mean", mean=about, margin=round(mean.margin, 1)) if mean else about
        usual = msg("fight_forecast.usually", low=summary.low, high=summary.high)
        if summary.low == summary.high:
            usual = msg("fight_forecast.usually_just", amount=summary.low)
        line = Line(name, figure, usual)
        yield _compared(line, mean.less(earlier), "amount", 1, 1) if mean and earlier else line


def _compared(line: Line, difference: Estimate, kind: str, scale: int, digits: int) -> Line:
    by, margin = (round(scale * one, digits) for one in (difference.value, difference.margin))
    change = msg(f"fight_forecast.change.{kind}", by=by, margin=margin)
    return line._replace(change=change, changed=not difference.low <= 0 <= difference.high)
