"""Nothing may be missing in either language."""

import re
import tomllib
from pathlib import Path

import pytest

import resleeve
from resleeve.core.messages import msg, verbatim
from resleeve.text import known, number, percent, say
from resleeve.text.render import FOLDER, PLACEHOLDER, areas, wording

SOURCE = Path(resleeve.__file__).parent


@pytest.mark.parametrize("area", sorted(areas()))
def test_each_message_has_both_languages_with_the_same_values(area):
    assert wording(area) == tomllib.loads((FOLDER / f"{area}.toml").read_text(encoding="utf-8"))
    for key, texts in wording(area).items():
        english, german = texts
        assert english.strip() and german.strip(), f"{area}.{key}"
        assert {m[1] for m in PLACEHOLDER.finditer(english)} == {
            m[1] for m in PLACEHOLDER.finditer(german)
        }, key


def test_each_code_in_the_source_has_wording():
    call = re.compile(r"""\b(?:msg|t)\(\s*["']([\w.]+\w)["']\s*(?:[,)]|if\b)""")
    files = [*SOURCE.rglob("*.py"), *SOURCE.rglob("*.html")]
    codes = {code for path in files for code in call.findall(path.read_text(encoding="utf-8"))}
    assert len(codes) > 100
    assert sorted(code for code in codes if not known(code)) == []


def test_a_missing_message_fails_the_tests_but_not_a_stored_log(monkeypatch):
    with pytest.raises(LookupError):
        say(msg("nowhere.nothing"))
    monkeypatch.delenv("RESLEEVE_STRICT_WORDING")
    assert say(msg("nowhere.nothing")) == "nowhere.nothing"


def test_users_text_is_never_read_as_a_placeholder():
    assert say(msg("common.renamed", old=verbatim("{new}"), new="{old}")) == "{new} is now called {old}."


def test_numbers_and_chances_follow_the_language():
    assert [number(-2400.5, "en"), number(2400.5, "de"), number(2, signed=True)] == [
        "−2,400.5",
        "2.400,5",
        "+2",
    ]
    shown = [percent(chance, "de").replace("\u202f", " ") for chance in (0, 1e-6, 0.046, 0.741, 0.99999, 1)]
    assert shown == ["0 %", "<0,1 %", "4,6 %", "74 %", ">99,9 %", "100 %"]
