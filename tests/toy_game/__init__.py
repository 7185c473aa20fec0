"""Lighthouse, a toy game that only the tests know. `RESLEEVE_GAMES=tests.toy_game` registers it.

It has only the parts that every game needs, so it also shows that the others are optional.
"""

from resleeve.core.plugins import Plugin

PLUGIN = Plugin(
    key="lighthouse",
    rules="tests.toy_game.rules:GAME",
    outline="tests.toy_game.outline",
    wording="tests.toy_game.wording",
)
