"""A table that is ready for a fight: the ready characters, each with a player, and four like foes."""

from resleeve.formats.characters import to_document
from resleeve.library.foes import foe_characters
from resleeve.library.starter import ready_characters, starter_entries
from tests.server.running import ok

FOES = {"phasesix": "alley-bruiser", "eclipse": "dock-tough"}


class Scene:
    def __init__(self, owner, ruleset, name="The Table", **settings):
        self.gm, self.ruleset = owner, ruleset
        self.id = owner.campaign(ruleset, name, **settings)
        self.table = f"/campaigns/{self.id}"
        self.url = f"{self.table}/fight"
        self.players = {}
        for ready in ready_characters(ruleset).values():
            self.seat(ready)
        self.party = list(self.players)
        self.foes = self.add_foes(FOES[ruleset], 4)

    def seat(self, character):
        player = self.gm.invite(self.id)
        self.players[id := player.character(self.id, to_document(character))] = player
        return id

    def add_foes(self, kind, count=1, hidden=False, **changes):
        foe = next(one for one in starter_entries("foes", self.ruleset).foes if one.id == kind)
        made = foe_characters(self.ruleset, foe, count)
        ids = [self.gm.character(self.id, to_document(one), npc=True, **changes) for one in made]
        for id in ids:
            ok(self.gm.api("PATCH", f"/characters/{id}", {"hidden": hidden}))
        return ids

    def lurker(self):
        """A hidden foe called Moriarty."""
        return self.add_foes(FOES[self.ruleset], hidden=True, name="Moriarty")[0]

    def start(self, *ids):
        """In Phase Six the players go first, in the order given."""
        ids = ids or [*self.players, *self.foes]
        for place, id in enumerate(ids if self.ruleset == "phasesix" and not self.read()["round"] else ()):
            ok(self.gm.act(id, "start_fight", initiative=100 - place if id in self.players else 1))
        ok(self.gm.api("POST", f"{self.table}/encounter", {"characters": ids}))
        return self

    def read(self):
        return ok(self.gm.api("GET", f"{self.table}/encounter"))

    def turn(self):
        fight = self.read()
        return {"from": fight["current"], "round": fight["round"]}

    def order(self):
        return [one["id"] for one in self.read()["order"]]

    def next(self):
        ok(self.gm.api("POST", f"{self.table}/encounter/next", self.turn()))

    def go_to(self, id):
        for _ in self.order():
            if self.read()["current"] != id:
                self.next()
        assert self.read()["current"] == id
        return self

    def hurt(self, id, amount=1):
        ok(self.gm.act(id, "change_health", **{"wounds" if self.ruleset == "phasesix" else "injury": amount}))

    def kill(self, id):
        if self.ruleset == "phasesix":
            ok(self.gm.act(id, "set_condition", condition="dying", level=6))
        else:
            self.hurt(id, 600)

    def name(self, id):
        return self.gm.document(id)["name"]

    def attacks(self):
        """Who has attacked whom, as a set of pairs."""
        entries = (one for one in self.gm.log(self.id) if one["do"] == "attack" and not one["undone"])
        return {tuple(part["id"] for part in one["characters"]) for one in entries}
