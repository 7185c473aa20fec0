"""What Phase Six adds to the pages."""

from resleeve.server.pages.game_pages import GamePages

PAGES = GamePages()
