"""The builder's step for implants, for any game that has them."""

from resleeve.core.messages import msg
from resleeve.formats.catalogue import kind_label
from resleeve.rules.implants.game_interface import Augmented
from resleeve.rules.implants.implant import CatalogueImplant, Implant
from resleeve.rules.implants.surgery import placements
from resleeve.server.pages.actions.action_form import slots_label
from resleeve.server.pages.actions.picker import implant_effects
from resleeve.server.pages.builders.builder import (
    Builder,
    BuilderButton,
    BuilderGroup,
    BuilderLine,
    BuilderStep,
    price_label,
    with_count,
)


def implant_step(builder: Builder, me: Augmented) -> BuilderStep:
    body = me.body()

    def in_catalogue(entry: CatalogueImplant) -> BuilderLine:
        one_place = len(placements(entry, body.options.limbs)) == 1
        line = builder.purchase_line(
            "implants", entry, {"do": "buy_implant", "implant": entry.id}, at_once=one_place
        )
        copies = sum(implant.source == entry.id for implant in (*body.implants, *me.spares))
        # The first of the effects is its place, which the facts have too.
        return with_count(line._replace(badges=implant_effects(me, entry)[1:]), copies)

    def owned(implant: Implant, do: str) -> BuilderLine:
        energy = "implants.fact.draws" if implant.energy > 0 else "implants.fact.feeds"
        facts = [
            slots_label(implant.slots),
            msg("implants.fact.strain", amount=implant.strain),
            *([msg(energy, amount=abs(implant.energy))] if implant.energy else []),
            msg(f"implants.choice.{implant.activation}"),
        ]
        return builder.with_return_button(
            BuilderLine(implant.label, price_label(implant.price), facts=facts),
            {"do": do, "implant": implant.id},
        )

    def spare(implant: Implant) -> BuilderLine:
        surgery = BuilderButton({"do": "install", "implant": implant.id}, msg("implants.do.install"))
        return owned(implant, "sell_implant")._replace(more_buttons=[surgery])

    def groups() -> list[BuilderGroup]:
        installed = [owned(implant, "sell_implant" if me.creating else "remove") for implant in body.implants]
        spares = (
            [BuilderGroup(msg("implants.section.spares"), list(map(spare, me.spares)))] if me.spares else []
        )
        return [BuilderGroup(kind_label("implants"), installed), *spares]

    return BuilderStep(
        "implants",
        groups,
        {"implants": in_catalogue},
        budget_keys=("strain", "energy"),
        drawings=("slots", "strain"),
        advice=msg("builders.advice.implants"),
    )
