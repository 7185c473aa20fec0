"""What can be thrown, what a throw can come to, and where its faces come from."""

from resleeve.dice.sources import Dice, Given, Rolled
from resleeve.dice.throws import Faces, Ones, Pool, Sum, Throw

__all__ = ["Dice", "Faces", "Given", "Ones", "Pool", "Rolled", "Sum", "Throw"]
