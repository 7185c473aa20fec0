"""What injury, fatigue and fright do to a character, whichever action brings them."""

from resleeve.core.messages import Message, msg
from resleeve.rules.eclipse import sanity
from resleeve.rules.eclipse.actions.base import Play
from resleeve.rules.eclipse.sheet import EclipseSheet
from resleeve.rules.eclipse.state import Check, Condition
from resleeve.rules.gurps.play import wounds

CERTAIN_DEATH = 5
"""The multiple of its HP below zero at which a body dies without a roll."""


def set_mind(turn: Play, mind: sanity.Mind) -> None:
    turn.me = turn.me.with_ego(**mind._asdict())


def shake(turn: Play, stress: int = 0, derangement: int = 0) -> None:
    """S4."""
    sheet = EclipseSheet(turn.me)
    before, after = sheet.mind, sanity.shaken(sheet.mind, sheet.nerve.will, stress, derangement)
    set_mind(turn, after)
    if gained := after.stress - before.stress:
        turn.say(msg("eclipse_mind.event.stressed", amount=gained, now=-after.stress), "bad")
    if beyond := stress - gained:
        turn.say(msg("eclipse_mind.event.overflow", amount=beyond), "bad")
    if gained := after.derangement - before.derangement:
        turn.say(msg("eclipse_mind.event.deranged", amount=gained, now=-after.derangement), "bad")
    if gained := after.owed_points - before.owed_points:
        turn.say(msg("eclipse_mind.event.owes", amount=gained, now=after.owed_points), "bad")


def afflict(turn: Play, condition: Condition, *, mental: bool = False) -> None:
    """A condition takes the place of an earlier one of its kind."""
    holder = turn.me.ego if mental else turn.me.need_shell()
    conditions = (*(old for old in holder.conditions if old.key != condition.key), condition)
    turn.me = turn.me.with_ego(conditions=conditions) if mental else turn.me.with_shell(conditions=conditions)
    if turn.me.fight:
        turn.change(fight=turn.me.fight.but(aimed=0))
    code = "eclipse_mind.event.afflicted_for" if condition.duration else "eclipse_mind.event.afflicted"
    outwardly = msg("eclipse_mind.event.afflicted", condition=condition.label)
    turn.say(msg(code, condition=condition.label, time=condition.time), "bad", outwardly=outwardly)


def replace_condition(turn: Play, old: Condition, new: Condition | None) -> None:
    def replaced(conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
        return tuple(filter(None, (new if one is old else one for one in conditions)))

    turn.me = turn.me.with_ego(conditions=replaced(turn.me.ego.conditions))
    if shell := turn.me.shell:
        turn.me = turn.me.with_shell(conditions=replaced(shell.conditions))
    if new is None:
        turn.say(msg("eclipse_mind.event.over", condition=old.label), "good")


def hit_points(turn: Play) -> int:
    hp = EclipseSheet(turn.me).attribute("hp")
    return int(hp) if hp else 0


def call_for(turn: Play, check: Check) -> None:
    """Makes an HT roll due. It is never rolled unasked, so it takes no dice from the action at hand."""
    checks = turn.me.need_shell().checks
    if check.kind != "death" and turn.me.suffers("unconscious", "coma", "mortally_wounded"):
        return
    if check.kind != "consciousness" or check not in checks:
        turn.me = turn.me.with_shell(checks=(*checks, check))
        turn.say(msg("eclipse_fight.event.check_due", check=msg(f"eclipse_fight.check.{check.kind}")), "bad")


def injure(turn: Play, amount: int, *why: Message) -> None:
    sheet, shell, hp = EclipseSheet(turn.me), turn.me.need_shell(), hit_points(turn)
    injury = shell.injury + amount
    turn.me = turn.me.with_shell(injury=injury)
    turn.say(
        msg("eclipse_fight.event.injured", amount=amount, left=hp - injury, most=hp),
        "bad",
        (),
        *why,
        outwardly=msg("eclipse_fight.event.looks_hurt", name=turn.me.name),
    )
    if (fight := turn.me.fight) and not sheet.trait_level("High Pain Threshold"):
        doubling = 2 if sheet.trait_level("Low Pain Threshold") else 1
        slot = "next_shock" if fight.busy else "shock"
        shock = min(wounds.MOST_SHOCK * doubling, getattr(fight, slot) + wounds.shock(amount, hp) * doubling)
        turn.change(fight=fight.but(**{slot: shock}))
        if shock:
            turn.say(msg("eclipse_fight.event.shock", penalty=-shock), "bad")
    before, after = (min(CERTAIN_DEATH, wounds.multiples_below_zero(n, hp)) for n in (shell.injury, injury))
    for _ in range(after - before):
        call_for(turn, Check(kind="death"))
    if injury >= hp:
        call_for(turn, Check(kind="consciousness"))


def heal(turn: Play, amount: int) -> int:
    shell, hp = turn.me.need_shell(), hit_points(turn)
    injury = max(0, shell.injury - amount)
    checks = tuple(check for check in shell.checks if injury >= hp or check.kind != "consciousness")
    turn.me = turn.me.with_shell(injury=injury, treated=min(shell.treated, injury), checks=checks)
    turn.say(
        msg("eclipse_fight.event.healed", amount=shell.injury - injury, left=hp - injury, most=hp),
        "good",
        outwardly=msg("eclipse_fight.event.looks_better", name=turn.me.name),
    )
    for condition in shell.conditions:
        if (condition.kind == "crippled" and not injury) or (
            condition.kind == "mortally_wounded" and injury < hp
        ):
            replace_condition(turn, condition, None)
    return shell.injury - injury


def tire(turn: Play, amount: int) -> None:
    """Below 0 FP each point also costs 1 HP, and at minus its FP the body collapses."""
    shell, fp = turn.me.need_shell(), EclipseSheet(turn.me).attribute("fp")
    if fp is None:
        turn.say(msg("eclipse_fight.event.tireless", morph=shell.label))
        return
    most = max(0, int(fp))
    fatigue = max(shell.fatigue, min(2 * most, shell.fatigue + amount))
    turn.me = turn.me.with_shell(fatigue=fatigue)
    turn.say(msg("eclipse_fight.event.tired", amount=amount, left=most - fatigue, most=most), "bad")
    if (overdrawn := amount - max(0, most - shell.fatigue)) > 0:
        injure(turn, overdrawn)
    if fatigue >= 2 * most and not turn.me.suffers("unconscious"):
        afflict(turn, Condition(kind="unconscious"))


def refresh(turn: Play, amount: int) -> None:
    if (shell := turn.me.shell) and (regained := min(amount, shell.fatigue)):
        turn.me = turn.me.with_shell(fatigue=shell.fatigue - regained)
        turn.say(msg("eclipse_fight.event.refreshed", amount=regained), "good")


def is_past_saving(turn: Play) -> bool:
    return wounds.multiples_below_zero(turn.me.need_shell().injury, hit_points(turn)) >= CERTAIN_DEATH


def die(turn: Play, *, stack_lost: bool = False) -> None:
    """The morph dies, and the ego waits to be recovered or restored (E7)."""
    if morph := turn.me.morph:
        turn.me = turn.me.with_morph(morph.but(dead=True, checks=(), conditions=()))
        turn.say(msg("eclipse_sleeves.event.died", morph=morph.label), "bad")
    turn.change(life="stack_lost" if stack_lost else "in_stack", sleeved=None, fight=None, blows=())
    turn.say(turn.me.fate, "bad")
