"""Decides whether a trait belongs to the ego or to the morph. GCS's tags help, but are often wrong."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from resleeve.rules.eclipse.builtin_catalogue import known_trait
from resleeve.rules.gurps.engine.bonuses import bonuses_of
from resleeve.rules.gurps.rows import Trait, active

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
WHOLE_MIND = _names("artificial intelligence|ai|mind emulation|automaton")
_MORPH_ATTRIBUTE_TRAIT = re.compile(
    r"(?:(?:in|de)creased |extra |[+-]\d+ )?"
    r"(?:st|dx|ht|hp|fp|strength|dexterity|health|(?:basic )?move|(?:hit|fatigue) points)(?: ?[+-]?\d+)?",
    re.IGNORECASE,
)
_MENTAL_MODIFIER = re.compile(r"iq only|psionic|psychological", re.IGNORECASE)
_MENTAL_TAGS = frozenset({"mental", "social", "language", "talent", "psionic"})
_MORPH_ATTRIBUTES = frozenset({"st", "dx", "ht", "hp", "fp", "basic_move"})
_BODILY_ATTRIBUTES = _MORPH_ATTRIBUTES | {"basic_speed", "sm", "vision", "hearing"}


class Classification(NamedTuple):
    """Where a trait belongs, and whether that is certain."""

    side: Side
    sure: bool = True


def classify_trait(trait: Trait) -> Classification | None:
    """Where a trait belongs by its own name, tags and features, or `None` if they give no sign."""
    title = trait.title
    if _MIND.match(title) or any(_MENTAL_MODIFIER.search(one.name) for one in active(trait.modifiers)):
        return Classification("ego")
    if _BODY.match(title):
        return Classification("morph")
    tags = {tag.lower() for tag in trait.tags}
    if not tags & {"mental", "physical", "social"} and (known := known_trait(title)):
        tags |= {tag.lower() for tag in known.tags}
    mental, physical = bool(tags & _MENTAL_TAGS), "physical" in tags
    if mental != physical:
        return Classification("ego" if mental else "morph")
    if mental:
        return Classification("ego" if title.startswith("Addiction") else "morph", sure=False)
    features = [bonus.feature for bonus in bonuses_of(trait)]
    if trait.weapons or any(
        one.type == "dr_bonus" or one.attribute in _BODILY_ATTRIBUTES for one in features
    ):
        return Classification("morph")
    return None


def bodily_parts(trait: Trait) -> Iterator[Trait]:
    """The trait, or those in it, that surely belong to a morph or that change one's figures (E1, E4)."""
    for part in active([trait]):
        features = (bonus.feature for bonus in bonuses_of(part))
        changes_body = any(
            one.type == "attribute_bonus" and one.attribute in _MORPH_ATTRIBUTES for one in features
        )
        if (
            changes_body
            or _MORPH_ATTRIBUTE_TRAIT.fullmatch(part.title)
            or (not part.children and classify_trait(part) == Classification("morph"))
        ):
            yield part
