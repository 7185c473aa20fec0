"""The data that Resleeve ships with is whole, speaks both languages and does what it says."""

from collections import Counter
from typing import get_args

import pytest

from resleeve.core.model import Model, Named
from resleeve.core.validation import validate
from resleeve.formats.catalogue import KINDS
from resleeve.library.reading import read_path
from resleeve.library.starter import ready_characters, starter_entries
from resleeve.rules.eclipse.builtin_catalogue import known_skill
from resleeve.rules.eclipse.morph import Kind
from resleeve.rules.games import game, sheet
from resleeve.rules.gurps.rows import Skill
from resleeve.rules.implants.implant import TYPES, Epoch, Rarity
from resleeve.rules.phasesix.entries.keys import is_effect_key
from resleeve.rules.phasesix.entries.templates_and_foes import TEMPLATE_CATEGORIES
from resleeve.rules.play import build_action, run_action

READY = ready_characters()


def listed(kind):
    return starter_entries(kind).of(kind)


def within(thing):
    """Every model inside this one, itself included."""
    if isinstance(thing, Model):
        yield thing
        thing = tuple(getattr(thing, field) for field in type(thing).model_fields)
    for part in thing if isinstance(thing, tuple) else ():
        yield from within(part)


def play(character, **action):
    return run_action(character, build_action(character.ruleset, action))


def in_a_morph(skill=None, **morph):
    skills = [{"name": skill, "points": 1}] if skill and known_skill(skill) else []
    data = {"name": "Test", "ego": {"skills": skills}, "morphs": [{"id": "body", **morph}]}
    return sheet(validate(game("eclipse").character, data))


def changes_a_morph(key):
    def totals(seen):
        senses = (seen.mental(sense).total for sense in ("vision", "hearing"))
        return [*(figure.value.total for figure in seen.values.values()), *senses]

    return totals(in_a_morph(key)) != totals(in_a_morph(key, bonuses={key: 1}))


@pytest.mark.parametrize(
    ("kind", "least"),
    {
        "implants": 48,
        "morphs": 16,
        "traits": 80,
        "equipment": 15,
        "lineages": 3,
        "templates": 32,
        "weapons": 12,
        "armour": 8,
        "items": 10,
        "spells": 8,
        "quirks": 5,
        "foes": 25,
    }.items(),
)
def test_there_is_enough_of_each_kind_and_no_name_comes_twice(kind, least):
    assert len(listed(kind)) >= least
    for names in ([e.name for e in listed(kind)], [e.translations["de"]["name"] for e in listed(kind)]):
        assert [name for name, count in Counter(names).items() if count > 1] == []


def test_implants_cover_every_rarity_and_mechanism():
    implants = listed("implants")
    assert {implant.rarity for implant in implants} == set(get_args(Rarity))
    for field in ("adds_slots", "charges", "hosts", "attack", "situation", "wards"):
        assert sum(bool(getattr(implant, field)) for implant in implants) >= 2, field
    assert all(implant.attack for implant in implants if implant.type == "weapon")
    assert all((implant.energy < 0) == (implant.type == "generator") for implant in implants)


@pytest.mark.parametrize("epoch", get_args(Epoch))
def test_every_epoch_can_be_played(epoch):
    there = {kind: [e for e in listed(kind) if e.exists_in(epoch)] for kind in list(KINDS)[:6]}
    types = Counter(implant.type for implant in there["implants"])
    assert all(types[type] >= 3 for type in TYPES), types
    assert {template.category for template in there["templates"]} == set(TEMPLATE_CATEGORIES)
    assert {weapon.skill for weapon in there["weapons"]} == {"hand_to_hand_combat", "shooting", "throwing"}
    assert len(there["armour"]) >= 3


def test_morphs_cover_the_kinds_and_only_machines_need_repair():
    assert {morph.kind for morph in listed("morphs")} == set(get_args(Kind))
    for morph in listed("morphs"):
        machine = morph.kind == "synthmorph"
        assert (morph.fp is None) == machine == any(t.name == "Unhealing" for t in morph.traits), morph.id


@pytest.mark.parametrize("morph", listed("morphs"), ids=lambda morph: morph.id)
def test_a_morphs_bonuses_and_natural_attacks_work(morph):
    assert all(map(changes_a_morph, morph.bonuses))
    attacks = in_a_morph(**morph.to_data()).attacks.values()
    armed = {trait.name for trait in morph.traits if trait.weapons}
    assert armed <= {attack.owner.name for attack in attacks if attack.level and attack.damage}


def test_every_weapon_for_an_ego_can_be_fired_and_every_armour_protects():
    for thing in listed("equipment"):
        seen = in_a_morph(equipment=[thing.to_data()])
        attacks = [a for a in seen.attacks.values() if a.owner.name == thing.name and a.level and a.damage]
        assert bool(attacks) == ("Weapon" in thing.tags), thing.id
        protects = seen.dr().total > 0 or seen.dr("face").total > 0
        assert protects == ("Armour" in thing.tags), thing.id


def test_bonuses_and_defaults_name_skills_that_exist():
    rows = tuple(row for kind in ("traits", "equipment", "morphs") for row in listed(kind))
    names = {part.name.text for part in within(rows) if getattr(part, "type", "") in ("skill_bonus", "skill")}
    assert len(names) > 20
    assert [name for name in names if not known_skill(name)] == []


@pytest.mark.parametrize("implant", listed("implants"), ids=lambda implant: implant.id)
def test_an_implant_does_something_in_each_game_that_has_it(implant):
    phase_six = [key for key in implant.effects if is_effect_key(key)]
    gurps = [key for key in implant.effects if changes_a_morph(key)]
    assert {*phase_six, *gurps} == set(implant.effects)
    for_both = implant.energy < 0 or implant.adds_slots or implant.attack
    assert for_both or phase_six or implant.situation
    assert for_both or gurps or not implant.exists_in("science_fiction")
    buyer = game("phasesix").new("Test", game("phasesix").campaign_options()).replace(money=implant.price)
    bought = play(buyer, do="buy_implant", implant=implant.to_data()).character
    assert not validate(type(bought), bought.to_data()).body().overloaded


def test_owed_points_of_every_size_can_be_paid_in_mind_and_body():
    for side in ("Mental", "Physical"):
        costs = {trait.base_points for trait in listed("traits") if side in trait.tags}
        assert {-1, -5, -10, -15} <= costs
    assert sum(bool(trait.self_control) for trait in listed("traits")) >= 20


def test_every_spell_has_a_template_that_opens_it():
    origins = {origin for template in listed("templates") for origin in template.origins}
    assert {spell.category for spell in listed("spells")} == origins
    assert all(bool(spell.heals) == (spell.type == "healing") for spell in listed("spells"))


@pytest.mark.parametrize("kind", [*KINDS, *READY])
def test_every_text_is_there_in_german(kind):
    for part in within(READY[kind] if kind in READY else listed(kind)):
        # The rules translate a known skill's name, but not its specialisation.
        if isinstance(part, Named) and not (isinstance(part, Skill) and not part.parts[1]):
            written = {f for f in ("name", "rules", "description", "duration") if getattr(part, f, "")}
            assert written == {field for field, text in part.translations["de"].items() if text}, part.name


def test_no_entry_is_named_like_an_official_one(shared_data):
    official = read_path(shared_data / "phasesix").catalogue
    assert len(official) > 1000
    taken = {(kind, entry.name.casefold()) for kind, entry in official} - {("lineages", "human")}
    assert [e.name for kind in KINDS for e in listed(kind) if (kind, e.name.casefold()) in taken] == []


def test_each_game_has_two_ready_characters():
    assert Counter(character.ruleset for character in READY.values()) == {"phasesix": 2, "eclipse": 2}


@pytest.mark.parametrize("name", READY)
def test_a_ready_character_spends_a_new_campaigns_budget_and_no_more(name):
    character = READY[name]
    rules = game(character.ruleset)
    options = rules.campaign_options().replace(epoch=character.options.epoch)
    assert character.options == options
    unfinished = sheet(character.replace(creating=True))
    assert list(sheet(character).warnings) == list(unfinished.warnings) == []
    left = "points_left" if character.ruleset == "eclipse" else "reputation_left"
    assert unfinished.values[left].value.total == 0
    bought = sum(getattr(part, "price", 0) for part in within(character))
    assert bought + rules.funds(character) == options.starting_money


def test_the_victorian_pair_can_operate_and_run_out_of_power():
    assert sheet(READY["adelaide"])["medicine"] >= 6
    deficit = play(READY["barnaby"], do="activate", implant="piston-fist", dice=[1, 4, 4])
    assert deficit.character.pending_failures == 1
    assert play(READY["barnaby"], do="activate", implant="pocket-boiler").result["discharge"]


@pytest.mark.parametrize("name", ready_characters("eclipse"))
def test_an_ego_is_armed_and_can_afford_a_backup_a_morph_and_the_move(name):
    ego = READY[name]
    assert len(ego.morphs) == 2
    assert any(attack.weapon.is_ranged for attack in sheet(ego).attacks.values())
    morph = next(morph for morph in listed("morphs") if morph.id == "mannequin")
    ego = play(ego, do="backup", label="Before").character
    ego = play(ego, do="buy_morph", morph=morph.to_data()).character
    ego = play(ego, do="resleeve", morph="mannequin").character
    assert ego.sleeved == "mannequin"
    assert ego.credits >= ego.options.restore_fee


def test_one_ego_is_a_therapist():
    assert sheet(READY["imre"]).skill("Psychology (Clinical)").level.total >= 12


@pytest.mark.parametrize(
    "implant", [i for i in listed("implants") if i.attack], ids=lambda implant: implant.id
)
def test_a_weapon_implant_attacks_in_a_morph_too(implant):
    running = implant.copy_as(implant.id, implant.placements[0]).replace(state="running")
    attacks = in_a_morph(implants=[running.to_data()]).attacks
    [added] = (attack for key, attack in attacks.items() if key not in in_a_morph().attacks)
    assert added.level.total >= 6
    assert added.damage
