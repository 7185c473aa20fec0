"""What Phase Six adds to the pages."""

from types import MappingProxyType

from resleeve.games.phasesix.pages.builder import PhaseSixBuilder
from resleeve.games.phasesix.pages.editors import PhaseSixEditor, PhaseSixImplantEditor
from resleeve.server.pages.plugin.game_pages import GamePages

_KINDS = ("lineages", "templates", "weapons", "armour", "items", "spells", "quirks", "foes")


class PhaseSixPages(GamePages):
    urls = "resleeve.games.phasesix.pages.foes"
    templates = "resleeve.games.phasesix.pages"
    demo_options = MappingProxyType({"epoch": "victorian", "magic": True})
    main_options = (*GamePages.main_options, "magic", "horror")
    builder = PhaseSixBuilder
    editors = MappingProxyType({"implants": PhaseSixImplantEditor, **dict.fromkeys(_KINDS, PhaseSixEditor)})
    result_sections = ("last_roll",)


PAGES = PhaseSixPages()
