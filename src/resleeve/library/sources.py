"""The public libraries that can be installed, from all games."""

from collections.abc import Mapping

from resleeve.formats.game_catalogues import Source as Source
from resleeve.formats.game_catalogues import game_catalogues

SOURCES: Mapping[str, Source] = {one.name: one for game in game_catalogues().values() for one in game.sources}
