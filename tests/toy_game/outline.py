"""A keeper's sheet, laid out."""

from resleeve.core.messages import msg
from resleeve.outline.parts import Outline, Section, SheetRow, button


def outline(sheet):
    nerve, ships = (SheetRow(one.label, one.value.total, key) for key, one in sheet.values.items())
    signal = button("signal", None, sheet.signal().chance)
    lamp = SheetRow(
        msg("lighthouse.lamp"), msg("lighthouse.burning" if sheet.keeper.lit else "lighthouse.out")
    )
    sections = [
        Section("duty", msg("lighthouse.duty"), "play", [nerve._replace(roll=signal)]),
        Section("lamp", msg("lighthouse.tower"), "play", [lamp], [button("light"), button("storm")]),
    ]
    return Outline(sheet, msg("lighthouse.keeper"), [ships], [], sections)
