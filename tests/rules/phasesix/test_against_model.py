"""Random contract scripts, against a second and much plainer model of rules P and B."""

import random

import pytest

from resleeve.core.errors import Refused
from tests.rules.phasesix.table import Seat

ATTRIBUTES = ("endurance", "resistance", "willpower", "logic")
PAIRS = {"left_arm": "arms", "right_arm": "arms", "left_leg": "legs", "right_leg": "legs"}


class No(Exception):
    pass


def need(condition):
    if not condition:
        raise No


class Model:
    def __init__(self, data, rng):
        self.options, self.base, self.rng = data["options"], data["attributes"], rng
        self.wounds, self.shocked, self.pending = data["wounds"], data["shocked"], 0
        self.implants, self.dice = {}, []
        for implant in data["implants"]:
            self.fit(implant)

    def fit(self, implant):
        state = "idle" if implant["activation"] == "active" else "running"
        self.implants[implant["id"]] = {**implant, "state": state, "full": implant["charges"]}

    def running(self):
        return [implant for implant in self.implants.values() if implant["state"] == "running"]

    def overloaded(self):
        pooled = self.options["limbs"] == "pooled"
        free = {"head": 3, "torso": 5} | dict.fromkeys(("arms", "legs") if pooled else PAIRS, 3)
        for implant in self.implants.values():
            for field, sign in (("slots", -1), ("adds_slots", 1)):
                for named, count in implant[field].items():
                    for region in free:
                        if region == named or PAIRS.get(named) == region or PAIRS.get(region) == named:
                            free[region] += sign * count
        return sorted(region for region in free if free[region] < 0)

    def strain(self):
        return sum(implant["strain"] for implant in self.implants.values()) * (2 if self.overloaded() else 1)

    def tier(self):
        return min(3, max(0, (self.strain() - 1) // 5))

    def energy(self):
        return -sum(implant["energy"] for implant in self.running())

    def value(self, key):
        total = self.base[key] + sum(implant["effects"].get(key, 0) for implant in self.running())
        return total - self.tier() * (key == "endurance")

    def rest_dice(self):
        total = sum(self.value(key) for key in ATTRIBUTES[:3])
        return max(0, total - self.tier() * (self.options["rest_penalty"] == "twice"))

    def roll(self, pool, minimum):
        pool, minimum = max(0, pool), max(2, minimum)
        faces = [self.rng.choice([1, 2, 4, 5, 7, 10, 11, 16, 17, 23, 29]) for _ in range(pool)]
        self.dice += faces
        successes = sum(1 + len(range(11, face + 1, 6)) for face in faces if face >= minimum)
        return {"pool": pool, "minimum_roll": minimum, "successes": successes, "success": successes > 0}

    def pickable(self):
        states = ("running", "idle") if self.options["failure_pick"] == "any" else ("running",)
        return [id for id, implant in self.implants.items() if implant["state"] in states]

    def deficit(self):
        faces = [self.rng.randint(1, 6) for _ in range(-self.energy())]
        self.dice += faces
        self.pending = min(faces.count(1), len(self.pickable()))

    def check(self, attribute, difficulty):
        return self.roll(self.value(attribute) - self.shocked, 5 + difficulty)

    def cast(self, pool, difficulty):
        return self.roll(pool - self.shocked, 5 + difficulty + (self.strain() + 1) // 2)

    def heal(self, healer, difficulty, healer_strain=0, amount=None):
        result = self.roll(healer, 5 + difficulty + (self.strain() + 1) // 2 + (healer_strain + 1) // 2)
        if result["success"]:
            self.wounds = max(0, self.wounds - (amount or (result["successes"] + 1) // 2))
        return result

    def rest(self):
        need(not self.pending)
        result = self.roll(self.rest_dice(), 5) if self.wounds else {}
        self.wounds, self.shocked = max(0, self.wounds - result.get("successes", 0)), 0
        for implant in self.implants.values():
            if implant["state"] == "failed":
                implant["state"] = "idle" if implant["activation"] == "active" else "running"
        if self.options["passive_deficit"]:
            self.deficit()
        return result

    def switchable(self, id, state):
        need(not self.pending and id in self.implants)
        need((self.implants[id]["activation"], self.implants[id]["state"]) == ("active", state))
        return self.implants[id]

    def activate(self, implant):
        found, before = self.switchable(implant, "idle"), self.energy()
        need(found["charges"] != 0)
        found.update(state="running", charges=found["charges"] and found["charges"] - 1)
        surplus, discharge = before if self.options["surplus_read"] == "before" else self.energy(), None
        if surplus >= 10:
            discharge = self.roll(self.value("resistance") - self.shocked, 5 + surplus)
            self.wounds += not discharge["success"]
            self.shocked += not discharge["success"]
        self.deficit()
        return {"discharge": discharge, "failures": self.pending}

    def deactivate(self, implant):
        self.switchable(implant, "running")["state"] = "idle"

    def recharge(self, implant):
        need(self.implants.get(implant, {}).get("full") is not None)
        self.implants[implant]["charges"] = self.implants[implant]["full"]

    def fail(self, implants):
        need(self.pending and len(implants) == self.pending and set(implants) <= set(self.pickable()))
        for id in implants:
            self.implants[id]["state"] = "failed"
        self.pending = 0

    def operate(self, implant, surgeon, difficulty):
        result = self.roll(surgeon, 5 + implant["strain"] + difficulty)
        self.wounds += 0 if result["success"] else self.options["surgery_wounds"]
        return result

    def install(self, implant, surgeon, difficulty):
        need(not self.pending and implant["id"] not in self.implants)
        if (result := self.operate(implant, surgeon, difficulty))["success"]:
            self.fit(implant)
            if self.options["passive_deficit"]:
                self.deficit()
        return result

    def remove(self, implant, surgeon, difficulty):
        need(not self.pending and implant in self.implants)
        if (result := self.operate(self.implants[implant], surgeon, difficulty))["success"]:
            del self.implants[implant]
        return result

    def sheet(self):
        return {
            "strain": self.strain(),
            "strain_tier": self.tier(),
            "energy": self.energy(),
            "overloaded": self.overloaded(),
            "heal_penalty": (self.strain() + 1) // 2,
            "pending_failures": self.pending,
            "rest_dice": self.rest_dice(),
            "wounds": self.wounds,
            "shocked": self.shocked,
            "attributes": {key: self.value(key) for key in ATTRIBUTES},
        }


def random_implant(rng, id):
    return {
        "id": id,
        "strain": rng.randint(0, 4),
        "energy": rng.choice([-14, -9, -2, 0, 1, 3, 7, 12]),
        "activation": rng.choice(["active", "active", "passive"]),
        "charges": rng.choice([None, None, 0, 2]),
        "slots": {rng.choice(["head", "torso", *PAIRS]): rng.randint(1, 3)},
        "adds_slots": rng.choice([{}, {}, {"arms": 1}, {"left_leg": 2}, {"head": 1}]),
        "effects": {rng.choice(ATTRIBUTES): rng.randint(-1, 2)},
    }


def random_step(rng, model):
    id, hard, dice = rng.choice("abcdef"), {"difficulty": rng.randint(-4, 3)}, rng.randint(0, 4)
    if model.pending and rng.random() < 0.6:
        return "fail", {"implants": rng.sample(sorted(model.implants), model.pending)}
    return rng.choice(
        [
            *[("activate", {"implant": id}), ("deactivate", {"implant": id})] * 4,
            ("recharge", {"implant": id}),
            ("check", {"attribute": rng.choice(ATTRIBUTES), **hard}),
            ("cast", {"pool": dice, **hard}),
            ("heal", {"healer": dice, **hard, **rng.choice([{}, {"healer_strain": 3, "amount": 2}])}),
            ("install", {"implant": random_implant(rng, id), "surgeon": dice, **hard}),
            ("remove", {"implant": id, "surgeon": dice, **hard}),
            ("rest", {}),
        ]
    )


def within(expected, actual):
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: within(value, actual.get(key, "missing")) for key, value in expected.items()}
    return actual


@pytest.mark.parametrize("seed", range(40))
def test_a_random_script_goes_as_the_plain_model_says(seed):
    rng = random.Random(seed)
    options = {
        "limbs": rng.choice(["pooled", "separate"]),
        "rest_penalty": rng.choice(["twice", "once"]),
        "surplus_read": rng.choice(["after", "before"]),
        "failure_pick": rng.choice(["any", "running"]),
        "surgery_wounds": rng.choice([0, 3]),
        "passive_deficit": rng.random() < 0.5,
        "magic": rng.random() < 0.5,
        "horror": rng.random() < 0.5,
    }
    data = {
        "options": options,
        "attributes": {key: rng.randint(-1, 5) for key in ATTRIBUTES},
        "wounds": rng.choice([0, 3, 9, 12]),
        "shocked": rng.choice([0, 0, 2]),
        "implants": [random_implant(rng, id) for id in "abcde"[: rng.randint(1, 5)]],
    }
    model, seat = Model(data, rng), Seat(**data)
    for _ in range(60):
        (name, arguments), model.dice = random_step(rng, model), []
        try:
            expected = getattr(model, name)(**arguments) or {}
        except No:
            with pytest.raises(Refused):
                seat.do(name, seed=0, **arguments)
            continue
        assert within(expected, seat.do(name, *model.dice, **arguments)) == expected
        assert within(model.sheet(), seat.sheet) == model.sheet()
        states = {id: {key: i[key] for key in ("state", "charges")} for id, i in model.implants.items()}
        assert seat.sheet["implants"] == states
