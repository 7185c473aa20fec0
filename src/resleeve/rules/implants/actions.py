"""The implant actions, for a game's list."""

from resleeve.rules.implants.power import Activate, Deactivate, Fail, Recharge
from resleeve.rules.implants.surgery import BuyImplant, Install, Remove, SellImplant

IMPLANT_ACTIONS = (Activate, Deactivate, Recharge, Fail, Install, Remove, BuyImplant, SellImplant)
