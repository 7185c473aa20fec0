"""Signing in by an invite or a recovery link. A GET does not use the link up."""

from django.http import HttpResponse

from resleeve.core.errors import InputError
from resleeve.server.pages.page_request import PageRequest, view, with_status
from resleeve.server.services import sign_in
from resleeve.server.services.sign_in import Admission
from resleeve.server.web.requests import COOKIE, browser_of, set_cookie


def _admitted(request: PageRequest, admission: Admission) -> HttpResponse:
    response = request.redirect(f"/campaigns/{admission.access.campaign.id}")
    set_cookie(response, admission.token)
    return response


@view("GET", "POST")
def join(request: PageRequest, token: str) -> HttpResponse:
    browser = browser_of(request.http)
    invitation = sign_in.peek(browser, "invite", token)
    held = browser.visitor.accesses.get(invitation.campaign.id)
    name = held.member.name if held and held.member else ""
    if not request.posted:
        return request.page("sign_in/join.html", invitation=invitation, name=name, problem=None)
    try:
        return _admitted(request, sign_in.join(browser, token, request.text("name"), key=request.key))
    except InputError as error:
        problem = error.problems[0].cause
        return with_status(
            request.page(
                "sign_in/join.html", invitation=invitation, name=request.text("name"), problem=problem
            ),
            422,
        )


@view("GET", "POST")
def recover(request: PageRequest, token: str) -> HttpResponse:
    browser = browser_of(request.http)
    if request.posted:
        return _admitted(
            request, sign_in.recover(browser, token, sign_out_others=bool(request.text("others")))
        )
    return request.page("sign_in/recover.html", invitation=sign_in.peek(browser, "recovery", token))


@view("POST")
def sign_out(request: PageRequest) -> HttpResponse:
    sign_in.sign_out(browser_of(request.http).visitor)
    response = request.redirect("/")
    response.delete_cookie(COOKIE)
    return response
