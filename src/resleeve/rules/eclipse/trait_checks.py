"""Finds the traits that need the GM's approval on an ego: duplicates, and those of a body."""

from collections.abc import Iterable, Iterator, Sequence

from resleeve.core.messages import Message, msg
from resleeve.rules.eclipse.builtin_catalogue import NEED_A_DETAIL, completed_trait, known_trait
from resleeve.rules.eclipse.trait_classifier import bodily_parts
from resleeve.rules.gurps.rows import Trait, active
from resleeve.rules.gurps.rows.default import split_name


def identity(trait: Trait) -> tuple[str, str]:
    """A key that is equal for two copies of a trait. Details count only if the trait can have variants."""
    title = completed_trait(trait).title
    base = known_trait(split_name(title)[0])
    if base and base.name not in NEED_A_DETAIL:
        return base.name.casefold(), ""
    return title.casefold(), " ".join(
        [trait.text("rules").values["text"], *(m.title for m in active(trait.modifiers))]
    )


def _leaves(traits: Iterable[Trait]) -> list[Trait]:
    return [trait for trait in active(traits) if not trait.children]


def repeats(new: Sequence[Trait], owned: Sequence[Trait] = ()) -> Iterator[Message]:
    """A message for each new trait that is already owned, or that is among the new ones twice."""
    known = set(map(identity, _leaves(owned)))
    for trait in _leaves(new):
        if identity(trait) in known:
            yield msg("prices.has_it", name=completed_trait(trait).label)
        known.add(identity(trait))


def objections(new: Sequence[Trait], owned: Sequence[Trait] = ()) -> Iterator[Message]:
    """The reasons to ask the GM about new traits for an ego that has `owned`."""
    yield from repeats(new, owned)
    for trait in new:
        yield from (msg("prices.physical", name=part.label) for part in bodily_parts(completed_trait(trait)))
