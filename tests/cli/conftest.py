import json
from typing import NamedTuple

import pytest

from resleeve.cli import main

ADA = """\
# My character
ruleset: phasesix
name: Ada
attributes: {endurance: 3, resistance: 2}    # before implants
wounds: 0
implants:
  - {id: cell, name: Fuel cell, strain: 3, energy: -10, slots: {torso: 3}}   # from Prague
  - {id: pump, name: Pump, strain: 2, energy: 2, slots: {torso: 1}, activation: active,
     state: idle, charges: 3, effects: {endurance: 1}}
"""
KESTREL = """\
ruleset: eclipse
name: Kestrel
credits: 20000
ego:
  iq: 13     # clever
  cha: 12
  traits: [{name: Fearlessness, level: 2, points: 4}]
  skills:
    - {name: Leadership, points: 4}
    - {name: Drone Racing, attribute: dx, difficulty: hard, points: 8}
morphs:
  - {id: splicer, name: Splicer, kind: biomorph, st: 10, dx: 11, ht: 11, move: 5, price: 12000}
"""


class Answer(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def typed(tmp_path, monkeypatch, capsys):
    """Runs a command in this process, in a folder that holds ada.yaml and kestrel.yaml."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ada.yaml").write_text(ADA)
    (tmp_path / "kestrel.yaml").write_text(KESTREL)

    def run(words, *more):
        return Answer(main([*words.split(), *more]), *capsys.readouterr())

    return run
