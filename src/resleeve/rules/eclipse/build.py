"""An ego in its morph, put the way that the GURPS engine takes it."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from resleeve.core.messages import Message, msg, verbatim
from resleeve.core.values import Term, Value
from resleeve.rules.common.ids import slug
from resleeve.rules.eclipse.attributes import ATTRIBUTES, attribute_label, bare_hands, built_in
from resleeve.rules.eclipse.builtin_catalogue import (
    CHARISMATIC,
    completed_skill,
    completed_trait,
    known_skill,
)
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.ego import EGO_COSTS, PHYSICAL, SENSES
from resleeve.rules.eclipse.morph import Morph
from resleeve.rules.gurps.engine import Build
from resleeve.rules.gurps.play.wounds import SKULL_DR
from resleeve.rules.gurps.rows import Trait, active, walk
from resleeve.rules.implants.body import Body

FIGURES = (*EGO_COSTS, *PHYSICAL, *SENSES, "hp", "fp", "move", "basic_speed", "fright_check")
FIGURES += ("dr", "dodge", "parry", "block")
"""What a morph's bonus or an implant's effect can name, besides a skill."""
_ENGINE_KEYS = {"move": "basic_move"}


@lru_cache(maxsize=1024)
def effect_label(key: str) -> Message | None:
    """Nothing for a key of Phase Six, whose skills are in lower case where those of GURPS are not."""
    if key.lower() in FIGURES:
        return attribute_label(key.lower())
    if key.islower():
        return None
    return skill.label if (skill := known_skill(key)) else verbatim(key)


def _given(shell: Morph | None) -> Mapping[str, Value | None]:
    if shell is None:
        return dict.fromkeys((*PHYSICAL, "hp", "fp", "basic_move"))
    label = shell.label
    given: dict[str, Value | None] = {id: Value.of(getattr(shell, id), label) for id in PHYSICAL}
    given["basic_move"] = Value.of(shell.move, label)
    if shell.hp is not None:
        given["hp"] = Value.of(shell.hp, label)
    if shell.fp != "ht":
        given["fp"] = Value.of(shell.fp, label) if isinstance(shell.fp, int) else None
    return given


def _bonuses(morph: Morph | None, body: Body, traits: tuple[Trait, ...]) -> Iterator[tuple[str, Term]]:
    if morph:
        yield from ((key, Term(amount, morph.label)) for key, amount in morph.bonuses.items())
        if morph.physical and morph.dr:
            yield "dr", Term(morph.dr, morph.label)
    yield from ((key, term) for key, terms in body.effects.items() if effect_label(key) for term in terms)
    if tier := body.tier.total:
        yield "fp", Term(-tier, msg("implants.tier"))
    for trait in active(traits):
        # A trait from GCS brings these bonuses as its own features.
        if trait.name == "Charisma" and not trait.features:
            level = 1 if trait.level is None else trait.level
            yield from ((skill, Term(level, trait.label)) for skill in CHARISMATIC)


@lru_cache(maxsize=1024)
def _engine_key(key: str) -> str:
    if key.lower() in FIGURES:
        return _ENGINE_KEYS.get(key.lower(), key.lower())
    known = known_skill(key)
    return slug(known.name if known else key)


def build_of(character: EclipseCharacter, body: Body) -> Build:
    """The ego's traits come first, and the morph's after them."""
    ego, morph, shell = character.ego, character.morph, character.shell
    traits = tuple(map(completed_trait, ego.traits + (morph.traits if morph else ())))
    bonuses: dict[str, list[Term]] = {}
    for key, term in _bonuses(morph, body, traits):
        bonuses.setdefault(_engine_key(key), []).append(term)
    if shell and all(trait.name != "Natural Attacks" for trait in traits):
        traits += bare_hands()
    traits += tuple(built_in(i.name, i.translations, i.attack) for i in body.running if i.attack)
    return Build(
        ATTRIBUTES,
        bought={id: getattr(ego, id) - 10 for id in EGO_COSTS},
        traits=traits,
        skills=tuple(map(completed_skill, ego.skills)),
        equipment=character.equipment + shell.equipment if shell else (),
        given=_given(shell),
        bonuses=bonuses,
        overrides={_ENGINE_KEYS.get(key, key): value for key, value in character.overrides.items()},
        tech_level=character.tech_level,
        size=shell.size if shell else 0,
        locations={"skull": SKULL_DR},
    )


def idle_bonuses(morph: Morph, build: Build) -> Iterator[Message]:
    """Warns of each bonus that names nothing, as a slip of the keys does."""
    for key in morph.bonuses:
        if key.lower() not in FIGURES and not known_skill(key):
            own = (name for skill in walk(build.skills) for name in (skill.title, skill.parts[0]))
            if slug(key) not in map(slug, own):
                yield msg("eclipse.warning.idle_bonus", morph=morph.label, key=key)
