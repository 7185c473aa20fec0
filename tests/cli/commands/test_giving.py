"""Things change hands between character files, and between characters in Python."""

from pathlib import Path

import pytest

import resleeve

FILES = {
    "phasesix": "ruleset: phasesix\nname: {}\nmoney: 10\nitems: [{{name: Rope, count: 3}}]\n",
    "eclipse": "ruleset: eclipse\nname: {}\ncredits: 10\nequipment: [{{name: Rope, quantity: 3}}]\n",
}


@pytest.fixture(params=FILES)
def owned(request, typed):
    for name in ("Ada", "Bob"):
        Path(f"{name.lower()}.yaml").write_text(FILES[request.param].format(name))

    def owned(character):
        data = (resleeve.load(character) if isinstance(character, str) else character).to_data()
        ropes = [one.get("count") or one.get("quantity", 1) for one in data.get("items") or data["equipment"]]
        return data.get("money") or data.get("credits"), ropes

    return owned


def test_giving_saves_both_files_and_a_refusal_neither(typed, owned):
    assert "Ada gives Bob: 2 × Rope." in typed("act ada.yaml give to=bob.yaml item=Rope quantity=2").out
    typed("act ada.yaml give to=bob.yaml money=2.5")
    for refused in ("to=ada.yaml money=1", "to=./ada money=1", "to=bob.yaml money=8"):
        assert "refused" in typed(f"act ada.yaml give {refused} --json").json
    assert (owned("ada.yaml"), owned("bob.yaml")) == ((7.5, [1]), (12.5, [5]))


def test_a_table_splits_money(typed, owned):
    typed("table start ada.yaml bob.yaml")
    assert "5 split among 2" in typed("table split Bob Ada --money 5").out
    assert (owned("ada.yaml")[0], owned("bob.yaml")[0]) == (12, 13)


def test_in_python_undo_takes_back_both_sides(owned):
    ada, bob = resleeve.load("ada.yaml"), resleeve.load("bob.yaml")
    ada.act("give", to=bob, item="rope")
    assert (owned(ada), owned(bob)) == ((10, [2]), (10, [4]))
    with pytest.raises(resleeve.Refused):
        ada.act("give", to=ada, money=1)
    ada.undo()
    assert owned(ada) == owned(bob) == (10, [3])
