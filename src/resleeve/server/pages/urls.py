"""The address of every page and dialog."""

from django.urls import include, path

from resleeve.server.pages import approvals, home, log, sign_in, transfer
from resleeve.server.pages.actions import bulk_actions
from resleeve.server.pages.actions import views as acting
from resleeve.server.pages.game_files import url_modules
from resleeve.server.pages.sheet import manage
from resleeve.server.pages.sheet import views as sheet
from resleeve.server.pages.table import people, settings
from resleeve.server.pages.table import views as table

_CAMPAIGN = [
    path("log", log.entries),
    path("undo/<int:seq>", log.undo_entry),
    path("reveal/<int:seq>", log.reveal_entry),
    path("requests/<request_id>/approve", approvals.approve),
    path("requests/<request_id>/drop", approvals.drop),
    path("notes/reveal", table.reveal_note),
    path("roll", table.free_roll),
    path("notes", table.notes),
    path("together", bulk_actions.act),
    path("people", people.page),
    path("invite", people.invite),
    path("revoke/<token_id>", people.revoke),
    path("members/<member_id>", people.member),
    path("members/<member_id>/recovery", people.recovery),
    path("members/<member_id>/remove", people.remove),
    path("settings", settings.page),
    path("settings/change", settings.change),
    path("export", transfer.export),
    path("delete", settings.delete),
    path("restore", settings.restore),
]
_CHARACTER = [
    path("do", acting.act),
    path("preview", acting.previewed),
    path("undo", acting.undo_last),
    path("why", sheet.why),
    path("row", sheet.row),
    path("backup", sheet.backup),
    path("region/<region>", sheet.body_region),
    path("menu", manage.menu),
    path("portrait", manage.portrait),
    path("portrait/change", manage.change_portrait),
    path("export/<form>", manage.export),
    path("hand-over", manage.hand_over),
    path("reveal", manage.reveal),
    path("delete", manage.delete),
    path("restore", manage.restore),
]

urlpatterns = [
    path("", home.page),
    path("new/<ruleset>", home.new_campaign),
    path("demo/<ruleset>", home.demo),
    path("import", transfer.import_),
    path("sign-out", sign_in.sign_out),
    path("join/<token>", sign_in.join),
    path("recover/<token>", sign_in.recover),
    path("campaigns/<campaign_id>", table.page),
    path("campaigns/<campaign_id>/", include(_CAMPAIGN)),
    path("characters/<character_id>", sheet.page),
    path("characters/<character_id>/", include(_CHARACTER)),
    *(path("", include(f"{__package__}.{part}.urls")) for part in ("builders", "catalogue", "advice")),
    *(path("", include(module)) for module in url_modules()),
]
