"""The attributes of standard GURPS, for a sheet that brings no definitions of its own."""

from functools import cache

from resleeve.rules.gurps.rows import AttributeDef, Threshold

_SLOWED = ("halve_move", "halve_dodge")
_WEAKENED = (*_SLOWED, "halve_st")


def hit_point_states() -> tuple[Threshold, ...]:
    """The thresholds of HP, from the worst state to the best."""
    worst = (
        ("Dead", "-5 * $hp"),
        ("Dying", "-$hp"),
        ("Collapse", "0"),
        ("Reeling", "Math.ceil($hp / 3) - 1"),
    )
    return (
        *(Threshold(state=state, value=value, effects=_SLOWED) for state, value in worst),
        Threshold(state="Wounded", value="$hp - 1"),
        Threshold(state="Healthy", value="$hp"),
    )


def fatigue_states() -> tuple[Threshold, ...]:
    """The thresholds of FP, from the worst state to the best."""
    worst = (("Unconscious", "-$fp"), ("Collapse", "0"), ("Tired", "Math.ceil($fp / 3) - 1"))
    return (
        *(Threshold(state=state, value=value, effects=_WEAKENED) for state, value in worst),
        Threshold(state="Tiring", value="$fp - 1"),
        Threshold(state="Rested", value="$fp"),
    )


@cache
def attributes() -> tuple[AttributeDef, ...]:
    senses = {"vision": "Vision", "hearing": "Hearing", "taste_smell": "Taste & Smell", "touch": "Touch"}
    return (
        AttributeDef(id="st", name="ST", cost=10, size_discount=10),
        AttributeDef(id="dx", name="DX", cost=20),
        AttributeDef(id="iq", name="IQ", cost=20),
        AttributeDef(id="ht", name="HT", cost=10),
        AttributeDef(id="will", name="Will", base="$iq", cost=5),
        AttributeDef(id="fright_check", name="Fright Check", base="$will", cost=2),
        AttributeDef(id="per", name="Per", base="$iq", cost=5),
        *(AttributeDef(id=id, name=name, base="$per", cost=2) for id, name in senses.items()),
        AttributeDef(id="basic_speed", name="Basic Speed", kind="decimal", base="($dx + $ht) / 4", cost=20),
        AttributeDef(id="basic_move", name="Basic Move", base="Math.floor($basic_speed)", cost=5),
        AttributeDef(id="fp", name="FP", kind="pool", base="$ht", cost=3, thresholds=fatigue_states()),
        AttributeDef(
            id="hp",
            name="HP",
            kind="pool",
            base="$st",
            cost=2,
            size_discount=10,
            thresholds=hit_point_states(),
        ),
    )
