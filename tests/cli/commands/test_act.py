import json
import subprocess
from pathlib import Path

import pytest

from benchmarks.common import COMMAND

ADA = Path("ada.yaml")


def test_only_what_changed_is_written(typed):
    before = ADA.read_text()
    answer = typed("act ada.yaml activate implant=pump")
    assert (answer.status, "Pump is switched on" in answer.out) == (0, True)
    after = before.replace("idle, charges: 3", "running, charges: 2").replace(
        "1}}\n", "1}, max_charges: 3}\n"
    )
    assert ADA.read_text() == after


@pytest.mark.parametrize("dice", [["dice=5,2,9"], ["dice=5 2 9"], ["dice=[5, 2, 9]"], ["dice=5", "2", "9"]])
def test_ways_to_give_dice(typed, dice):
    assert typed("act ada.yaml check attribute=endurance --json", *dice).json["result"]["successes"] == 2


@pytest.mark.parametrize(
    "implant",
    [
        ["implant={id: eye, name: Eye, strain: 1, slots: {head: 1}}"],
        ["implant.id=eye", "implant.name=Eye", "implant.strain=1", "implant.slots.head=1"],
        ["implant=@eye.json"],
    ],
)
def test_ways_to_give_a_nested_value(typed, implant):
    Path("eye.json").write_text('{"id": "eye", "name": "Eye", "strain": 1, "slots": {"head": 1}}')
    assert typed("act ada.yaml install surgeon=3 dice=9,5,5", *implant).status == 0
    assert ADA.read_text().splitlines()[-1].startswith("  - {name: Eye, id: eye, strain: 1, slots: {head: 1}")


@pytest.mark.parametrize("text", ["007", "true", "[a]: b # c", "@home", "a=b", "two\nlines"])
def test_text_is_taken_as_typed(typed, text):
    typed("act ada.yaml describe", f"notes={text}")
    typed("export ada.yaml -o copy.json")
    assert json.loads(Path("copy.json").read_text())["notes"] == text


def test_a_catalogue_entry_by_its_id(typed):
    assert typed("act kestrel.yaml buy_morph morph=townsfolk --json").json["sheet"]["credits"] == 11000


def test_an_entry_from_a_catalogue_file(typed):
    Path("own.yaml").write_text("morphs: [{name: Crab, kind: synthmorph, price: 500}]")
    answer = typed("act kestrel.yaml buy_morph morph=Crab --catalogue own.yaml --json")
    assert answer.json["sheet"]["credits"] == 19500


def test_another_character_is_a_file(typed):
    Path("doc.yaml").write_text("{ruleset: eclipse, name: Doc, ego: {skills: [{name: Surgery, points: 20}]}}")
    surgery = typed("sheet doc.yaml --json").json["skills"]["Surgery"]
    answer = typed("act kestrel.yaml install implant.id=eye surgeon=doc dice=1,2,3 --json")
    assert answer.json["result"]["target"] == surgery


def test_a_refusal_changes_nothing(typed):
    before = ADA.read_text()
    answer = typed("act ada.yaml activate implant=cell --json")
    assert (answer.status, answer.json) == (1, {"refused": "Fuel cell is passive and cannot be switched."})
    assert ADA.read_text() == before


def test_a_dry_run_changes_nothing(typed):
    before = ADA.read_text()
    assert typed("act ada.yaml activate implant=pump --dry-run").status == 0
    assert ADA.read_text() == before


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("activat", "did you mean “activate”"),
        ("activate pump", "must be written as key=value"),
        ("activate implnt=pump", "did you mean “implant”"),
        ("activate implant=a implant=b", "used twice"),
        ("check attribute=endurance difficulty=hard", "difficulty: must be a whole number"),
        ("install surgeon=3 implant={id:", "implant: is not valid YAML"),
        ("remove implant=pump surgeon=nobody", "no character file “nobody”"),
        ("fright", "of the other game"),
    ],
)
def test_unreadable_arguments(typed, words, told):
    answer = typed(f"act ada.yaml {words}")
    assert (answer.status, answer.out) == (2, "")
    assert told in answer.err


def test_commands_that_save_at_once_all_count(typed):
    command = [COMMAND, "act", "kestrel.yaml", "give_money", "amount=1"]
    running = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(6)]
    assert [process.wait() for process in running] == [0] * 6
    assert typed("sheet kestrel.yaml --json").json["credits"] == 20006


def test_a_character_that_an_action_changes_is_saved_too(typed):
    Path("bob.yaml").write_text("ruleset: phasesix\nname: Bob\nwounds: 4  # bitten\n")
    assert typed("act ada.yaml first_aid patient=bob.yaml dice=5").status == 0
    assert Path("bob.yaml").read_text().startswith("ruleset: phasesix\nname: Bob\nwounds: 3  # bitten\n")


def test_a_fork_becomes_a_new_file_and_replaces_none(typed):
    before = ADA.read_text()
    typed("act kestrel.yaml backup label=now")
    assert "Saved ada-2.yaml" in typed("act kestrel.yaml fork label=now name=Ada").out
    assert typed("sheet ada-2.yaml --json").json["attributes"]["iq"] == 13
    assert ADA.read_text() == before
