"""Splits a tree of traits between the ego and the morph."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from resleeve.rules.eclipse.trait_classifier import WHOLE_MIND, Classification, classify_trait
from resleeve.rules.eclipse.trait_classifier import Side as Side
from resleeve.rules.gurps.rows import Trait, walk


def _majority(traits: Iterable[Trait]) -> Side | None:
    sides = [found.side for one in walk(traits) if not one.children and (found := classify_trait(one))]
    return None if not sides else "morph" if sides.count("morph") > sides.count("ego") else "ego"


def is_whole(trait: Trait) -> bool:
    """It goes to one side with all that it holds: alternatives, a form that is switched off, an AI's mind."""
    if not trait.children or trait.disabled:
        return True
    return trait.container == "alternative_abilities" or bool(WHOLE_MIND.match(trait.name))


def verdicts(traits: Sequence[Trait], otherwise: Side = "ego") -> Iterator[tuple[Trait, Classification]]:
    """For each trait that goes as a whole. One that gives no sign follows the others in its container."""
    for trait in traits:
        if not trait.children:
            yield trait, classify_trait(trait) or Classification(otherwise, sure=False)
        elif WHOLE_MIND.match(trait.name):
            yield trait, Classification("ego")
        elif is_whole(trait):
            yield trait, Classification(_majority(trait.children) or otherwise, sure=False)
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
            kept.append(trait.replace(children=children))
    return tuple(kept)
