"""Taking a campaign away as one file, and bringing one in."""

from io import BytesIO

from django.http import HttpResponse

from resleeve.core.messages import msg
from resleeve.server.pages.form_dialog import ask_for_file
from resleeve.server.pages.page_request import PageRequest, download, view
from resleeve.server.services.access import require_owner
from resleeve.server.services.authentication import require_signed_in
from resleeve.server.transfer.export import export_campaign
from resleeve.server.transfer.importing import import_campaign
from resleeve.server.transfer.layout import SUFFIX


@view("GET")
def export(request: PageRequest, campaign_id: str) -> HttpResponse:
    export_campaign(access := request.access(campaign_id), file := BytesIO())
    return download(file.getvalue(), access.campaign.name + SUFFIX, "application/zip")


@view("GET", "POST")
def import_(request: PageRequest) -> HttpResponse:
    require_signed_in(request.visitor)
    require_owner(request.visitor)

    def handle(name: str, content: bytes) -> HttpResponse:
        return request.go(
            f"/campaigns/{import_campaign(request.visitor, BytesIO(content), name).campaign.id}"
        )

    return ask_for_file(request, msg("home.import"), msg("home.exported_file"), f"{SUFFIX},.zip", handle)
