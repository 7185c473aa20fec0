import pytest

from resleeve.core.errors import NeedsGM, Refused
from tests.rules.eclipse.table import CASE, GHOST, Table


def frightened(total, modifier=0, ego=None, **fields):
    return Table({"frights": [{"total": total, "modifier": modifier}], **(ego or {})}, **fields)


def aftermath(table):
    ego, shell = table.me.ego, table.me.shell
    found = {
        "condition": next(
            (f"{c.kind} {c.duration} {c.unit} {c.recovery}" for c in table.me.conditions), None
        ),
        "injury": shell.injury,
        "fatigue": shell.fatigue,
        "mental": ego.owed_points,
        "physical": shell.owed_points,
        "delusion": sum(trait.base_points for trait in ego.traits),
        "iq": ego.iq - 10,
        "ht": shell.ht - 10,
    }
    return {key: value for key, value in found.items() if value}


FAINT, COMA = "unconscious 3 minutes ht", "coma 3 hours ht"
ROWS = [
    ((4, 5), [], {"condition": "stunned 1 seconds None"}),
    ((6, 7, 8, 9), [], {"condition": "stunned 1 seconds will"}),
    ((10,), [3], {"condition": "stunned 3 seconds will"}),
    ((11,), [3, 4], {"condition": "stunned 7 seconds will"}),
    ((12,), [], {"condition": "retching 15 seconds ht"}),
    ((13,), [], {"mental": 1}),
    ((14, 15), [3, 2], {"condition": "stunned 3 seconds will", "fatigue": 2}),
    ((16,), [3], {"condition": "stunned 3 seconds will", "mental": 1}),
    ((17,), [3], {"condition": FAINT}),
    ((18,), [3, 3, 3, 4], {"condition": FAINT}),
    ((18,), [3, 3, 4, 4], {"condition": FAINT, "injury": 1}),
    ((19,), [1, 2], {"condition": FAINT, "injury": 1}),
    ((20,), [1, 2, 3, 4, 5], {"condition": "unconscious 10 minutes None", "fatigue": 5}),
    ((21,), [3], {"condition": "panicking 3 minutes will"}),
    ((22,), [], {"delusion": -10}),
    ((23, 25), [], {"mental": 10}),
    ((24,), [], {"physical": 15}),
    ((26,), [3, 6, 6, 6], {"condition": FAINT, "injury": 1, "delusion": -10}),
    ((27,), [3, 1, 1, 1], {"condition": FAINT, "mental": 10}),
    ((28,), [], {"condition": "coma 30 minutes ht"}),
    ((29,), [3], {"condition": COMA}),
    ((30,), [3], {"condition": "catatonic 3 days ht"}),
    ((31,), [3, 2, 3, 3, 3], {"condition": "seizure 3 minutes None", "fatigue": 2}),
    ((31,), [3, 2, 4, 4, 4, 5], {"condition": "seizure 3 minutes None", "fatigue": 2, "injury": 5}),
    ((31,), [3, 2, 6, 6, 6, 5], {"condition": "seizure 3 minutes None", "fatigue": 2, "injury": 5, "ht": -1}),
    ((32,), [3, 4], {"injury": 7}),
    ((33,), [], {"condition": "panicking 0 seconds will"}),
    ((34,), [], {"delusion": -15}),
    ((35,), [], {"mental": 15}),
    ((36,), [], {"physical": 20}),
    ((37,), [], {"physical": 30}),
    ((38,), [3], {"condition": COMA, "delusion": -15}),
    ((39,), [3], {"condition": COMA, "mental": 15}),
    ((40, 77), [3], {"condition": COMA, "mental": 15, "iq": -1}),
]


@pytest.mark.parametrize("total, dice, expected", [(t, d, e) for totals, d, e in ROWS for t in totals])
def test_each_row_of_the_table(total, dice, expected):
    table = frightened(total)
    table("apply_fright", dice)
    assert aftermath(table) == expected
    assert (table["waiting_frights"], table["points"]) == ([], 0)


def test_a_result_waits_and_can_be_waived():
    table = Table()
    table("fright", 12, 9)
    table("fright", 12, 18)
    assert table["waiting_frights"] == [11, 21]
    table("waive_fright", number=1)
    assert (table["waiting_frights"], table["stress"]) == ([11], 2)
    with pytest.raises(Refused):
        table("waive_fright", number=1)


def test_only_a_modified_will_roll_has_the_checks_modifiers():
    for table_roll, target in ((3, 10), (5, 6)):
        table = Table({"stress": 2})
        table("fright", 9, table_roll, modifier=-3)
        table("apply_fright")
        assert table("recover", 11, condition="stunned")["target"] == target
        table("recover", 6, condition="stunned")
        assert table["conditions"] == []


def test_catatonia_comes_again_and_its_aftermath_lasts_as_long():
    table = frightened(30)
    table("apply_fright", [2])
    table("recover", 11, [5], condition="catatonic")
    table("recover", 10, condition="catatonic")
    assert aftermath(table) == {"condition": "dazed 7 days None"}
    assert table("roll", 9, attribute="iq")["target"] == 8
    table("downtime", days=6)
    assert table["conditions"] == ["dazed"]
    table("downtime", days=1)
    assert table["conditions"] == []


def test_waking_from_a_light_coma():
    table = frightened(28)
    table("apply_fright")
    table("recover", 10, condition="coma")
    assert aftermath(table) == {"condition": "dazed 6 hours None"}


def test_physical_results_stay_with_the_body_and_miss_an_infomorph():
    table = frightened(27, morphs=[CASE, GHOST])
    table("apply_fright", [3], 9)
    table("resleeve", morph="ghost")
    assert (table["conditions"], table["owed_points"]) == ([], 10)
    ghost = frightened(27, morphs=[GHOST])
    ghost("apply_fright")
    assert (ghost["conditions"], ghost["owed_points"]) == ([], 10)


@pytest.mark.parametrize("number, after, owed", [(12, 9, 0), (6, 6, 10)])
def test_a_related_self_control_number_gets_worse_for_no_points(number, after, owed):
    table = frightened(25, ego={"traits": [{"name": "Bad Temper", "points": -10, "self_control": number}]})
    table("apply_fright", trait="Bad Temper")
    assert table("self_control", 9, trait="bad temper")["target"] == after
    assert (table["owed_points"], table["points"]) == (owed, -10)


def test_owed_points_become_disadvantages_that_give_nothing_back():
    table = Table({"owed_points": 12, "unspent_points": 10})
    table("take_disadvantage", name="Paranoia", gm=False)
    table("take_disadvantage", name="Phobia", detail="Mirrors", self_control=9, gm=False)
    assert (table["owed_points"], table["points"], table["points_left"]) == (0, 0, 10)
    assert [trait.name for trait in table.me.ego.traits] == ["Paranoia", "Phobia (Mirrors)"]
    with pytest.raises(Refused, match="No points are owed"):
        table("take_disadvantage", name="Quirk")
    table("remove_trait", trait="Paranoia", gm=False)
    assert (table["points"], table["points_left"]) == (10, 0)


def test_a_debt_is_paid_only_in_disadvantages_of_its_own_kind():
    table = Table({"owed_points": 5}, {"owed_points": 15})
    with pytest.raises(Refused, match="no disadvantage"):
        table("take_disadvantage", name="Luck")
    with pytest.raises(NeedsGM):
        table("take_disadvantage", name="Stuttering", gm=False)
    table("take_disadvantage", name="Stuttering", holder="morph", gm=False)
    assert (table.me.morph.owed_points, table["owed_points"]) == (5, 5)
