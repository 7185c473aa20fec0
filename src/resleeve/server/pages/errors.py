"""The error page. It does not use the database, which may be what has failed."""

from django.http import HttpRequest, HttpResponse

from resleeve.core.messages import Message
from resleeve.server.pages.page_request import PageRequest


def error_page(http: HttpRequest, status: int, message: Message) -> HttpResponse:
    request = PageRequest(http)
    request.key = ""  # Reading it would parse a body that may be the cause.
    response = request.page("error.html", status=status, message=message)
    response.status_code = status
    return response
