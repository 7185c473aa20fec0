from resleeve.core.messages import verbatim
from resleeve.text import sort_key


def test_umlauts_accents_case_and_numbers_sort_as_in_a_dictionary():
    names = ["Anker", "Ärmel", "auge", "Éclair", "Fuß", "Fütterung", "Öl", "Wache 2", "Wache 10", "Zange"]
    assert sorted(names[5:] + names[:5], key=sort_key) == names


def test_a_message_sorts_by_its_wording_in_the_readers_language():
    arm, eye = verbatim("Claw", de="Kralle"), verbatim("Eye", de="Auge")
    assert sorted([eye, arm], key=lambda label: sort_key(label, "en")) == [arm, eye]
    assert sorted([arm, eye], key=lambda label: sort_key(label, "de")) == [eye, arm]
