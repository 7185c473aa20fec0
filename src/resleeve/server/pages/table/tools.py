"""The GM's buttons for several characters at once. Each game has those of them that are among its actions."""

from urllib.parse import urlencode

from resleeve.core.messages import Message
from resleeve.server.pages.templating import action_url, preset
from resleeve.server.services.records import Campaign, Record
from resleeve.text import action_title

_GROUPS = {
    "rolls": ("fright", "check", "group_check", "roll", "stress_test"),
    "harm": ("shake", "change_stress", "change_health", "take_hits", "take_damage", "set_condition"),
    "time": ("relax", "rest", "end_day", "downtime"),
    "rewards": ("give_money", "give_points", "give_morph", "give_destiny_dice"),
    "fight": ("start_fight", "end_fight"),
}
_HORROR = ("stress_test", "change_stress")


def tools(campaign: Campaign, party: list[Record]) -> dict[str, list[tuple[Message, str]]]:
    """By group, each with its title and the address of its dialog."""
    actions = campaign.game.actions
    left_out = () if getattr(campaign.options, "horror", False) else _HORROR

    def address(name: str) -> str:
        if name == "group_check":  # One action that involves them all, not one for each.
            return action_url(min(party, key=lambda record: record.npc).id, {"do": name})
        return f"/campaigns/{campaign.id}/together?{urlencode({'a': preset({'do': name})})}"

    return {
        group: [(action_title(actions[n]), address(n)) for n in names if n in actions and n not in left_out]
        for group, names in _GROUPS.items()
    }
