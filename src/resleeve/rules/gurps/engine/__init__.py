"""Computes what follows from a GURPS character's rows, as GCS does, with the reasons for each number.

`Figures` is built up in layers: `Features`, `Physique`, `Abilities`, `Figures`.
"""

from resleeve.rules.gurps.engine.attacks import Attack
from resleeve.rules.gurps.engine.build import Build
from resleeve.rules.gurps.engine.damage import DamageDice
from resleeve.rules.gurps.engine.figures import Figures
from resleeve.rules.gurps.engine.skills import Learned

__all__ = ["Attack", "Build", "DamageDice", "Figures", "Learned"]
