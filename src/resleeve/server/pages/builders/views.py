"""The builder: one step a page, with the running budget."""

from dataclasses import dataclass

from django.http import HttpResponse

from resleeve.core.messages import msg
from resleeve.core.namesakes import numbered
from resleeve.games.eclipse.pages.builder import EclipseBuilder
from resleeve.games.phasesix.pages.builder import PhaseSixBuilder
from resleeve.outline.parts import SheetRow
from resleeve.rules.eclipse.sheet import EclipseSheet
from resleeve.rules.phasesix.sheet import PhaseSixSheet
from resleeve.server.errors import not_found
from resleeve.server.pages.approvals import requests_region
from resleeve.server.pages.builders.catalogue_picker import CataloguePicker
from resleeve.server.pages.builders.parts import BuilderLayout, BuilderStep, Group
from resleeve.server.pages.page_request import PageRequest, view
from resleeve.server.pages.sheet import drawings
from resleeve.server.pages.sheet.layout import layout_of
from resleeve.server.pages.viewer_permissions import ViewerPermissions
from resleeve.server.services import characters, play
from resleeve.server.services.access import CampaignAccess, require_control
from resleeve.server.services.records import Record


@dataclass(frozen=True)
class Builder:
    access: CampaignAccess
    record: Record
    plan: BuilderLayout
    steps: list[BuilderStep]
    place: int

    @staticmethod
    def of(request: PageRequest, character_id: str) -> "Builder":
        access, record = characters.find(request.visitor, character_id)
        require_control(access, record)
        plan: BuilderLayout
        if isinstance(record.sheet, PhaseSixSheet):
            plan = PhaseSixBuilder(record.sheet, gm=access.gm)
        else:
            assert isinstance(record.sheet, EclipseSheet)
            plan = EclipseBuilder(record.sheet, gm=access.gm)
        steps = plan.steps()
        # A step can go away while it is open, as when the GM switches magic off.
        place = next((n for n, step in enumerate(steps) if step.key == request.text("step")), 0)
        return Builder(access, record, plan, steps, place)

    @property
    def step(self) -> BuilderStep:
        return self.steps[self.place]

    @property
    def viewer(self) -> ViewerPermissions:
        return ViewerPermissions.of(self.access, self.record)

    @property
    def groups(self) -> list[Group]:
        return [group._replace(lines=numbered(group.lines)) for group in self.step.owned()]

    def url(self, step: BuilderStep) -> str:
        return f"{self.viewer.url}/build?step={step.key}"

    def _rows(self, *keys: str) -> list[SheetRow]:
        figures = ((key, self.plan.values[key]) for key in keys if key in self.plan.values)
        return [SheetRow(figure.label, figure.value.total, key) for key, figure in figures]

    @property
    def budget(self) -> list[SheetRow]:
        """The points and the money that are left. What a step watches takes the place of the points."""
        points = self._rows(*(self.step.watched or [self.plan.budget]))
        rows = [_with_unit(row._replace(tone="bad") if row.value < 0 else row) for row in points]
        funds = msg("numbers.money", amount=self.plan.funds)
        return [*rows, SheetRow(msg("page.money"), funds, tone="bad" if self.plan.funds < 0 else "plain")]

    @property
    def glance(self) -> list[SheetRow]:
        return [_with_unit(row) for row in self._rows(*self.step.glance)]


def _with_unit(row: SheetRow) -> SheetRow:
    return row._replace(value=msg("implants.milliamps", amount=row.value)) if row.key == "energy" else row


@view("GET")
def page(request: PageRequest, character_id: str) -> HttpResponse:
    builder = Builder.of(request, character_id)
    record, step = builder.record, builder.step
    sections = {one.key: one for one in layout_of(record).sections} if step.key == "implants" else {}
    body = [sections[key] for key in drawings.OF_THE_BODY if key in sections]
    return request.page(
        "builders/page.html",
        builder.access,
        live=f"character.{record.id}",
        builder=builder,
        requests=requests_region(builder.access, [record], request.language),
        picker=CataloguePicker(request, builder.access, step) if step.pickers else None,
        drawn=[drawings.for_section(section, record, builder.viewer, request.language) for section in body],
        # The list is no live region: it holds what is being typed, and fetches itself again.
        refetching="X-Refetch" in request.http.headers,
    )


@view("GET")
def found(request: PageRequest, character_id: str) -> HttpResponse:
    builder = Builder.of(request, character_id)
    if not builder.step.pickers:
        raise not_found()
    return request.part(
        "builders/found.html", builder=builder, picker=CataloguePicker(request, builder.access, builder.step)
    )


@view("POST")
def finish(request: PageRequest, character_id: str) -> HttpResponse:
    access, record = characters.find(request.visitor, character_id)
    play.act(access, record, {"do": "finish_creation", "allow": bool(request.text("allow"))}, key=request.key)
    return request.go(ViewerPermissions.of(access, record).url)
