import re
from pathlib import Path

from resleeve.library.reading import read_file

MANUAL = (Path(__file__).parents[2] / "docs" / "catalogues.md").read_text("utf-8")


def test_the_examples_are_read():
    examples = re.findall(r"```(csv|yaml)\n(.*?)```", MANUAL, re.DOTALL)
    counts = [read_file(text.encode(), f"example.{ending}").catalogue.counts() for ending, text in examples]
    assert counts == [{"implants": 1}, {"implants": 1, "templates": 1}]


def test_the_cells_that_it_shows_are_read():
    more, effects = (re.search(rf"\| {column} \|.*?`(.*)`", MANUAL)[1] for column in ("more", "effects"))
    [implant] = read_file(f"name;more;effects\nA;{more};{effects}".encode(), "a.csv").catalogue.implants
    assert (implant.hosts, implant.attack.damage, len(implant.effects)) == (True, 3, 4)
