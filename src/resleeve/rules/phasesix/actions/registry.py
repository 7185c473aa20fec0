"""The game's list of actions."""

from resleeve.rules.common.edits import EDITS
from resleeve.rules.implants.actions import IMPLANT_ACTIONS
from resleeve.rules.phasesix.actions import (
    attack,
    career,
    defence,
    fight,
    gear,
    health,
    horror,
    luck,
    magic,
    resting,
    rolling,
)

ACTIONS = (
    *(rolling.MakeCheck, rolling.GroupCheck, rolling.Cast, luck.AddDice, luck.Reroll, luck.GiveDestinyDice),
    *(health.Heal, health.FirstAid, health.ChangeHealth, health.SetCondition),
    *(resting.Rest, resting.EndDay, resting.Downtime),
    *IMPLANT_ACTIONS,
    *(fight.StartFight, fight.NextTurn, fight.EndFight, fight.SpendAction, fight.GainAction),
    *(fight.Aim, fight.Stance, fight.Reload, attack.Attack, attack.ThrowObject),
    *(defence.Defend, defence.TakeHits, defence.WaiveAttack),
    *(career.SetLineage, career.AddTemplate, career.RemoveTemplate, career.GivePoints),
    *(career.AddNote, career.RemoveNote, career.FinishCreation),
    *(gear.BuyWeapon, gear.BuyArmour, gear.BuyItem, gear.ModifyWeapon, gear.UnmodifyWeapon),
    *(gear.SellGear, gear.Stow, gear.UseItem, gear.RefillItem),
    *(magic.LearnSpell, magic.ModifySpell, magic.ForgetSpell, magic.CastSpell, magic.EndSpell),
    *(magic.RedirectSpell, magic.Duel),
    *(horror.StressTest, horror.ChangeStress, horror.TakeQuirk, horror.CureQuirk),
    *EDITS,
)
