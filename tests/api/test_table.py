import pytest

import resleeve

ADA = {"ruleset": "phasesix", "name": "Ada", "attributes": {"endurance": 3}}


@pytest.fixture
def table():
    return resleeve.Table(resleeve.Character(ADA), resleeve.Character({**ADA, "name": "Bob", "wounds": 4}))


def test_members_name_each_other_and_undo_takes_back_both(table):
    ada, bob = table
    before = table.copy()
    ada.act("first_aid", patient="bob", dice=[5])
    assert (bob.stats.wounds, before["Bob"].stats.wounds) == (3, 4)
    table.act(bob, "describe", notes="better")
    table.undo()
    table.undo()
    assert table == before
    with pytest.raises(resleeve.Refused, match="nothing to undo"):
        table.undo()


def test_a_name_must_mean_one_member(table):
    with pytest.raises(resleeve.Refused, match="Eve"):
        table.act("Eve", "rest")
    with pytest.raises(resleeve.Refused, match="Ada"):
        table.act(resleeve.Character(ADA), "rest")
    with pytest.raises(KeyError, match="Eve"):
        table["Eve"]
    table.add(table["Bob"].copy())
    for ambiguous in (lambda: table.act("Bob", "rest"), lambda: table.act("Ada", "first_aid", patient="Bob")):
        with pytest.raises(resleeve.Refused, match="Several"):
            ambiguous()


def test_a_refused_newcomer_seats_nobody(table):
    cy = resleeve.new("phasesix", "Cy")
    for second, error in (
        (resleeve.new("eclipse", "Kestrel"), resleeve.Refused),
        (table["Ada"], resleeve.Refused),
        (cy, resleeve.Refused),
        ("Dee", resleeve.InputError),
    ):
        with pytest.raises(error):
            table.add(cy, second)
        assert len(table) == 2 and cy not in table


def test_its_options_replace_the_members_own():
    ada = resleeve.Character(ADA)
    with pytest.raises(resleeve.InputError, match="horror"):
        resleeve.Table(ada, options={"horor": True})
    assert "stress_test" not in ada.legal_actions
    resleeve.Table(ada, options={"horror": True})
    assert "stress_test" in ada.legal_actions and ada.stats.stress == 0


def test_one_seed_repeats_everyones_dice():
    def faces(seed):
        table = resleeve.Table(resleeve.new("eclipse", "A"), resleeve.new("eclipse", "B"), seed=seed)
        return [one.act("roll_dice", expression="20d6").result for one in table]

    assert faces(1) == faces(1) != faces(2)
    assert faces(1)[0] != faces(1)[1]


def test_a_fork_joins_and_leaves_again_when_undone():
    kestrel = resleeve.new("eclipse", "Kestrel")
    table = resleeve.Table(kestrel)
    kestrel.act("backup", label="a")
    kestrel.act("fork", label="a", name="Twin")
    table.act("Twin", "shake", stress=1)
    with pytest.raises(resleeve.Refused, match="Twin has acted since"):
        kestrel.undo()
    table.undo()
    table.undo()
    assert list(table) == [kestrel]


def test_it_draws_each_member_in_a_notebook(table):
    assert "Ada" in table._repr_html_() and "Bob" in table._repr_html_()
