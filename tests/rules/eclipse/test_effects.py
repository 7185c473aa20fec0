"""Effects on an ego and on its morphs, drugs, and conditions that end by the clock (C5)."""

import pytest

from resleeve.core.errors import Refused
from resleeve.formats.characters import version_for
from resleeve.library.starter import starter_entries
from resleeve.outline import outline
from tests.rules.eclipse.table import CASE, SPLICER, Table

DRUGS = [entry for entry in starter_entries("equipment").of("equipment") if entry.dose]
KEPT = {"gm_keeps_time": True}


def left(table):
    return {effect["name"]: effect["left"] for effect in table["effects"]}


def offers(table):
    [row] = outline(table.me).pending
    return row.urgency, [one.action["do"] for one in row.buttons]


def suffering(condition, **fields):
    return Table(morph={"conditions": [condition]}, **fields)


def test_an_effect_reaches_skills_defences_and_fright_checks():
    table = Table({"skills": [{"name": "Guns (Pistol)", "points": 1}]})
    modifiers = {"DX": 1, "guns": 2, "dodge": 1, "fright_check": 2, "Gassenwissen": 3}
    table("add_effect", name="Stim", modifiers=modifiers, rounds=3)
    assert (table["skills"], table["dodge"]) == ({"Guns (Pistol)": 13}, 9)
    assert table("fright", 10)["target"] == 12
    assert table("roll", 10, skill="Streetwise")["target"] == 8


def test_a_bodys_effect_stays_with_it_and_runs_on_while_the_egos_goes_along():
    table = Table(morphs=[SPLICER, CASE], options={"resleeve_hours": 0.5})
    table("add_effect", name="Strong", modifiers={"st": 2}, minutes=90)
    table("add_effect", name="Sharp", modifiers={"iq": 1}, minutes=120)
    table("add_effect", name="Drunk", modifiers={"iq": -2}, minutes=45, of_body=True)
    table("resleeve", morph="case")
    assert (left(table), table.value("st"), table.value("iq")) == ({"Sharp": "1 hour, 30 minutes"}, 10, 11)
    table("resleeve", morph="splicer")
    assert (left(table), table.value("st")) == ({"Sharp": "1 hour", "Strong": "30 minutes"}, 12)


def test_a_backup_holds_no_effect_and_a_restore_ends_the_egos():
    table = Table()
    table("add_effect", name="Sharp", modifiers={"iq": 1})
    table("add_effect", name="Strong", modifiers={"st": 2})
    table("backup", label="monday")
    assert table.me.backups[0].ego.to_data() == {}
    table("restore", label="monday")
    assert list(left(table)) == ["Strong"]
    table("die")
    assert table.me.morphs[0].effects == ()


def test_effects_of_one_name_on_the_ego_and_a_stored_morph_can_be_told_apart():
    table = Table(morphs=[SPLICER, CASE])
    table("add_effect", name="Stim", of_body=True)
    table("resleeve", morph="case")
    id = table("add_effect", name="Stim", rounds=9)["id"]
    table("resleeve", morph="splicer")
    table("lift_effect", effect=id)
    assert left(table) == {"Stim": "until lifted"}


@pytest.mark.parametrize("drug", DRUGS, ids=lambda drug: drug.id)
def test_a_drug_is_used_up_and_a_second_dose_only_starts_its_time_anew(drug):
    table = Table(equipment=[drug.to_data() | {"quantity": 2}])
    sober = table["breakdowns"]
    table("use_item", item=drug.id)
    drugged = table["breakdowns"]
    table("pass_time", minutes=drug.dose.minutes - 1)
    table("use_item", item=drug.id)
    assert sober != drugged == table["breakdowns"]
    assert (table.me.equipment, table["effects"][0]["minutes"]) == ((), drug.dose.minutes)
    table("pass_time", minutes=drug.dose.minutes)
    assert table["breakdowns"] == sober


def test_an_item_with_uses_goes_on_to_the_next_and_the_last_stays_empty():
    table, seen = Table(equipment=[{"name": "Tea", "quantity": 2, "uses": 1, "max_uses": 2}]), []
    for _ in range(3):
        table("use_item", item="tea")
        seen.append((table.me.equipment[0].quantity, table.me.equipment[0].uses))
    assert seen == [(1, 2), (1, 1), (1, 0)]
    with pytest.raises(Refused, match="nothing to use up"):
        table("use_item", item="tea")


def test_a_condition_ends_by_the_clock():
    table = suffering({"kind": "dazed", "duration": 2, "unit": "hours"})
    table("relax", minutes=50)
    assert (left(table), version_for(table.me)) == ({"Shaken (−2 to rolls)": "1 hour, 10 minutes"}, 2)
    table("relax", minutes=70)
    assert (table["conditions"], version_for(table.me)) == ([], 1)


def test_a_condition_with_a_recovery_roll_comes_up_for_it():
    table = suffering(
        {"kind": "unconscious", "duration": 3, "unit": "minutes", "recovery": "ht"}, options=KEPT
    )
    with pytest.raises(Refused, match="3 minutes still to go"):
        table("recover", 10, condition="unconscious", gm=False)
    assert offers(table) == ("lasting", ["end_condition"])
    table("pass_time", minutes=3)
    assert offers(table) == ("now", ["recover", "end_condition"])
    assert "the recovery roll is due" in str(table.outcome.events[-1])
    table("recover", 11, condition="unconscious", gm=False)
    assert left(table) == {"Unconscious": "1 minute"}
    table("pass_time", minutes=1)
    table("recover", 10, condition="unconscious", gm=False)
    assert table["conditions"] == []


def test_in_a_file_recovering_waits_out_the_time():
    table = suffering({"kind": "seizure", "duration": 4, "unit": "minutes"})
    table("add_effect", name="Stim", minutes=10)
    table("recover", condition="seizure")
    assert left(table) == {"Stim": "6 minutes"}


def test_the_mortally_wounded_roll_every_half_hour():
    table = suffering({"kind": "mortally_wounded", "duration": 30, "unit": "minutes", "recovery": "ht"})
    table("pass_time", minutes=30)
    table("recover", 10, condition="mortally_wounded")
    assert table["effects"][0]["minutes"] == 30


def test_a_short_effect_helps_only_the_first_day_of_downtime():
    table = Table(morph={"injury": 5})
    table("add_effect", name="Tonic", modifiers={"ht": 3}, minutes=10)
    assert table("downtime", 12, 12, 12, days=3)["healed"] == 1
