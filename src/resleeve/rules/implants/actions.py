"""The implant actions, for a game's list."""

from resleeve.rules.implants.power import Activate, Deactivate, Fail, Recharge, UseImplant
from resleeve.rules.implants.surgery import BuyImplant, Install, Remove, SellImplant

IMPLANT_ACTIONS = (Activate, Deactivate, UseImplant, Recharge, Fail, Install, Remove, BuyImplant, SellImplant)
