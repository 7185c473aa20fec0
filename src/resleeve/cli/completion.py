"""Tab completion."""

from contextlib import suppress
from typing import Any

import typer

from resleeve.core.errors import ResleeveError


def action_names(ctx: typer.Context, incomplete: str) -> list[tuple[str, str]]:
    from resleeve.cli.output import words
    from resleeve.formats.character_files import load_character
    from resleeve.rules.games import game
    from resleeve.text import action_title

    with suppress(ResleeveError):
        actions = game(load_character(_given(ctx, "file", 0)).ruleset).actions
        return [(name, words(action_title(actions[name]))) for name in actions if name.startswith(incomplete)]
    return []


def action_arguments(ctx: typer.Context, incomplete: str) -> list[str]:
    """The action's keys, and after `key=` this character's choices for it."""
    from resleeve.cli.action_help import choices
    from resleeve.cli.output import words
    from resleeve.formats.character_files import load_character
    from resleeve.rules.play import action_type

    with suppress(ResleeveError):
        character = load_character(_given(ctx, "file", 0))
        fields = action_type(character.ruleset, _given(ctx, "action", 1)).model_fields
        key, has_value, _ = incomplete.partition("=")
        if has_value and key in fields:
            return [words(f"{key}={value}") for value in choices(fields[key], character)]
        return [f"{name}=" for name in fields]
    return []


def _given(ctx: typer.Context, name: str, position: int) -> str:
    found: Any = ctx.params.get(name) or next(iter(ctx.args[position:]), "")
    return str(found)


def starts() -> list[str]:
    from resleeve.library.starter import ready_characters
    from resleeve.rules.games import RULESETS

    return [*RULESETS, *ready_characters()]
