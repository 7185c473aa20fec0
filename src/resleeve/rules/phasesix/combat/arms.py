"""What a character can attack with, and what an attack rolls."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from resleeve.core.messages import Message, msg
from resleeve.core.model import FrozenMap
from resleeve.rules.implants.implant import Implant
from resleeve.rules.implants.special_rules import AttackSkill, Condition, ImplantAttack
from resleeve.rules.phasesix import checks
from resleeve.rules.phasesix.belongings import OwnWeapon
from resleeve.rules.phasesix.character import PhaseSixCharacter
from resleeve.rules.phasesix.combat.hits import CRITICAL_FROM, Strike
from resleeve.rules.phasesix.play_state import Fight
from resleeve.rules.phasesix.sheet import PhaseSixSheet, label

Mode = Literal["hand_to_hand", "single_shot", "burst", "throwing"]
UNARMED = "unarmed"
AMMUNITION = {"single_shot": 1, "burst": 3}
RECOIL = 2
_SKILL_OF: dict[Mode, AttackSkill] = {
    "hand_to_hand": "hand_to_hand_combat",
    "single_shot": "shooting",
    "burst": "shooting",
    "throwing": "throwing",
}


@dataclass(frozen=True)
class Arms:
    """A weapon, a weapon implant or bare hands, in the one shape that the rules of an attack read."""

    id: str
    label: Message
    figures: ImplantAttack
    modes: tuple[Mode, ...]
    weapon: OwnWeapon | None = None
    implant: Implant | None = None

    @property
    def ready(self) -> bool:
        return not (self.weapon and self.weapon.stowed) and (self.implant is None or self.implant.running)

    @property
    def rolls(self) -> bool:
        return self.figures.hits is None and self.figures.resisted_at is None

    def keyword(self, key: str) -> int:
        return self.weapon.figure(key) if self.weapon else 0


def _modes(skill: AttackSkill, listed: tuple[str, ...] = ()) -> tuple[Mode, ...]:
    """The known ones among those listed, with the one of the weapon's own skill first."""
    known = sorted((mode for mode in _SKILL_OF if mode in listed), key=lambda mode: _SKILL_OF[mode] != skill)
    return tuple(known) or (next(mode for mode in _SKILL_OF if _SKILL_OF[mode] == skill),)


def _of_weapon(weapon: OwnWeapon) -> Arms:
    figures = ImplantAttack.model_construct(
        skill=weapon.skill,
        damage=weapon.figure("damage"),
        piercing=max(0, weapon.figure("piercing")),
        range=max(0, weapon.figure("range")),
        minimum_roll=-weapon.figure("accuracy"),
        conditions=FrozenMap({key: n for key in get_args(Condition) if (n := weapon.figure(key)) > 0}),
    )
    return Arms(weapon.id, weapon.label, figures, _modes(weapon.skill, weapon.modes), weapon=weapon)


_FISTS = Arms(
    UNARMED, msg("phasesix_fight.unarmed"), ImplantAttack.model_construct(unarmed=True), ("hand_to_hand",)
)


def arms_of(me: PhaseSixCharacter) -> Iterator[Arms]:
    yield from map(_of_weapon, me.weapons)
    taken = {UNARMED, *(weapon.id for weapon in me.weapons)}
    for implant in me.implants:
        if implant.attack:
            id = f"implant:{implant.id}" if implant.id in taken else implant.id
            yield Arms(id, implant.label, implant.attack, _modes(implant.attack.skill), implant=implant)
    yield _FISTS


def has_pair(me: PhaseSixCharacter) -> bool:
    """Whether two weapons of one kind are ready."""
    kinds = [(weapon.category, weapon.skill) for weapon in me.weapons if not weapon.stowed]
    return len(set(kinds)) < len(kinds)


def skill_of(mode: Mode) -> AttackSkill:
    return _SKILL_OF[mode]


def piercing_of(sheet: PhaseSixSheet, arms: Arms) -> int:
    """A strong character's bare blows have Piercing 1."""
    return max(arms.figures.piercing, int(arms.figures.unarmed and sheet["strength"] > 2))


class Bearing(NamedTuple):
    """What a fight has built up for the next attack."""

    recoil: int = 0
    aimed: int = 0
    steadied: int = 0
    supported: bool = False

    @staticmethod
    def of(fight: Fight | None) -> "Bearing":
        if fight is None:
            return Bearing()
        return Bearing(fight.recoil, fight.aimed, fight.steadied, "supported" in fight.stances)


def strike(sheet: PhaseSixSheet, arms: Arms, mode: Mode, bearing: Bearing, what: str = "attack") -> Strike:
    plain = checks.check_on(sheet, skill_of(mode), what, attack=True)
    shooting, burst = skill_of(mode) == "shooting", mode == "burst"
    eye = max(0, sheet["perception"])
    recoil = bearing.recoil * max(0, RECOIL - arms.keyword("recoil_compensation")) if shooting else 0
    critical = CRITICAL_FROM + recoil + arms.keyword("critical_hits") - min(2 * bearing.aimed, eye)
    check = plain.more_dice(
        (arms.figures.damage, arms.label),
        (int(arms.figures.unarmed and sheet["quickness"] > 2), label("quickness")),
        (2 * burst, msg("phasesix_fight.choice.burst")),
    ).harder(
        (arms.figures.minimum_roll, arms.label),
        (recoil, msg("phasesix_fight.reason.recoil")),
        (0 if burst else -min(bearing.steadied, eye), msg("phasesix_fight.reason.aimed")),
        (-(shooting and bearing.supported), msg("phasesix_fight.choice.supported")),
    )
    return Strike(what, check.dice, check.threshold, critical=None if burst else max(1, critical))
