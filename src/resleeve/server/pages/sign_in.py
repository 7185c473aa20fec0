"""Coming in by an invite or a recovery link. Looking at a link uses nothing up."""

from django.http import HttpResponse

from resleeve.core.errors import InputError
from resleeve.server.pages.page_request import PageRequest, failing, view
from resleeve.server.services import sign_in
from resleeve.server.services.sign_in import Admission
from resleeve.server.web.requests import COOKIE, browser_of, set_cookie


def _admitted(visit: PageRequest, admission: Admission) -> HttpResponse:
    response = visit.go(f"/campaigns/{admission.seat.campaign.id}")
    set_cookie(response, admission.token)
    return response


@view("GET", "POST")
def join(visit: PageRequest, token: str) -> HttpResponse:
    browser = browser_of(visit.request)
    offer = sign_in.peek(browser, "invite", token)
    held = browser.visitor.seats.get(offer.campaign.id)
    name = held.member.name if held and held.member else ""
    if not visit.posted:
        return visit.page("join.html", offer=offer, name=name, problem=None)
    try:
        return _admitted(visit, sign_in.join(browser, token, visit.text("name"), key=visit.key))
    except InputError as error:
        problem = error.problems[0].cause
        return failing(visit.page("join.html", offer=offer, name=visit.text("name"), problem=problem), 422)


@view("GET", "POST")
def recover(visit: PageRequest, token: str) -> HttpResponse:
    browser = browser_of(visit.request)
    if visit.posted:
        return _admitted(visit, sign_in.recover(browser, token, sign_out_others=bool(visit.text("others"))))
    return visit.page("recover.html", offer=sign_in.peek(browser, "recovery", token))


@view("POST")
def sign_out(visit: PageRequest) -> HttpResponse:
    sign_in.sign_out(browser_of(visit.request).visitor)
    response = visit.go("/")
    response.delete_cookie(COOKIE)
    return response
