"""A dialog that asks for a model's fields and passes the answers to a service."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.http import HttpResponse

from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import Message, msg
from resleeve.core.model import EMPTY
from resleeve.server.errors import Conflict, status_of
from resleeve.server.pages.forms import Form
from resleeve.server.pages.forms.controls import Control
from resleeve.server.pages.page_request import PageRequest, failing


def ask(
    request: PageRequest,
    title: Message,
    controls: Sequence[Control],
    handle: Callable[[dict[str, Any]], HttpResponse],
    *,
    values: Mapping[str, Any] = EMPTY,
    submit: Message | None = None,
    intro: Message | None = None,
    revision: int | None = None,
) -> HttpResponse:
    """Shows the form on a GET. On a POST it calls `handle`, and shows an error with all that was typed.

    `handle` finds the revision that the form started from as `request.number("revision")`. After a conflict,
    the form shows what stands there now and may be sent again, as a deliberate overwrite.
    """
    form, status, theirs = Form.showing(controls, values, request.language), 200, []
    if request.posted:
        current, form = form, Form.received(controls, request.http.POST, request.language)
        try:
            return handle(form.data())
        except (InputError, Refused) as error:
            form.blame(error)
            status = status_of(error)
            if isinstance(error, Conflict):
                theirs = form.differing(current)
            else:
                revision = request.number("revision")
    response = request.part(
        "form_dialog.html",
        title=title,
        intro=intro,
        form=form,
        revision=revision,
        theirs=theirs,
        submit=submit or msg("page.save"),
    )
    return failing(response, status) if form.failed else response


def ask_for_file(
    request: PageRequest,
    title: Message,
    label: Message,
    accept: str,
    handle: Callable[[str, bytes], HttpResponse],
) -> HttpResponse:
    """A dialog that asks for one file, and passes its name and content to `handle`."""
    shown = {"title": title, "label": label, "accept": accept}
    if not request.posted:
        return request.part("upload.html", problem=None, **shown)
    try:
        return handle(request.file().name or "", request.file().read())
    except (InputError, Refused) as error:
        return failing(request.part("upload.html", problem=error.message, **shown), status_of(error))
