"""The form for each kind of homebrew. What a form does not ask for is kept as it was."""

from collections.abc import Mapping

from resleeve.games.eclipse.pages.editors import (
    EquipmentEditor,
    MorphEditor,
    SkillEditor,
    TraitEditor,
)
from resleeve.server.pages.catalogue.editors.general import Editor, ImplantEditor

EDITORS: Mapping[str, type[Editor]] = {
    "implants": ImplantEditor,
    "morphs": MorphEditor,
    "skills": SkillEditor,
    "traits": TraitEditor,
    "equipment": EquipmentEditor,
    **dict.fromkeys(
        ("lineages", "templates", "weapons", "armour", "items", "spells", "quirks", "foes"), Editor
    ),
}
