"""Encounters that a GM has prepared. Each holds copies of its foes, so it outlasts their catalogue."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from resleeve.core import limits
from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import msg
from resleeve.core.model import Model, Name
from resleeve.core.validation import validate
from resleeve.formats.characters import version_of
from resleeve.rules.common.character import free_id
from resleeve.rules.common.ids import slug
from resleeve.server.errors import not_found
from resleeve.server.services import documents, foes
from resleeve.server.services.access import CampaignAccess, require_gm
from resleeve.server.services.foes import Wanted
from resleeve.server.services.journal import writing
from resleeve.server.services.records import Record

KIND, VERSION = "encounter", 1
MOST_GROUPS = 20


class Plan(Model):
    area = "foes"

    name: Name
    foes: Annotated[tuple[Wanted, ...], Field(max_length=MOST_GROUPS)] = ()


class SavedEncounter(NamedTuple):
    id: str
    plan: Plan
    """Each of its `foes` holds a whole entry."""
    revision: int


def _read(document: documents.Document) -> SavedEncounter:
    version_of(document.content, VERSION)
    data = {key: value for key, value in document.content.items() if key != "version"}
    return SavedEncounter(document.key, validate(Plan, data, document.key), document.revision)


def every(access: CampaignAccess) -> list[SavedEncounter]:
    require_gm(access)
    return [_read(document) for document in documents.every(access, KIND)]


def get(access: CampaignAccess, id: str) -> SavedEncounter:
    require_gm(access)
    if not (document := documents.get(access, KIND, id)):
        raise not_found()
    return _read(document)


def _copied(access: CampaignAccess, groups: Sequence[Wanted]) -> list[dict[str, Any]]:
    copied = []
    for index, one in enumerate(groups):
        try:
            foe = foes.entry_of(access, one)
        except InputError as error:
            raise error.inside("foes", index) from None
        copied.append({"foe": foe.to_data(), "count": one.count, "hidden": one.hidden})
    return copied


def save(
    access: CampaignAccess, plan: Plan, id: str | None = None, *, base_revision: int | None = None
) -> SavedEncounter:
    """Without an `id` it is a new one, or takes the place of the one with its name."""
    require_gm(access)
    if sum(one.count for one in plan.foes) > limits.COMBATANTS:
        raise InputError(msg("encounter.refused.too_many", limit=limits.COMBATANTS)).inside("foes")
    content = {"version": VERSION, "name": plan.name, "foes": _copied(access, plan.foes)}
    with writing(access):
        if id is None:
            names = {one.id: one.plan.name for one in every(access)}
            new = free_id(slug(plan.name.encode("ascii", "ignore").decode()), names.keys())
            id = next((old for old, name in names.items() if name == plan.name), new)
        told = msg("foes.encounter_saved", name=plan.name)
        return _read(
            documents.put(access, KIND, id, content, base_revision=base_revision, told=told, undoable=True)
        )


def named(access: CampaignAccess, name: str) -> SavedEncounter:
    """The one of that name, which is made if there is none."""
    with writing(access):
        plan = validate(Plan, {"name": name})
        return next((one for one in every(access) if one.plan.name == plan.name), None) or save(access, plan)


def extend(access: CampaignAccess, id: str, wanted: Wanted, base_revision: int | None) -> SavedEncounter:
    """Adds foes. The same form sent twice adds them once."""
    with writing(access):
        saved, new = get(access, id), validate(Wanted, _copied(access, [wanted])[0])
        if saved.revision != base_revision and saved.plan.foes[-1:] == (new,):
            return saved
        return save(access, validate(Plan, {"name": saved.plan.name, "foes": (*saved.plan.foes, new)}), id)


def remove(access: CampaignAccess, id: str) -> None:
    documents.remove(access, KIND, id, undoable=True)


def start(access: CampaignAccess, id: str, *, language: str, key: str | None = None) -> list[Record]:
    """Makes its foes and starts the fight with the party, or adds them to it. It stays saved."""
    plan = get(access, id).plan
    if not plan.foes:
        raise Refused(msg("foes.empty_encounter", name=plan.name))
    return foes.add(access, plan.foes, language=language, fight=True, key=key)
