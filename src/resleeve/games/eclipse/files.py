"""The `files` part of Eclipse Phase: character sheets of GCS. Each method imports only what it needs."""

from typing import Any

from resleeve.core.messages import msg
from resleeve.formats.documents import Document, dump
from resleeve.formats.game_files import FileFormat, Imported
from resleeve.outline.parts import Outline
from resleeve.rules.common.sheet import Sheet


class GcsFormat(FileFormat):
    name = "gcs"
    not_playable = msg("files.is_gcs")

    def recognises(self, document: Document) -> bool:
        has_profile = isinstance(document.data, dict) and "profile" in document.data
        return has_profile or document.source.lower().endswith(".gcs")

    def sheet(self, data: Any) -> Sheet:
        from resleeve.games.eclipse.gcs.sheets import read_sheet

        return read_sheet(data)

    def outline(self, data: Any, metric: bool) -> tuple[str, Outline]:
        from resleeve.games.eclipse.gcs.outline import outline
        from resleeve.games.eclipse.gcs.sheets import read_sheet

        sheet = read_sheet(data)
        return sheet.name, outline(sheet, metric)

    def convert(self, data: Any, **options: Any) -> Imported:
        from resleeve.games.eclipse.gcs.commands import converted

        return converted(data, **options)

    def update(self, current: Any, data: Any) -> Imported:
        from resleeve.games.eclipse.gcs.commands import updated

        return updated(current, data)

    def export(self, character: Any) -> str:
        from resleeve.games.eclipse.gcs.export import export_character

        return dump(export_character(character), "json")


FILES = GcsFormat()
