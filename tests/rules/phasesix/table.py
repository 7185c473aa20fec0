"""A character at a table, for tests that read like play."""

import pytest

from resleeve.core.errors import Refused
from resleeve.dice import Rolled
from resleeve.outline import outline
from resleeve.rules.common.action import Context
from resleeve.rules.games import build_character, sheet
from resleeve.rules.play import build_action, run_action
from resleeve.text import plain, say


def character(**data):
    return build_character({"ruleset": "phasesix", "name": "Ada", **data})


class Seat:
    def __init__(self, **data):
        self.me = character(**data)
        self.log = []

    @property
    def sheet(self):
        return sheet(self.me).figures()

    def do(self, name, /, *dice, gm=True, seed=None, **arguments):
        """Plays with exactly these dice, or with a seed. An argument may be other seats."""
        seats = {}

        def named(value):
            if isinstance(value, Seat):
                seats[value.me.name] = value
                return value.me.name
            return [named(item) for item in value] if isinstance(value, list) else value

        data = {"do": name, **{key: named(value) for key, value in arguments.items()}}
        action = build_action("phasesix", data if seed is not None else {**data, "dice": dice})
        others = {reference: seat.me for reference, seat in seats.items()}
        outcome = run_action(self.me, action, others=others, dice=Rolled(seed), context=Context(gm=gm))
        self.me = outcome.character
        for reference, changed in outcome.others.items():
            seats[reference].me = changed
        assert outcome.events, "every action says what happened"
        for language in ("de", "en"):
            self.log = [say([event.message, *event.why], language) for event in outcome.events]
        return plain(outcome.result)

    def refuses(self, name, /, *dice, **arguments):
        """The code of the refusal, without its area."""
        with pytest.raises(Refused) as caught:
            self.do(name, *dice, **arguments)
        assert say(caught.value.message, "de") != say(caught.value.message, "en")
        return caught.value.message.code.rpartition(".")[2]

    def buttons(self, name=None):
        laid_out = outline(self.me)
        rows = [*laid_out.pending, *(row for section in laid_out.sections for row in section.rows)]
        found = [offer for holder in (*rows, *laid_out.sections) for offer in holder.buttons]
        found += [row.roll for row in rows if row.roll]
        return [offer for offer in found if name in (None, offer.action["do"])]
