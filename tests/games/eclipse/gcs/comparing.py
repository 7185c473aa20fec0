"""Sets our figures for a sheet beside the `calc` blocks that GCS wrote into it."""

import json

from resleeve.core.model import json_number
from resleeve.games.eclipse.gcs.sheets import read_sheet
from resleeve.rules.gurps.engine import Attack, load
from resleeve.rules.gurps.rows import walk
from resleeve.text import plain


def without_calc(data):
    if isinstance(data, dict):
        return {key: without_calc(value) for key, value in data.items() if key != "calc"}
    return [without_calc(item) for item in data] if isinstance(data, list) else data


def rows_in(rows):
    for row in rows:
        yield row
        yield from rows_in(row.get("children", []))


def amount(text):
    return float(str(text).removesuffix(" lb").replace(",", ""))


def compared(data):
    """Each figure as (group, what, GCS's, ours)."""
    sheet = read_sheet(json.loads(json.dumps(without_calc(data))))
    ours, computed, build = plain(sheet.figures()), sheet.computed, sheet.build
    for row in data["attributes"]:
        if "calc" in row:
            key = row["attr_id"]
            yield "attributes", key, row["calc"]["value"], ours["attributes"].get(key)
            yield "attribute costs", key, row["calc"]["points"], computed.attribute_points.get(key)
    for key in ("thrust", "swing", "move", "dodge"):
        yield "derived", key, data["calc"][key], ours[key]
    yield "derived", "lift", amount(data["calc"]["basic_lift"]), ours["basic_lift"]
    for location in data["settings"]["body_type"]["locations"]:
        found = {key: value.total for key, value in computed.protection(location["id"]).items()}
        yield "DR", location["id"], location["calc"]["dr"], found
    theirs = list(rows_in(data.get("traits", [])))
    for row, trait in zip(theirs, walk(build.traits), strict=True):
        points = computed.cost(trait).total if "children" in row else ours["trait_points"].get(row["id"], 0)
        yield "traits", row["name"], row["calc"]["points"], points
    skills = list(rows_in(data.get("skills", []) + data.get("spells", [])))
    for row in skills:
        if "calc" in row:
            yield "skills", row["name"], row["calc"].get("level"), ours["skill_levels"].get(row["id"])
    items = list(rows_in(data.get("equipment", []) + data.get("other_equipment", [])))
    for row, item in zip(items, walk(build.equipment), strict=True):
        calc = row["calc"]
        yield "equipment", item.name, amount(calc["extended_weight"]), json_number(load.total_weight(item))
        yield "equipment", item.name, calc["extended_value"], json_number(load.total_price(item))
    owners = [*walk(build.traits), *walk(build.skills), *walk(build.equipment)]
    for row, owner in zip(theirs + skills + items, owners, strict=True):
        for stored, weapon in zip(row.get("weapons", []), owner.weapons, strict=True):
            yield from _weapon(stored, Attack(computed, owner, weapon))


def _weapon(stored, attack):
    calc, what = stored.get("calc", {}), f"{attack.owner.name} {attack.usage}".strip()
    yield "weapons", f"{what}: level", calc.get("level", 0), int(attack.level or 0)
    yield "weapons", f"{what}: damage", calc.get("damage", "").strip(), attack.damage_text
    for key in ("parry", "block"):
        if key in calc:
            yield "weapons", f"{what}: {key}", int(calc[key].rstrip("UF")), int(getattr(attack, key) or 0)
    if "reach" in stored:
        yield "weapons", f"{what}: reach", calc.get("reach", stored["reach"]), attack.reach
    if "range" in calc:
        yield "weapons", f"{what}: range", amount(calc["range"].split("/")[-1]), attack.max_range
