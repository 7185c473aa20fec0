"""What Eclipse Phase adds to the pages."""

from resleeve.server.pages.game_pages import GamePages


class EclipsePages(GamePages):
    urls = "resleeve.games.eclipse.pages.gcs.urls"


PAGES = EclipsePages()
