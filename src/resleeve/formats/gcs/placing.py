"""Whether a trait belongs to the mind or to the body. GCS's tags are a start, but they are often wrong."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from resleeve.rules.eclipse.known import known_trait
from resleeve.rules.gurps.engine.bonuses import bonuses_of
from resleeve.rules.gurps.rows import Trait, active, walk

Side = Literal["ego", "morph"]


def _names(text: str) -> re.Pattern[str]:
    return re.compile(rf"(?:meta-trait: )?(?:{text})\b", re.IGNORECASE)


_MIND = _names(
    "digital mind|combat paralysis|amnesia|confused|flashbacks|killjoy|lunacy|squeamish|workaholic|"
    "odious (?:personal|racial) habits?|alcoholism|sign language|shtick|telekinesis|magic resistance|"
    "skill bonus|racial skill|program|complexity|language|cultural familiarity|modular abilities|"
    "taboo trait[s: (]+(?:mental|fixed (?:iq|ai)|self-aware)|hidebound|no sense of humor|slave mentality|"
    "(?:in|de)creased (?:per|perception|will|iq|intelligence)|mind (?:control|probe|reading|shield)|"
    "possession|telepathy|likes|dislikes"
)
_BODY = _names(
    "natural attacks|pitiable|telecommunication|onboard computer|machine|cybershell|bioroid|feature|"
    "frightens animals|(?:damage )?resistan(?:t|ce)|injury tolerance|immunity|doesn't (?:breathe|eat)|"
    "extra (?:arms?|legs|attack)|size modifier|born biter"
)
_WHOLE_MIND = _names("artificial intelligence|ai|mind emulation|automaton")
_MENTAL_MODIFIER = re.compile(r"iq only|psionic|psychological", re.IGNORECASE)
_MENTAL_TAGS = frozenset({"mental", "social", "language", "talent", "psionic"})
_BODILY = frozenset({"st", "dx", "ht", "hp", "fp", "basic_move", "basic_speed", "sm", "vision", "hearing"})


class Verdict(NamedTuple):
    side: Side
    sure: bool = True


def _own_verdict(trait: Trait) -> Verdict | None:
    title = trait.title
    if _MIND.match(title) or any(_MENTAL_MODIFIER.search(one.name) for one in active(trait.modifiers)):
        return Verdict("ego")
    if _BODY.match(title):
        return Verdict("morph")
    tags = {tag.lower() for tag in trait.tags}
    if not tags & {"mental", "physical", "social"} and (known := known_trait(title)):
        tags |= {tag.lower() for tag in known.tags}
    mental, physical = bool(tags & _MENTAL_TAGS), "physical" in tags
    if mental != physical:
        return Verdict("ego" if mental else "morph")
    if mental:
        return Verdict("ego" if title.startswith("Addiction") else "morph", sure=False)
    features = [bonus.feature for bonus in bonuses_of(trait)]
    if trait.weapons or any(one.type == "dr_bonus" or one.attribute in _BODILY for one in features):
        return Verdict("morph")
    return None


def _majority(traits: Iterable[Trait]) -> Side | None:
    sides = [found.side for one in walk(traits) if not one.children and (found := _own_verdict(one))]
    return None if not sides else "morph" if sides.count("morph") > sides.count("ego") else "ego"


def is_whole(trait: Trait) -> bool:
    """It goes to one side with all that it holds: alternatives, a form that is switched off, an AI's mind."""
    if not trait.children or trait.disabled:
        return True
    return trait.container == "alternative_abilities" or bool(_WHOLE_MIND.match(trait.name))


def verdicts(traits: Sequence[Trait], otherwise: Side = "ego") -> Iterator[tuple[Trait, Verdict]]:
    """For each trait that goes as a whole. One that gives no sign follows the others in its container."""
    for trait in traits:
        if not trait.children:
            yield trait, _own_verdict(trait) or Verdict(otherwise, sure=False)
        elif _WHOLE_MIND.match(trait.name):
            yield trait, Verdict("ego")
        elif is_whole(trait):
            yield trait, Verdict(_majority(trait.children) or otherwise, sure=False)
        else:
            usual: Side = "morph" if trait.container == "ancestry" else otherwise
            yield from verdicts(trait.children, _majority(trait.children) or usual)


def sifted(traits: Sequence[Trait], keep: Callable[[Trait], bool]) -> tuple[Trait, ...]:
    """The tree with only those whole traits, and the containers that lead to them."""
    kept = []
    for trait in traits:
        if is_whole(trait):
            kept += [trait] if keep(trait) else []
        elif children := sifted(trait.children or (), keep):
            kept.append(trait.but(children=children))
    return tuple(kept)
