"""Nothing may be missing in either language."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import resleeve
from resleeve.core.messages import msg, verbatim
from resleeve.text import known, number, percent, say
from resleeve.text.render import PLACEHOLDER, areas, wording

SOURCE = Path(resleeve.__file__).parent


@pytest.mark.parametrize("area", sorted(areas()))
def test_each_message_has_both_languages_with_the_same_values(area):
    for key, texts in wording(area).items():
        english, german = texts
        assert english.strip() and german.strip(), f"{area}.{key}"
        assert {m[1] for m in PLACEHOLDER.finditer(english)} == {
            m[1] for m in PLACEHOLDER.finditer(german)
        }, key


@pytest.mark.parametrize("area", sorted(areas()))
def test_no_key_is_defined_in_two_files(area):
    keys = [key for file in areas()[area] for key in tomllib.loads(file.read_text(encoding="utf-8"))]
    assert sorted(keys) == sorted(wording(area))


def test_a_game_brings_its_own_areas_and_adds_to_the_shared_ones(tmp_path):
    (words := tmp_path / "darts" / "wording").mkdir(parents=True)
    (words.parent / "__init__.py").write_text(
        "from resleeve.core.plugins import Plugin\n"
        "PLUGIN = Plugin('darts', rules='', outline='', wording='darts.wording')\n"
    )
    (words / "common.toml").write_text('"game.darts" = ["Darts", "Dart"]')
    (words / "darts.toml").write_text("hit = [\n  'Hit {n}',  # any TOML will do\n  'Treffer {n}',\n]")
    program = (
        "from resleeve.core.messages import msg; from resleeve.text import say;"
        "print(say([msg('common.game.darts'), msg('darts.hit', n=1500), msg('common.yes')], 'de'))"
    )
    environment = {**os.environ, "RESLEEVE_GAMES": "darts"}
    said = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=environment, text=True)
    assert said.strip() == "Dart, Treffer 1.500, ja"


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
