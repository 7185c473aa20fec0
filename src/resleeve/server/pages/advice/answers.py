"""A page shows at once, and then fetches its slow answer from the same address with `/answer` added."""

from collections.abc import Callable, Mapping
from typing import Any

from django.http import HttpResponse

from resleeve.advice.distribution_summary import Spread
from resleeve.advice.odds.script import figure_label
from resleeve.core.errors import InputError, Refused
from resleeve.server.errors import Busy, status_of
from resleeve.server.pages.advice import charts
from resleeve.server.pages.page_request import PageRequest, failing


def answer_url(visit: PageRequest) -> str:
    return f"{visit.request.path}/answer?{visit.request.GET.urlencode()}"


def answered(visit: PageRequest, template: str, work: Callable[[], Mapping[str, Any]]) -> HttpResponse:
    """Shows what `work` finds, or in its place why there is no answer."""
    try:
        found = work()
    except (InputError, Refused, Busy) as error:
        response = visit.part("advice/unanswered.html", reason=error.message, busy=isinstance(error, Busy))
        return failing(response, status_of(error))
    return visit.part(template, charts=charts, spread=Spread.of, figure_label=figure_label, **found)
