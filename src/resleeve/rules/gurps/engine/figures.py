"""The engine's face. Each figure is worked out when it is first asked for, and only once."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Literal

from resleeve.core.errors import InputError
from resleeve.core.lazy import cached_property
from resleeve.core.messages import Message, msg
from resleeve.core.model import Number, half
from resleeve.core.values import Term, Value
from resleeve.rules.gurps.engine import costs, damage, load, prereqs
from resleeve.rules.gurps.engine.attacks import Attack
from resleeve.rules.gurps.engine.attributes import Attributes
from resleeve.rules.gurps.engine.bonuses import Bonus, Bonuses, Owner, bonuses_of
from resleeve.rules.gurps.engine.build import Build
from resleeve.rules.gurps.engine.numbers import becomes, tidy
from resleeve.rules.gurps.engine.skills import Learned, Skills
from resleeve.rules.gurps.rows import Equipment, Skill, Trait, TraitModifier, active
from resleeve.rules.gurps.rows.criteria import accepts, accepts_list, filled

ENCUMBRANCE = (1, 2, 3, 6, 10)
"""The most that is carried at each level, in multiples of Basic Lift."""
COMPARISONS = 300_000
"""How often one sheet may compare rows with one another."""

_NOTHING = Value(0, ())
_BASE, _ENCUMBRANCE, _ROUNDING = msg("common.base"), msg("gurps.encumbrance"), msg("gurps.rounding")
_NATURAL_DR = msg("gurps.natural_dr")


class Figures:
    def __init__(self, build: Build) -> None:
        self.build = build
        self._effort = 0
        self._open: set[int | str] = set()
        self.attributes = Attributes(self)
        self.skill_table = Skills(self)
        self.traits = list(active(build.traits))
        self.owners: list[Owner] = [*self.traits, *self.skill_table.rows, *active(build.equipment)]
        self.bonuses = Bonuses(self.owners)
        self.fitting: dict[object, list[Owner]] = {}
        """The rows that meet each prerequisite. Many spells have the same ones."""

    def spend(self, comparisons: int) -> None:
        self._effort += comparisons
        if self._effort > COMPARISONS:
            raise InputError(msg("gurps.too_intricate"))

    # Features

    def amount(self, bonus: Bonus) -> Number:
        feature, owner, modifier = bonus
        if not feature.per_level:
            return feature.amount
        if isinstance(modifier, TraitModifier):
            level = self.level_of(owner) if modifier.level_from_trait else modifier.level
            return feature.amount * (max(level, 1) if level > 0 else 0)
        return tidy(feature.amount * self.level_of(owner))

    def terms(self, bonuses: Iterable[Bonus]) -> list[Term]:
        return [Term(amount, bonus.reason) for bonus in bonuses if (amount := self.amount(bonus))]

    def bonus(self, key: str, limitation: str = "") -> Value:
        """What features and the outside add to an attribute, `dodge`, `parry`, `block` or `sm`."""
        found = self.bonuses.of("attribute_bonus", key)
        outside = () if limitation else self.build.bonuses.get(key, ())
        if not found:
            return Value.sum(outside) if outside else _NOTHING
        fitting = (one for one in found if key != "st" or one.feature.limitation == limitation)
        return Value.sum((*self.terms(fitting), *outside))

    # Attributes and points

    def attribute(self, key: str) -> Value | None:
        return self.attributes.value(key)

    @property
    def size(self) -> int:
        return self.build.size + int(self.bonus("sm"))

    @cached_property
    def attribute_points(self) -> dict[str, int]:
        return {key: self.attributes.points(key) for key in self.attributes.definitions}

    @cached_property
    def _costs(self) -> dict[int, Value]:
        found = costs.costs(self.build.traits, self.build.multiplicative_modifiers)
        return {id(trait): value for trait, value in found}

    def cost(self, trait: Trait) -> Value:
        """Of one of this character's traits; nothing if it is switched off."""
        return self._costs.get(id(trait), _NOTHING)

    @property
    def trait_points(self) -> Number:
        return sum(self.cost(trait).total for trait in self.build.traits)

    @property
    def skill_points(self) -> Number:
        return sum(skill.points for skill in self.skill_table.rows)

    # Traits and skills

    @cached_property
    def _by_name(self) -> dict[str, list[Owner]]:
        found: dict[str, list[Owner]] = {}
        for row in self.owners:
            found.setdefault((row.parts[0] if isinstance(row, Skill) else row.title).lower(), []).append(row)
        return found

    def named(self, name: str) -> Sequence[Owner]:
        return self._by_name.get(name.lower(), ())

    @cached_property
    def _traits_by_name(self) -> dict[str, list[Trait]]:
        found: dict[str, list[Trait]] = {}
        for trait in self.traits:
            found.setdefault(trait.title.lower(), []).append(trait)
        return found

    def traits_named(self, name: str) -> Sequence[Trait]:
        return self._traits_by_name.get(name.lower(), ())

    def has_trait(self, name: str) -> bool:
        return bool(self.traits_named(name))

    def trait_level(self, name: str) -> Number:
        """Over all traits of that name; one without levels counts as 1."""
        found = self.traits_named(name)
        return sum(1 if one.level is None else self.level_of(one) for one in found) if found else 0

    def level_of(self, row: Owner) -> Number:
        """The level by which a row's features are multiplied."""
        if isinstance(row, Skill):
            return int(self.level(row) or 0)
        level = row.level
        found = self.bonuses.of("trait_bonus", row.title) if "trait_bonus" in self.bonuses.types else ()
        if level is not None and found and isinstance(row, Trait) and id(row) not in self._open:
            self.spend(len(found) * (1 + len(self._open) ** 3))
            self._open.add(id(row))
            level += sum(
                self.amount(one)
                for one in found
                if accepts(one.feature.name, row.title, one.choices)
                and accepts_list(one.feature.tags, row.tags, one.choices)
            )
            self._open.discard(id(row))
        return max(level or 0, 0)

    @cached_property
    def skills(self) -> list[Learned]:
        return [self.skill_table.learned(skill) for skill in self.skill_table.rows]

    def level(self, skill: Skill) -> Value | None:
        """Of a skill on the sheet, or of one that is not, from its defaults."""
        return self.skill_table.learned(skill).level

    # Strength, load and movement

    def strength(self, use: Literal["striking", "lifting", "throwing"]) -> int | None:
        key = f"{use}_st" if f"{use}_st" in self.attributes.definitions else "st"
        st = self.attributes.current(key)
        return None if st is None else math.floor(max(st, 0)) + int(self.bonus("st", f"{use}_only").total)

    def _dice(self, swing: bool) -> damage.DamageDice | None:
        st = self.strength("striking")
        return None if st is None else damage.strength_dice(st, swing, self.build.damage_progression)

    @property
    def thrust(self) -> damage.DamageDice | None:
        return self._dice(swing=False)

    @property
    def swing(self) -> damage.DamageDice | None:
        return self._dice(swing=True)

    @cached_property
    def _effects(self) -> list[str]:
        return [effect for state in self.attributes.states() for effect in state.effects]

    @cached_property
    def basic_lift(self) -> Number:
        st = self.strength("lifting") or 0
        return damage.basic_lift(
            half(st) if "halve_st" in self._effects else st, self.build.damage_progression
        )

    def _carried(self, for_skills: bool) -> Number:
        return tidy(sum(load.total_weight(item, for_skills) for item in self.build.equipment if item.carried))

    @cached_property
    def carried_weight(self) -> Number:
        return self._carried(for_skills=False)

    def _encumbrance(self, weight: Number) -> int:
        if not weight or self.attribute("st") is None:
            return 0
        if weight <= (lift := self.basic_lift):
            return 0
        return sum(weight > lift * multiple for multiple in ENCUMBRANCE[:-1])

    @cached_property
    def encumbrance(self) -> int:
        """From 0 for none to 4 for extra-heavy."""
        return self._encumbrance(self.carried_weight)

    @cached_property
    def encumbrance_for_skills(self) -> int:
        return self._encumbrance(self._carried(for_skills=True))

    def _halved(self, value: Value, effect: str) -> Value:
        if not (times := min(self._effects.count(effect), 2)):
            return value
        return becomes(value, math.ceil(Fraction(value.total, 2 * times)), msg("gurps.halved"))

    def move(self, level: int | None = None) -> Value | None:
        """At that level of encumbrance, by default the present one."""
        key = "move" if "move" in self.attributes.definitions else "basic_move"
        if (basic := self.attributes.current(key)) is None:
            return None
        move = self._halved(Value.of(max(basic, 0), self.attributes.label(key)), "halve_move")
        slowed = move.total * (5 - (self.encumbrance if level is None else level)) // 5
        return becomes(move, max(slowed, int(move.total > 0)), _ENCUMBRANCE)

    def dodge(self, level: int | None = None) -> Value | None:
        penalty = self.encumbrance if level is None else level
        return self._unburdened_dodge and self._unburdened_dodge.plus(-penalty, _ENCUMBRANCE).at_least(1)

    @cached_property
    def _unburdened_dodge(self) -> Value | None:
        if "dodge" in self.attributes.definitions:
            dodge = self.attribute("dodge")
        elif (speed := self.attributes.current("basic_speed")) is None:
            dodge = None
        else:
            dodge = Value.of(math.floor(max(speed, 0)), self.attributes.label("basic_speed"))
            dodge = dodge.plus(3, _BASE).plus_all(self.bonus("dodge").terms)
            if "halve_dodge" in self._effects:
                dodge = dodge.plus(max(speed, 0) % 1, _ROUNDING)
        if dodge is None:
            return None
        dodge = self._halved(dodge, "halve_dodge")
        return becomes(dodge, math.floor(dodge.total), _ROUNDING)

    # Combat and reactions

    def defence(self, skill: Value, kind: str) -> Value:
        """The parry or the block that a skill level gives."""
        level = Value.of(
            skill.total // 2, msg("gurps.half_of", name=skill.terms[0].reason, level=skill.total)
        )
        return level.plus(3, _BASE).plus_all(self.bonus(kind).terms)

    def protection(self, location: str) -> dict[str, Value]:
        """DR by what it works against. Under `all` is what works against everything."""
        natural = _NOTHING.plus(self.build.locations.get(location, 0), _NATURAL_DR)
        found = {"all": natural.plus_all(self.build.bonuses.get("dr", ()))}
        for bonus in self.bonuses.of("dr_bonus"):
            covered = bonus.feature.locations
            if not covered and isinstance(bonus.owner, Equipment):
                armour = (one.feature for one in bonuses_of(bonus.owner) if one.feature.type == "dr_bonus")
                covered = tuple(place for feature in armour for place in feature.locations)
            self.spend(len(covered) // 8)
            if location in covered or "all" in covered:
                against = filled(bonus.feature.against, bonus.choices).strip().lower() or "all"
                found[against] = found.get(against, _NOTHING).plus(int(self.amount(bonus)), bonus.reason)
        return found

    def dr(self, location: str = "torso", against: str = "") -> Value:
        """`against` is a kind of damage in words, such as `crushing`."""
        parts = self.protection(location).items()
        fitting = [value for key, value in parts if key == "all" or (against and against.lower() in key)]
        return Value.sum([term for value in fitting for term in value.terms]).at_least(0)

    def _situations(self, type: str) -> dict[str, Value]:
        found: dict[str, Value] = {}
        for bonus in self.bonuses.of(type):
            situation = filled(bonus.feature.situation, bonus.choices)
            found[situation] = found.get(situation, _NOTHING).plus(self.amount(bonus), bonus.reason)
        return found

    @cached_property
    def reactions(self) -> dict[str, Value]:
        return self._situations("reaction_bonus")

    @cached_property
    def conditionals(self) -> dict[str, Value]:
        return self._situations("conditional_modifier")

    @cached_property
    def attacks(self) -> list[Attack]:
        return [Attack(self, row, one) for row in self.owners for one in row.weapons if not one.hidden]

    @cached_property
    def warnings(self) -> list[Message]:
        return list(self._warnings())

    def _warnings(self) -> Iterator[Message]:
        for key in self.attributes.definitions:
            self.attribute(key)
        for key in self.attributes.unrunnable:
            yield msg("gurps.formula_not_run", name=self.attributes.label(key))
        for row in self.owners:
            if row.prereqs and (missing := prereqs.unmet(self, row.prereqs, row)):
                yield msg("gurps.unmet", name=row.label, needs=missing)
        if self.encumbrance == 4 and self.carried_weight > self.basic_lift * ENCUMBRANCE[-1]:
            yield msg("gurps.overburdened")
