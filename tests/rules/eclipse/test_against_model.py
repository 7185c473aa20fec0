"""Random characters and scripts, against a second, plain reading of the rules."""

import copy
import random

import pytest

from resleeve.core.errors import Refused
from resleeve.rules.games import build_character, sheet
from resleeve.rules.play import build_action, run_action
from resleeve.text import plain

EGO = {"iq": 10, "will": 5, "per": 5, "cha": 5}
START = {"easy": 0, "average": -1, "hard": -2, "very_hard": -3}
SKILLS = {
    "Carousing": ("cha", "easy", -4),
    "Sex Appeal": ("cha", "average", -3),
    "Leadership": ("cha", "average", -5),
    "Streetwise": ("cha", "average", -5),
    "Diplomacy": ("cha", "hard", -6),
    "Intimidation": ("will", "average", -5),
    "Explosives": ("iq", "average", -5),
    "Surgery": ("iq", "very_hard", None),
    "Drone Racing": ("dx", "hard", None),
}
KINDS = dict.fromkeys(("Sex Appeal", "Streetwise", "Diplomacy", "Intimidation"), "influence")
KINDS |= dict.fromkeys(("Explosives", "Surgery"), "steady_hand")
TRAITS = ("Fearlessness", "Fearfulness", "Charisma", "Combat Reflexes", "Combat Paralysis", "Unfazeable")
SLOTS = {"head": 3, "torso": 5}


class Forbidden(Exception):
    pass


def half(n):
    return (n + 1) // 2


class Model:
    def __init__(self, data, rng):
        self.__dict__ = copy.deepcopy(data) | {"rng": rng, "backups": {}}
        self.ego |= {"owed": 0, "quiet": True}
        self.morph = self.morphs[0] if self.morphs else None

    @property
    def flesh(self):
        return self.morph if self.morph and self.morph["kind"] != "infomorph" else None

    @property
    def implants(self):
        return self.flesh["implants"] if self.flesh else []

    def strain(self):
        over = any(sum(i["slots"].get(r, 0) for i in self.implants) > n for r, n in SLOTS.items())
        return sum(i["strain"] for i in self.implants) * (1 + over)

    def tier(self):
        return sum(self.strain() > n for n in (5, 10, 15))

    def balance(self):
        return -sum(i["energy"] for i in self.implants if i["state"] == "running")

    def trait(self, name):
        return sum(t.get("level", 1) for t in self.ego["traits"] if t["name"] == name)

    def value(self, key):
        bonus = sum(i["effects"].get(key, 0) for i in self.implants if i["state"] == "running")
        if key in EGO:
            return self.ego[key] + bonus + (self.morph["bonuses"].get(key, 0) if self.morph else 0)
        if not self.flesh:
            return None
        if key == "hp":
            return self.flesh.get("hp", self.value("st")) + bonus
        if key == "fp":
            fp = self.flesh.get("fp", self.value("ht"))
            return fp and fp + bonus - self.tier()
        return self.flesh[key] + bonus

    def level(self, name):
        attribute, difficulty, default = SKILLS[name]
        base = self.value(attribute)
        points = next((s["points"] for s in self.ego["skills"] if s["name"] == name), 0)
        bonus = self.trait("Charisma") * (name == "Leadership")
        if base is None or (not points and default is None):
            return None
        if not points:
            return min(20, base) + default + bonus
        return base + START[difficulty] + (0 if points == 1 else 1 + points // 4) + bonus

    def penalty(self):
        stress, derangement = self.ego["stress"], self.ego["derangement"]
        return half(stress) + derangement if self.options["cosmic_horror"] else half(stress + derangement)

    def sheet(self):
        ego = self.ego
        return {
            "attributes": {key: self.value(key) for key in (*EGO, "st", "dx", "ht", "hp", "fp")},
            "basic_speed": self.value("per") / 2,
            "dodge": self.value("per") // 2 + 3 if self.flesh else None,
            "move": self.value("move"),
            "injury": self.flesh["injury"] if self.flesh else 0,
            "points": sum((ego[key] - 10) * cost for key, cost in EGO.items())
            + sum(row["points"] for row in ego["traits"] + ego["skills"]),
            "skills": {skill["name"]: self.level(skill["name"]) for skill in ego["skills"]},
            "stress": ego["stress"],
            "derangement": ego["derangement"],
            "owed_points": ego["owed"],
            "fright_penalty": self.penalty(),
            "credits": self.credits,
            "sleeved": self.morph and self.morph["id"],
            "strain": self.strain(),
            "energy": self.balance(),
            "pending_failures": self.flesh.get("pending_failures", 0) if self.flesh else 0,
            "implants": {i["id"]: {"state": i["state"], "charges": None} for i in self.implants},
        }

    def throw(self, count):
        faces = [self.rng.choice((1, 1, 2, 3, 4, 5, 6, 6)) for _ in range(count)]
        self.dice += faces
        return faces

    def check(self, target, forced=True):
        if target is None or (target < 3 and not forced):
            raise Forbidden
        roll = sum(self.throw(3))
        success = roll <= 4 or (roll <= target and roll < 17)
        if success:
            critical = roll <= 4 or (roll == 5 and target >= 15) or (roll == 6 and target >= 16)
        else:
            critical = roll == 18 or (roll == 17 and target <= 15) or roll - target >= 10
        return {"target": target, "roll": roll, "success": success, "critical": critical}

    def roll(self, modifier, skill=None, attribute=None, kind=None):
        target, kind = self.level(skill) if skill else self.value(attribute), kind or KINDS.get(skill)
        if target is None:
            raise Forbidden
        if kind in ("self_control", "steady_hand", "minor_ht") and self.options["stress_penalties"]:
            target -= max(0, self.ego["stress"] - self.trait("Fearlessness"))
        if kind == "sanity" or (kind == "influence" and self.options["derangement_penalties"]):
            target -= self.ego["derangement"]
        target += self.trait("Charisma") * (kind == "influence" and skill != "Leadership")
        target -= half(self.strain()) * (kind == "psi")
        return self.check(target + modifier, kind in ("self_control", "minor_ht"))

    def fright(self, modifier, sanity_blasting):
        if self.trait("Unfazeable") and not sanity_blasting:
            raise Forbidden
        fearless = self.trait("Fearlessness")
        if self.options["strict_fearlessness"] and self.ego["derangement"]:
            fearless = min(fearless, half(self.ego["stress"]))
        traits = fearless - self.trait("Fearfulness") + 8 * self.trait("Unfazeable")
        traits += 2 * self.trait("Combat Reflexes") - 2 * self.trait("Combat Paralysis")
        roll = self.check(min(13, self.value("will") + modifier + traits - self.penalty()))
        if roll["success"]:
            return roll | {"table": None}
        self.shake(**{"derangement" if sanity_blasting else "stress": 3 if roll["critical"] else 1})
        return roll | {"table": sum(self.throw(3)) + max(1, roll["roll"] - roll["target"])}

    def shake(self, stress=0, derangement=0):
        for tracks in [("stress", "derangement")] * stress + [("derangement",)] * derangement:
            self.ego[next((t for t in tracks if self.ego[t] < self.value("will")), "owed")] += 1
            self.ego["quiet"] = False

    def relax(self, minutes, indulgence):
        for _ in range(minutes // 10 + (indulgence and minutes >= 10)):
            if self.ego["stress"]:
                rolled = self.options["stress_recovery"] == "will_roll"
                self.ego["stress"] -= self.check(self.value("will"))["success"] if rolled else 1

    def end_day(self, therapist=0):
        if self.ego["derangement"] and self.ego["quiet"]:
            self.ego["derangement"] -= self.check(self.value("will") + (therapist >= 12))["success"]
        if self.ego["derangement"] and therapist >= 12:
            self.ego["derangement"] -= self.check(therapist)["success"]
        self.ego["quiet"] = True

    def buy_morph(self, morph):
        if morph["price"] > self.credits or any(owned["id"] == morph["id"] for owned in self.morphs):
            raise Forbidden
        self.credits -= morph["price"]
        self.morphs.append(copy.deepcopy(morph))

    def resleeve(self, morph):
        self.morph = self.one_of(self.morphs, morph)

    def backup(self, label):
        self.backups[label] = copy.deepcopy(self.ego)

    def restore(self, label):
        if label not in self.backups:
            raise Forbidden
        self.ego = copy.deepcopy(self.backups[label])

    def one_of(self, things, id):
        for thing in things:
            if thing["id"] == id:
                return thing
        raise Forbidden

    def settled(self, require_body=True):
        if self.flesh.get("pending_failures") if self.flesh else require_body:
            raise Forbidden

    def rest(self):
        self.settled(require_body=False)
        roll = None
        if self.flesh and self.flesh["injury"] and not self.flesh["traits"]:
            roll = self.check(self.value("ht") - self.tier())
            self.flesh["injury"] -= roll["success"]
        for implant in self.implants:
            if implant["state"] == "failed":
                implant["state"] = "idle" if implant["activation"] == "active" else "running"
        return roll

    def activate(self, implant):
        self.settled()
        if (implant := self.one_of(self.implants, implant))["state"] != "idle":
            raise Forbidden
        implant["state"] = "running"
        discharge = self.check(self.value("ht") - half(self.balance())) if self.balance() >= 10 else None
        self.flesh["injury"] += bool(discharge and not discharge["success"])
        ones = self.throw(max(0, -self.balance())).count(1)
        self.flesh["pending_failures"] = min(ones, sum(i["state"] != "failed" for i in self.implants))
        return {"discharge": discharge, "failures": self.flesh["pending_failures"]}

    def fail(self, implants):
        for id in implants:
            self.one_of(self.implants, id)["state"] = "failed"
        self.flesh["pending_failures"] = 0

    def install(self, implant, surgeon, difficulty):
        self.settled()
        roll = self.check(surgeon - implant["strain"] - difficulty, forced=False)
        self.implants.extend([copy.deepcopy(implant)] * roll["success"])
        return roll


def an_implant(rng, id):
    active = rng.random() < 0.6
    keys = rng.sample([*EGO, "st", "dx", "ht", "hp", "fp", "move", "endurance"], 2)
    return {
        "id": id,
        "strain": rng.randint(0, 5),
        "energy": rng.choice((-14, -6, 0, 1, 3, 6)),
        "slots": {rng.choice(list(SLOTS)): rng.randint(0, 3)},
        "activation": "active" if active else "passive",
        "state": "idle" if active else "running",
        "effects": {key: rng.randint(-1, 2) for key in keys},
    }


def a_morph(rng, id):
    morph = {"id": id, "price": rng.randint(0, 9), "bonuses": {rng.choice(list(EGO)): rng.randint(-2, 3)}}
    morph["kind"] = rng.choice(("biomorph", "biomorph", "synthmorph", "pod", "infomorph"))
    if morph["kind"] == "infomorph":
        return morph
    morph |= {key: rng.randint(8, 14) for key in ("st", "dx", "ht", "move")}
    morph |= rng.choice(({}, {"fp": None}, {"fp": 12}, {"hp": 15}))
    morph["traits"] = [{"name": "Unhealing", "points": -30}] * (rng.random() < 0.3)
    return morph | {
        "injury": rng.choice((0, 2, 9)),
        "implants": [an_implant(rng, f"i{n}") for n in range(rng.randint(0, 4))],
    }


def a_character(rng):
    flags = ("cosmic_horror", "stress_penalties", "derangement_penalties", "strict_fearlessness")
    options = {flag: rng.random() < 0.5 for flag in flags}
    ego = {key: rng.randint(6, 22) for key in EGO} | {
        "stress": rng.randint(0, 9),
        "derangement": rng.randint(0, 9),
    }
    ego["traits"] = [
        {"name": name, "points": rng.randint(-9, 15)}
        | ({"level": rng.randint(1, 4)} if name in TRAITS[:3] else {})
        for name in rng.sample(TRAITS, rng.randint(0, 3))
    ]
    ego["skills"] = [
        {"name": name, "points": rng.randint(1, 17)}
        | ({"attribute": "dx", "difficulty": "hard"} if name == "Drone Racing" else {})
        for name in rng.sample(list(SKILLS), 3)
    ]
    return {
        "ruleset": "eclipse",
        "name": "Kestrel",
        "credits": 12,
        "options": options | {"stress_recovery": rng.choice(("automatic", "will_roll"))},
        "ego": ego,
        "morphs": [a_morph(rng, f"m{n}") for n in range(rng.randint(0, 3))],
    }


def an_action(rng, model, step):
    if waiting := model.sheet()["pending_failures"] * (rng.random() < 0.5):
        return "fail", {
            "implants": rng.sample([i["id"] for i in model.implants if i["state"] != "failed"], waiting)
        }
    kinds = (None, None, "self_control", "steady_hand", "minor_ht", "influence", "sanity", "psi")
    rolled = {"modifier": rng.randint(-9, 3), "kind": rng.choice(kinds)}
    return rng.choice(
        [
            ("roll", rolled | {"skill": rng.choice(list(SKILLS))}),
            ("roll", rolled | {"attribute": rng.choice([*EGO, "st", "dx", "ht"])}),
            ("fright", {"modifier": rng.randint(-6, 2), "sanity_blasting": rng.random() < 0.4}),
            ("shake", {"stress": rng.randint(0, 6), "derangement": rng.randint(0, 2)}),
            ("relax", {"minutes": rng.randint(0, 70), "indulgence": rng.random() < 0.5}),
            ("end_day", rng.choice(({}, {"therapist": rng.randint(10, 15)}))),
            ("buy_morph", {"morph": a_morph(rng, f"m{rng.randint(0, 4)}")}),
            ("resleeve", {"morph": f"m{rng.randint(0, 3)}"}),
            ("backup", {"label": rng.choice("ab")}),
            ("restore", {"label": rng.choice("ab")}),
            ("rest", {}),
            ("activate", {"implant": f"i{rng.randint(0, 2)}"}),
            (
                "install",
                {
                    "implant": an_implant(rng, f"n{step}"),
                    "surgeon": rng.randint(4, 16),
                    "difficulty": rng.randint(-1, 2),
                },
            ),
        ]
    )


def cut_to(found, like):
    return {key: cut_to(found[key], like[key]) for key in like} if isinstance(like, dict) else found


@pytest.mark.parametrize("seed", range(60))
def test_a_random_script_goes_as_the_model_says(seed):
    rng = random.Random(seed)
    data = a_character(rng)
    model, me = Model(data, rng), build_character(data)
    for step in range(25):
        do, arguments = an_action(rng, model, step)
        model.dice = []
        try:
            expected = getattr(model, do)(**arguments) or {}
        except Forbidden:
            with pytest.raises(Refused):
                run_action(me, build_action("eclipse", {"do": do, **arguments}))
            continue
        outcome = run_action(me, build_action("eclipse", {"do": do, "dice": model.dice, **arguments}))
        me, figures = outcome.character, plain(sheet(outcome.character).figures())
        assert cut_to(outcome.result, expected) == expected, (do, arguments)
        assert {key: figures[key] for key in model.sheet()} == model.sheet(), (do, arguments)
