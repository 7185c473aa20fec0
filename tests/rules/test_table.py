import pytest

from resleeve.core.errors import Refused
from resleeve.rules.games import RULESETS, build_character, game
from resleeve.rules.play import build_action
from resleeve.rules.table import Table


def character(name, **data):
    return build_character({"ruleset": "phasesix", "name": name, **data})


def action(do, **arguments):
    return build_action("phasesix", {"do": do, **arguments})


TABLE = Table({"a": character("Ada"), "b": character("Bob", wounds=4)}, aliases={"bob.yaml": "b"})


@pytest.mark.parametrize("reference", ["b", "bob.yaml", "BOB"])
def test_an_action_finds_another_by_id_alias_or_name_and_leaves_the_old_table_alone(reference):
    changes = TABLE.apply("a", action("first_aid", patient=reference, dice=[5]))
    assert (changes.table["b"].wounds, TABLE["b"].wounds) == (3, 4)
    assert changes.changed == ("b",) and {event.about for event in changes.events} == {"a", "b"}


def test_a_reference_must_mean_exactly_one_character():
    twins = Table({**TABLE.characters, "c": character("Bob")})
    for table, name, cause in ((TABLE, "Eve", "Eve"), (twins, "Bob", "Several")):
        with pytest.raises(Refused, match=cause):
            table.apply("a", action("first_aid", patient=name))


def test_the_tables_options_replace_a_characters_own():
    horror = Table(TABLE.characters, game("phasesix").options(horror=True))
    assert horror.apply("a", action("change_stress", amount=1)).character.stress == 1
    with pytest.raises(Refused, match="horror"):
        TABLE.apply("a", action("change_stress", amount=1))


def test_a_player_has_no_legal_action_that_is_the_gms():
    gms, players = ({kind.do for kind in TABLE.legal_actions("a", gm=gm)} for gm in (True, False))
    assert {"give_points", "set"} <= gms - players and "check" in players


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_action_declares_its_menu(ruleset):
    assert [do for do, kind in game(ruleset).actions.items() if not hasattr(kind, "menu")] == []
