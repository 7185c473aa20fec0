"""A character at the table, for these tests."""

from resleeve.core.messages import LANGUAGES
from resleeve.dice import Rolled
from resleeve.rules.common.action import Context
from resleeve.rules.games import build_character, sheet
from resleeve.rules.play import build_action, run_action
from resleeve.text import plain

SPLICER = {"id": "splicer", "name": "Splicer", "price": 12000}
CASE = {"id": "case", "kind": "synthmorph", "price": 4000, "fp": None, "traits": [{"name": "Unhealing"}]}
GHOST = {"id": "ghost", "kind": "infomorph"}


def character(ego=None, morph=None, **fields):
    data = {"ruleset": "eclipse", "name": "Kestrel", "ego": ego or {}, "morphs": [SPLICER | (morph or {})]}
    return build_character(data | fields)


def threes(total):
    """Three faces with this total."""
    return [total // 3 + (index < total % 3) for index in range(3)]


class Table:
    """Plays actions, and words all that they say in both languages."""

    def __init__(self, ego=None, morph=None, *, me=None, **fields):
        self.me = me or character(ego, morph, **fields)
        self.others = {}
        self.dice = Rolled(1)

    def __call__(self, do, *rolls, gm=True, **arguments):
        """Each of `rolls` is the total of 3d6, or a list of faces. Without any, no die may be needed."""
        faces = [face for roll in rolls for face in (roll if isinstance(roll, list) else threes(roll))]
        action = build_action("eclipse", {"do": do, "dice": faces, **arguments})
        context = Context("2142-03-01", gm)
        self.outcome = run_action(self.me, action, others=self.others, dice=self.dice, context=context)
        self.me = self.outcome.character
        self.others.update(self.outcome.others)
        assert self.outcome.events
        for language in LANGUAGES:
            plain([event.report() for event in self.outcome.events], language)
        assert build_character(self.me.to_data()) == self.me
        return plain(self.outcome.result)

    def __getitem__(self, key):
        return plain(sheet(self.me).report())[key]

    def value(self, key):
        return sheet(self.me).values[key].value.total
