"""The results of secret Fright Checks, which are stored on the ego and are the GM's alone to know."""

from collections.abc import Sequence

from resleeve.rules.common.events import Event
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.ego import Ego


def _has_secrets(ego: Ego) -> bool:
    return any(result.secret for result in ego.frights)


def _open(ego: Ego) -> Ego:
    return (
        ego.replace(frights=tuple(one for one in ego.frights if not one.secret)) if _has_secrets(ego) else ego
    )


def without_secrets(me: EclipseCharacter) -> EclipseCharacter:
    if not (_has_secrets(me.ego) or any(_has_secrets(backup.ego) for backup in me.backups)):
        return me
    backups = (one.replace(ego=_open(one.ego)) if _has_secrets(one.ego) else one for one in me.backups)
    return me.replace(ego=_open(me.ego), backups=tuple(backups))


def with_secrets_of(me: EclipseCharacter, earlier: EclipseCharacter) -> EclipseCharacter:
    kept = tuple(result for result in earlier.ego.frights if result.secret)
    return me.with_ego(frights=(*_open(me.ego).frights, *kept)) if kept else me


def disclosed(me: EclipseCharacter, events: Sequence[Event]) -> EclipseCharacter:
    """The result that these events rolled on the table is now open, if it still waits."""
    totals = [one.message.values["total"] for one in events if one.message.code == "eclipse_mind.event.table"]
    results = list(me.ego.frights)
    for index, result in enumerate(results):
        if result.secret and result.total in totals:
            results[index] = result.replace(secret=False)
            return me.with_ego(frights=tuple(results))
    return me
