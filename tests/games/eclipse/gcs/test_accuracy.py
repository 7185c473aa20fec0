import json
from collections import Counter

from resleeve.core.model import json_number
from resleeve.games.eclipse.gcs.reader import RowReader
from resleeve.rules.gurps.engine import Build, Figures, load
from resleeve.rules.gurps.rows import walk
from tests.games.eclipse.gcs.comparing import amount, compared, rows_in

SCRIPTED = "its price or weight is a script, which is never run, or it holds such an item"
KNOWN = {
    ("Rudolf Vautour", "Heavy Warhorse"): SCRIPTED,
    ("Rudolf Vautour", "Carried Weight"): SCRIPTED,
    ("Rudolf Vautour", "Rider & Rider's Gear"): SCRIPTED,
}


def test_every_figure_of_every_sample_sheet_equals_gcs_or_has_a_known_cause(library):
    counts, different = Counter(), {}
    paths = list(library.rglob("*.gcs"))
    for path in paths:
        for group, what, theirs, ours in compared(json.loads(path.read_bytes())):
            counts[group] += 1
            if theirs != ours:
                different[path.stem, what] = (theirs, ours)
    assert different.keys() == KNOWN.keys(), different
    assert len(paths) == 220
    assert len(counts) == 8 and min(counts.values()) > 1000


def test_costs_prices_and_weights_in_lists_and_templates_equal_gcs(library):
    theirs, ours = [], []
    for path in (path for suffix in ("adq", "eqp", "gct") for path in library.rglob(f"*.{suffix}")):
        data = json.loads(path.read_bytes())
        stored = data.get("rows" if path.suffix == ".adq" else "traits", [])
        traits = RowReader().rows("trait", stored, "rows")
        computed = Figures(Build((), traits=traits))
        theirs += [row["calc"]["points"] for row in rows_in(stored)]
        ours += [computed.cost(trait).total for trait in walk(traits)]
        stored = data.get("rows" if path.suffix == ".eqp" else "equipment", [])
        for calc in (row["calc"] for row in rows_in(stored)):
            theirs += [calc["extended_value"], amount(calc["extended_weight"])]
        for item in walk(RowReader().rows("equipment", stored, "rows")):
            ours += [json_number(load.total_price(item)), json_number(load.total_weight(item))]
    assert ours == theirs
    assert len(ours) > 8000
