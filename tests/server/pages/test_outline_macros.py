from html.parser import HTMLParser

import pytest

from resleeve.core.messages import verbatim
from resleeve.outline.parts import Section, SheetRow, button
from resleeve.server.pages.templating import render_macro
from resleeve.server.pages.viewer import Viewer
from resleeve.server.services.access import Sight

TYPED = """<img src=x> "Ö" & 'co' """


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.texts.append(data)


def written(tiles, controls=True):
    text = verbatim(TYPED)
    buttons = [button("activate", text, 0.5, implant=TYPED), button("sell_implant", implant=TYPED)]
    section = Section("any", text, "play", [SheetRow(text, TYPED, note=text, buttons=buttons)], tiles=tiles)
    viewer = Viewer("id", "phasesix", Sight.SHEET, controls, gm=False)
    return Parsed(render_macro("macros/outline.html", "rows", "en", viewer, section))


@pytest.mark.parametrize("tiles", [False, True])
def test_what_people_typed_stays_text(tiles):
    page = written(tiles)
    assert "img" not in page.tags
    assert sum(text.startswith(TYPED) for text in page.texts) == 4
    assert {name for name, _ in page.attributes} <= {
        "class",
        "type",
        "data-open",
        "aria-label",
        "aria-hidden",
        "href",
    }


@pytest.mark.parametrize("tiles", [False, True])
def test_an_onlooker_gets_no_buttons(tiles):
    assert "button" in written(tiles).tags
    assert "button" not in written(tiles, controls=False).tags
