"""`resleeve actions`."""

from typing import Annotated, Any

import typer

from resleeve.cli import output
from resleeve.cli.options import GAMES, AsJson
from resleeve.core.messages import msg

_CHOICES_SHOWN = 40


def command(
    of: Annotated[
        str | None, typer.Argument(metavar="[FILE|RULESET]", help=f"A character, or one of {GAMES}.")
    ] = None,
    action: Annotated[str | None, typer.Argument(help="Explain this one's arguments.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the actions and their arguments."""
    from resleeve.cli.action_help import describe
    from resleeve.formats.character_files import load_character
    from resleeve.rules.games import RULESETS, game
    from resleeve.rules.play import action_type

    character = load_character(of) if of and of not in RULESETS else None
    found = {}
    for ruleset in [character.ruleset] if character else [of] if of else RULESETS:
        kinds = [action_type(ruleset, action.replace("-", "_"))] if action else game(ruleset).actions.values()
        found[ruleset] = [describe(kind, character) for kind in sorted(kinds, key=lambda kind: kind.do)]
    if as_json:
        output.show_json(found)
        return
    for ruleset, described in found.items():
        if action:
            _explain(described[0])
            return
        output.show(msg(f"common.game.{ruleset}"), "title")
        output.show_table(((one["do"], one["title"], _usage(one)) for one in described), indent=2)
        print()
    output.show(msg("cli.actions_footer"), "faint")


def _usage(action: dict[str, Any]) -> str:
    arguments = [one for one in action["arguments"] if one["name"] != "dice"]
    return " ".join(one["name"] if one["required"] else f"[{one['name']}]" for one in arguments)


def _explain(action: dict[str, Any]) -> None:
    from resleeve.formats.yaml.writing import write_inline

    output.show(f"{action['do']}: {output.words(action['title'])}", "title")
    if output.language() == "en":
        output.show(action["help"])
    for one in action["arguments"]:
        need = msg("cli.required") if one["required"] else msg("cli.optional")
        if one["default"] not in (None, "", [], {}):
            need = msg("cli.default", value=write_inline(one["default"]))
        print()
        output.show(msg("cli.argument", name=one["name"], label=one["label"]), "strong")
        output.show(msg("cli.argument_takes", takes=one["takes"], need=need))
        if offered := one["choices"]:
            more = ["…"] if len(offered) > _CHOICES_SHOWN else []
            output.show(msg("cli.argument_choices", choices=offered[:_CHOICES_SHOWN] + more))
        if one["help"]:
            output.show("    " + output.words(one["help"]), "faint")
