"""Only what loads again is stored, and it comes back as it was."""

import json

import pytest

from resleeve.core.errors import Refused
from resleeve.formats.characters import from_document, to_document
from resleeve.library.starter import ready_characters
from resleeve.server.lru_cache import LruCache
from resleeve.server.services.parsing import serialized
from resleeve.server.services.records import Record
from resleeve.server.store.models import new_id
from resleeve.server.store.serialization import pack, unpack
from resleeve.server.store.stored_character import StoredCharacter


def record_of(character):
    options = json.dumps(character.options.to_data())
    return Record(new_id(), character.name, None, False, False, False, 1, "", serialized(character), options)


@pytest.mark.parametrize("ruleset", ["phasesix", "eclipse"])
def test_a_change_past_a_limit_is_not_stored(ruleset):
    record = record_of(next(iter(ready_characters(ruleset).values())))
    me = record.character
    broken = me.replace(wounds=-1) if ruleset == "phasesix" else me.with_ego(stress=-1)
    with pytest.raises(Refused, match="at least 0"):
        record.revised(broken)


def test_unchanged_parts_are_still_checked_against_changed_ones():
    record = record_of(next(iter(ready_characters("eclipse").values())))
    with pytest.raises(Refused, match="sleeved"):
        record.revised(record.character.replace(sleeved="nobody"))


def test_an_ego_with_nothing_large_in_it_is_revised_too():
    record = record_of(from_document({"ruleset": "eclipse", "name": "Kit", "ego": {"iq": 12, "stress": 1}}))
    document = record.revised(record.character.with_ego(stress=0, derangement=2)).stored.document
    assert json.loads(document)["ego"] == {"iq": 12, "derangement": 2}


def test_an_imported_document_with_its_own_spelling_is_revised_soundly():
    morphs = [{"name": "One"}, {"name": "Two"}]
    document = json.dumps({"version": 1, "ruleset": "eclipse", "name": "Kit", "morphs": morphs, "ego": None})
    record = Record(new_id(), "Kit", None, False, False, False, 1, "", StoredCharacter(document), "{}")
    me = record.character
    swapped = me.replace(morphs=me.morphs[::-1]).with_ego(stress=1)
    assert to_document(from_document(record.revised(swapped).stored.data())) == to_document(swapped)


@pytest.mark.parametrize(
    "data", ["größer 🎲", "half \ud83c of one", 10**40, 0.1, json.loads("[" * 300 + "]" * 300)]
)
def test_any_json_is_stored_as_ascii_and_comes_back(data):
    assert unpack(pack([data])) == [data]


def test_what_went_unused_for_longest_makes_room():
    recent = LruCache(10)
    for key in "ab":
        recent.put(key, key.upper(), 4)
    recent.put("b", "again", 4)
    assert recent.get("a") == "A"
    recent.put("c", "C", 4)
    assert [recent.get(key) for key in "abc"] == ["A", None, "C"]
    recent.put("huge", "H", 11)
    assert recent.get("huge") is None
