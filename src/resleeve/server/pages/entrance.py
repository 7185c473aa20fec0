"""Coming in by an invite or a recovery link. Looking at a link uses nothing up."""

from django.http import HttpResponse

from resleeve.core.errors import InputError
from resleeve.server.pages.visit import Visit, failing, view
from resleeve.server.services import entrance
from resleeve.server.services.entrance import Admission
from resleeve.server.web.requests import COOKIE, browser_of, sign_in


def _admitted(visit: Visit, admission: Admission) -> HttpResponse:
    response = visit.go(f"/campaigns/{admission.seat.campaign.id}")
    sign_in(response, admission.token)
    return response


@view("GET", "POST")
def join(visit: Visit, token: str) -> HttpResponse:
    browser = browser_of(visit.request)
    offer = entrance.peek(browser, "invite", token)
    held = browser.visitor.seats.get(offer.campaign.id)
    name = held.member.name if held and held.member else ""
    if not visit.posted:
        return visit.page("join.html", offer=offer, name=name, problem=None)
    try:
        return _admitted(visit, entrance.join(browser, token, visit.text("name"), key=visit.key))
    except InputError as error:
        problem = error.problems[0].cause
        return failing(visit.page("join.html", offer=offer, name=visit.text("name"), problem=problem), 422)


@view("GET", "POST")
def recover(visit: Visit, token: str) -> HttpResponse:
    browser = browser_of(visit.request)
    if visit.posted:
        return _admitted(visit, entrance.recover(browser, token, sign_out_others=bool(visit.text("others"))))
    return visit.page("recover.html", offer=entrance.peek(browser, "recovery", token))


@view("POST")
def sign_out(visit: Visit) -> HttpResponse:
    entrance.sign_out(browser_of(visit.request).visitor)
    response = visit.go("/")
    response.delete_cookie(COOKIE)
    return response
