"""Whatever a library holds can be listed and opened."""

import html
import json
import re

import pytest

from resleeve.formats.catalogue import KINDS_OF, build_entry
from resleeve.library.builder import build_library
from resleeve.library.catalogue_set import CatalogueSet
from resleeve.library.index import Library
from resleeve.library.installed import Installed
from resleeve.library.summaries import Filters
from resleeve.server.config import config
from resleeve.server.pages.catalogue.listing import CatalogueItem
from resleeve.text import say, sort_key


@pytest.fixture
def install():
    installed, names = Installed(config().data), []
    yield lambda library: (installed.put(library), names.append(library.name))
    for name in names:
        installed.remove(name)


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("role", ["gm", "player"])
def test_a_package_with_skills_of_its_own_is_found_everywhere(owner, install, role, language):
    sleight = {"name": "Mind Whisper", "attribute": "will", "difficulty": "hard", "points": 2}
    skills = [sleight, {"name": "Further sleights", "children": [sleight | {"name": "Mind Shout"}]}]
    install(
        Library.of(
            "minds", [("ego_packages", build_entry("ego_packages", {"name": "Psi adept", "skills": skills}))]
        )
    )
    campaign = owner.campaign("eclipse")
    reader = owner.invite(campaign, role)
    reader.headers["Accept-Language"] = language
    character = reader.character(campaign, {"ruleset": "eclipse", "name": "Ada", "creating": True})
    for path, query in (
        (f"/campaigns/{campaign}/catalogue", {}),
        (f"/characters/{character}/do", {"a": json.dumps({"do": "add_package"})}),
        (f"/characters/{character}/build/found", {"step": "skills", "kind": "ego_packages"}),
    ):
        found = reader.get(path, params={"q": "psi", **query})
        assert "Mind Whisper" in found.text, path
        [link] = set(re.findall(r'data-open="([^"]*psi-adept[^"]*)"', found.text))
        assert "Further sleights" in reader.get(html.unescape(link)).text


@pytest.mark.parametrize(("name", "ruleset"), [("gcs", "eclipse"), ("phasesix", "phasesix")])
def test_every_real_entry_reads_the_same_in_a_list_as_when_it_is_opened(shared_data, name, ruleset):
    catalogue_set = CatalogueSet(libraries=[build_library(name, str(shared_data / name))])
    found = catalogue_set.search(ruleset, "", KINDS_OF[ruleset], limit=None)
    assert len(found) > 1000
    for one in found:
        short, whole = (CatalogueItem(one.kind, entry, ruleset) for entry in (one.glance, one.entry))
        for language in ("en", "de"):
            lines = {say([line.entry.label, line.price, *line.facts], language) for line in (short, whole)}
            assert len(lines) == 1, one.id


def test_results_are_in_the_readers_alphabetical_order():
    names = ["Ampulle", "Ärmel", "Axt", "MP5", "MP40", "Öl", "Stoß", "Stosszahn", "Zange"]
    items = [{"name": f"Thing {-n}", "translations": {"de": {"name": name}}} for n, name in enumerate(names)]
    catalogue_set = CatalogueSet(
        libraries=[Library.of("mine", [("items", build_entry("items", item)) for item in items[::-1]])]
    )
    found = catalogue_set.search("phasesix", "", "items", filters=Filters(source="mine"), language="de")
    assert [say(one.label, "de") for one in found] == names == sorted(names, key=sort_key)
