from tests.rules.phasesix.table import Seat

SURPLUS = [{"id": "cell", "energy": -10}, {"id": "lamp", "activation": "active"}]


def test_boosts_go_first_and_end_with_a_rest():
    ada = Seat(wounds=3, boosts=2)
    ada.do("change_health", wounds=3)
    assert (ada.me.wounds, ada.me.boosts) == (4, 0)
    ada.do("change_health", healing=4, boosts=1)
    ada.do("rest")
    assert (ada.me.wounds, ada.me.boosts) == (0, 0)


def test_dying_replaces_other_conditions_and_ends_in_death():
    ada = Seat(wounds=9, shocked=2, bleeding=1)
    ada.do("change_health", wounds=4)
    assert [ada.sheet[key] for key in ("wounds", "dying", "shocked", "bleeding")] == [10, 1, 0, 0]
    ada.do("next_turn", 5)
    ada.do("next_turn", 1)
    ada.do("take_hits", hits=3)
    assert (ada.me.dying, ada.me.dead) == (5, False)
    ada.do("next_turn", 1)
    assert ada.me.dead
    assert ada.refuses("heal", 5, healer=1) == ada.refuses("rest") == "dead"
    assert ada.refuses("set_condition", condition="dying", level=0, gm=False) == "needs_gm"


def test_stabilising_takes_as_many_successes_as_the_dying_value():
    ada = Seat(wounds=10, dying=2, options={"first_aid": "boosts"})
    ada.do("heal", 5, 1, healer=2)
    assert ada.me.dying == 2
    ada.do("heal", 5, 5, healer=2)
    assert ada.me.dying == 0


def test_regained_health_ends_dying():
    ada = Seat(wounds=10, dying=4)
    ada.do("heal", 5, healer=1)
    assert (ada.me.wounds, ada.me.dying) == (9, 0)


def test_discharges_are_simply_counted_past_the_last_health():
    ada = Seat(wounds=9, shocked=1, implants=SURPLUS)
    for _ in range(8):
        ada.do("activate", implant="lamp")
        ada.do("deactivate", implant="lamp")
    assert [ada.sheet[key] for key in ("wounds", "shocked", "dying")] == [17, 9, 1]
    assert ada.do("rest", 5, 5, 1)["successes"] == 2
    assert ada.do("check", 5, attribute="logic")["success"]


def test_saving_rolls_ignore_conditions():
    ada = Seat(attributes={"endurance": 2}, shocked=3, poisoned=2, bleeding=2, unconscious=2)
    saves = ada.do("next_turn", 5, 1, 1, 5, 5, 5)["saves"]
    assert list(saves) == ["unconscious", "bleeding", "poisoned", "shocked"]
    assert {save["minimum_roll"] for save in saves.values()} == {5}
    assert [ada.sheet[key] for key in ("unconscious", "wounds", "poisoned", "shocked")] == [2, 2, 1, 1]
    ada.do("next_turn", 11, 5, 1, 1, 1, 1)
    assert (ada.me.unconscious, ada.me.wounds) == (0, 2)


def test_which_rolls_each_condition_hinders():
    def minimums(**state):
        ada = Seat(**state)
        rolls = [ada.do("check", 1, attribute=key) for key in ("logic", "perception", "acrobatics")]
        return [roll["minimum_roll"] for roll in (*rolls, ada.do("attack", 1))]

    assert minimums(poisoned=2) == [7, 7, 7, 7]
    assert minimums(burning=2) == [5, 7, 5, 7]
    assert minimums(hunkered=True) == [5, 5, 6, 6]


def test_first_aid_stops_bleeding():
    ada = Seat(bleeding=2)
    ada.do("first_aid", 1)
    assert ada.me.bleeding == 2
    ada.do("first_aid", 5, patient=ada)
    assert ada.me.bleeding == 0


def test_the_unconscious_neither_attack_nor_operate():
    out = Seat(name="Out", unconscious=1)
    assert out.refuses("attack", 5) == "helpless"
    assert Seat().refuses("install", 5, implant={"id": "a"}, surgeon=out) == "helpless"


def test_downtime_treats_and_rests_each_day_until_all_is_well():
    ada = Seat(wounds=6, poisoned=0)
    result = ada.do("downtime", 5, 5, 1, 1, 1, 5, 5, 5, 5, days=14, healer=1)
    assert (result["healed"], ada.me.wounds) == (6, 0)


def test_a_long_downtime_has_a_short_log():
    ada = Seat(wounds=1, attributes={"endurance": -5})
    ada.do("downtime", days=366)
    assert len(ada.log) == 61 and ada.me.wounds == 1
