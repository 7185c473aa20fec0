from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from resleeve.core.lazy import cached_property
from resleeve.core.model import Named


def test_a_property_is_computed_once_and_instances_do_not_wait_for_each_other():
    both_inside = Barrier(2, timeout=30)

    class Sheet:
        @cached_property
        def figure(self):
            both_inside.wait()
            return object()

    sheets = [Sheet(), Sheet()]
    with ThreadPoolExecutor(2) as pool:
        figures = list(pool.map(lambda sheet: sheet.figure, sheets))
    assert [sheet.figure for sheet in sheets] == figures


def test_a_changed_copy_of_a_model_forgets_what_was_cached():
    old = Named(name="Knife")
    assert str(old.label) == "Knife"
    assert str(old.replace(name="Fork").label) == "Fork"
