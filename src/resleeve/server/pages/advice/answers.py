"""A page shows at once, and then fetches its slow answer from the same address with `/answer` added."""

from collections.abc import Callable, Mapping
from typing import Any

from django.http import HttpResponse

from resleeve.advice.distribution_summary import Summary
from resleeve.core.errors import InputError, Refused
from resleeve.server.errors import Busy, status_of
from resleeve.server.pages.advice import charts
from resleeve.server.pages.page_request import PageRequest, with_status


def answer_url(request: PageRequest) -> str:
    return f"{request.http.path}/answer?{request.http.GET.urlencode()}"


def show_answer(request: PageRequest, template: str, work: Callable[[], Mapping[str, Any]]) -> HttpResponse:
    """Shows what `work` finds, or in its place why there is no answer."""
    try:
        found = work()
    except (InputError, Refused, Busy) as error:
        response = request.fragment(
            "advice/unanswered.html", reason=error.message, busy=isinstance(error, Busy)
        )
        return with_status(response, status_of(error))
    return request.fragment(template, charts=charts, summary=Summary.of, **found)
