import re
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from resleeve.core.errors import InputError
from resleeve.formats.spreadsheets import read_spreadsheet
from resleeve.text import say

CASES = Path(__file__).parents[2] / "cases"
ENGLISH = (CASES / "implants.csv").read_text("utf-8")
GERMAN = (CASES / "implants.de.csv").read_text("utf-8-sig")
FIGURES = [
    ("generator", 850, "common", 2, -6, "passive", None, ({"torso": 2},), {}),
    (
        "sensor",
        Fraction("2400.5"),
        "rare",
        3,
        2,
        "active",
        None,
        ({"head": 1},),
        {"shooting": 2, "perception": 1},
    ),
    ("limb", 1200, "uncommon", 1, 1, "active", 3, ({"left_leg": 1}, {"right_leg": 1}), {"quickness": 1}),
]


def read(content, ruleset=None):
    return read_spreadsheet(content.encode() if isinstance(content, str) else content, "x.csv", ruleset)


def figures(content):
    return [
        (i.type, i.price, i.rarity, i.strain, i.energy, i.activation, i.charges, i.placements, i.effects)
        for i in read(content).catalogue.implants
    ]


def cell(column, text, ruleset=None):
    return read(f'name,{column}\nA,"{text}"\n', ruleset).catalogue.implants[0]


def complaint(content, language="en"):
    with pytest.raises(InputError) as caught:
        read(content)
    return say(caught.value.message, language)


def in_one_column(text):
    return "".join('"{}";;\n'.format(line.replace('"', '""')) for line in text.splitlines())


SAVED = {
    "english": ENGLISH,
    "german": GERMAN,
    **{page: GERMAN.encode(page) for page in ("cp1252", "utf-16", "utf-16-le", "utf-8-sig")},
    "unicode text": GERMAN.replace(";", "\t").encode("utf-16"),
    "old line ends": GERMAN.replace("\n", "\r"),
    "doubled line ends": GERMAN.replace("\n", "\r\r\n"),
    "separator line": "sep=;\n" + GERMAN,
    "capitals": GERMAN.upper(),
    "no umlauts": GERMAN.replace("ö", "oe").replace("ü", "ue").replace("ß", "ss"),
    "titles": "Our gear, by us\nName,Someone\n\n" + ENGLISH + "\nPrices as of May\n",
    "sum": ENGLISH + "Total,,4450.50,,6,-3,,,,,\n",
    "heading": ENGLISH.replace("Marksman", "Sensors,,,,,,,,,,\nMarksman"),
    "header again": ENGLISH.replace("Spring", ENGLISH.splitlines()[0] + "\nSpring"),
    "units": ENGLISH.replace("price", "Price (€)").replace("energy", "Energy in mA"),
    "units row": ENGLISH.replace("rules\n", "rules\n,,€,,points,mA,,,,,\n"),
    "one column": in_one_column(ENGLISH),
    "markdown": re.sub(r"(?m)^(.+)$", r"| \1 |", GERMAN.replace(";", " | ")),
    "stray quote": GERMAN.replace("Summt", '"Summt" leise'),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_it_is_saved_gives_the_same_figures(way):
    assert figures(SAVED[way]) == FIGURES


@pytest.mark.parametrize(
    ("text", "price"),
    [
        *[
            (text, "2400.5")
            for text in ("2.400,50", "2,400.50", "2 400,5", "2'400.50", "2400,5 €", "$2,400.50")
        ],
        *[(text, "1200") for text in ("1,200", "1 200", "1.2E+03", "1200,-", "1.200,00 EUR", "１２００ cr")],
        ("1.200.000", "1200000"),
        ("0,125", "0.125"),
        ("-", "0"),
    ],
)
def test_numbers(text, price):
    assert cell("price", text).price == Fraction(price)


@pytest.mark.parametrize("text", ["-6", "−6 mA", "– 6", "6-", "(6)", "-6mAh", "-6,0", "'-6"])
def test_negative_numbers(text):
    assert cell("energy", text).energy == -6


@pytest.mark.parametrize(
    ("sheet", "price"),
    [
        ("Name;Preis\nA;1.200", 1200),
        ("Name,Preis\nA,1.200", 1200),
        ("name;price\nA;1.200\nB;3,50", 1200),
        ("name,price\nA,1.200\nB,3.50", Fraction("1.2")),
        ("name,price\nA,1.200", None),
        ("name;price\nA;1.200", None),
        ("Name;Preis\nA;1,200", None),
        ("Name;Preis\nA;1.200\nB;3.50", None),
        ("Name;Preis\nA;1.200\nB;3,50\nC;4.50", None),
    ],
)
def test_three_digits_after_a_mark_are_read_by_the_sheet_or_refused(sheet, price):
    if price is None:
        assert re.search(r"row 2, column B .*ambiguous. Write 1200 or 1[.,]2$", complaint(sheet))
    else:
        assert read(sheet).catalogue.implants[0].price == price


@pytest.mark.parametrize(
    ("text", "placements"),
    [
        ("Torso: 2 + Kopf (1)", [{"torso": 2, "head": 1}]),
        ("2x torso and 1 head", [{"torso": 2, "head": 1}]),
        ("head", [{"head": 1}]),
        ("linkes oder rechtes Bein 2", [{"left_leg": 2}, {"right_leg": 2}]),
        ("left_arm 1 / right_arm 1 / Left Arm 1", [{"left_arm": 1}, {"right_arm": 1}]),
        ("arms 1, torso 1 or legs 2", [{"arms": 1, "torso": 1}, {"legs": 2}]),
        ("keine", []),
    ],
)
def test_slots(text, placements):
    assert list(cell("slots", text).placements) == placements


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("Täuschen und Betrügen +1; Erste Hilfe: −2", {"deception": 1, "first_aid": -2}),
        ("+2 shooting and +1 to Perception", {"shooting": 2, "perception": 1}),
        ("Schiessen+2 und Kraft (+1)", {"shooting": 2, "strength": 1}),
        ("ST +1\nSurgery +2", {"st": 1, "Surgery": 2}),
        ("Wissen: Imkerei +2, skill: Drone Racing +1", {"knowledge.Imkerei": 2, "Drone Racing": 1}),
    ],
)
def test_effects(text, effects):
    assert cell("effects", text).effects == effects


def test_the_campaign_settles_words_that_both_games_use():
    assert cell("effects", "Perception +1, stealth +2", "eclipse").effects == {"per": 1, "Stealth": 2}


@pytest.mark.parametrize(
    ("column", "text", "cause"),
    [
        ("price", "about 850", "not a number"),
        ("price", "12k", "not a number"),
        ("price", "1,20,0", "not a number"),
        ("price", "NaN", "not a number"),
        ("price", "01.02.2024", "not a number"),
        ("price", "-5", "at least 0"),
        ("price", "1e99", "at most"),
        ("strain", "1.5", "whole number"),
        ("strain", "2-3", "not a number"),
        ("strain", "?", "not a number"),
        ("energy", "2 A", "unit"),
        ("energy", "#DIV/0!", "error"),
        ("rarity", "rar", "did you mean"),
        ("slots", "tail 1", "not known"),
        ("slots", "head -1", "not a region"),
        ("slots", "head 1,5", "not a region"),
        ("slots", "head or torso 2", "not a region"),
        ("effects", "shoting +2", "did you mean “shooting”"),
        ("effects", "shooting", "whole number"),
        ("effects", "shooting +1.5", "whole number"),
        ("effects", "shooting +1, Schießen +1", "twice"),
        ("more", "{atack: {}}", "did you mean “attack”"),
    ],
)
def test_a_wrong_cell_is_named(column, text, cause):
    said = complaint(f'Title\n\nname,{column}\nGood,\nBad,"{text}"\n')
    assert said.startswith(f"x.csv, row 5, column B ({column}): ")
    assert cause in said


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("just some words\n", "no header"),
        ("price,strain,energy\n1,2,3\n", "no column “name”"),
        ("name,price\n,5\nB,6\n", "row 2, column A (name): is missing"),
        ("name,price\nA,12,5\n", "beyond the header"),
        ("name,price,Preis\nA,1,2\n", "means the same"),
        ("name,price,strian\nA,1,2\n", "did you mean “strain”"),
        ("name,price (k€)\nA,1\n", "not converted"),
        ('name,rules\nA,"open\nB,"x"\n', "row 2: a quotation mark"),
        ("name,id\nA,a\nB,a\n", "used twice"),
        ("name,price\n" + "A,1\n" * 10_001, "too large"),
        (b"\xd0\xcf\x11\xe0rest", "Save it as XLSX"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_wrong_file(content, cause):
    assert cause in complaint(content)


def test_every_wrong_cell_is_named_at_once_and_in_german():
    said = complaint(GERMAN.replace(";850;", ";viel;").replace("Kopf 1", "Zopf 1"), "de")
    assert re.findall(r"Zeile \d, Spalte \w", said) == ["Zeile 4, Spalte C", "Zeile 5, Spalte I"]


def test_what_is_passed_over_is_reported():
    reading = read("name,type,price,energy,colour\nA,gadget,,1,red\nA,generator,5,3,\nSum,,5,4,\n")
    assert [(i.id, i.type) for i in reading.catalogue.implants] == [("a", "gadget"), ("a-2", "generator")]
    report = say(list(reading.report))
    for words in ("(colour)", "type of your own", "free", "there already", "generator draws", "a sum"):
        assert words in report


def test_morphs():
    sheet = (
        "Name;Art;Preis;ST;DX;HT;FP;Bewegung;Boni;Vorteile\nKlotz;Synthmorph;12.000;14;9;12;–;4,5;Wille +1;"
    )
    block, cloud = read(sheet + "Unhealing, Night Vision 5 [5]\nWolke;Infomorph\n").catalogue.morphs
    assert (block.kind, block.price, block.st, block.fp, block.move) == ("synthmorph", 12000, 14, None, 4.5)
    assert block.bonuses == {"will": 1}
    assert [(t.name, t.level, t.points) for t in block.traits] == [
        ("Unhealing", None, None),
        ("Night Vision", 5, 5),
    ]
    assert (cloud.kind, cloud.price) == ("infomorph", None)


HEADS = [
    "name",
    "price",
    "strain",
    "energy",
    "slots",
    "effects",
    "epochs",
    "traits",
    "fp",
    "type",
    "more",
    "id",
    "charges",
]
WORDS = [
    "",
    "1",
    "1.200",
    "-",
    "+",
    ",",
    "(",
    ")",
    " ",
    " or ",
    "head",
    "shooting",
    "{",
    "}",
    ":",
    "²",
    "٣",
    "e9",
    '"',
]
cells = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=5).map("".join)


@given(st.lists(st.sampled_from(HEADS[1:]), min_size=1, max_size=3, unique=True), st.lists(cells, max_size=3))
def test_any_cells_are_read_or_refused(heads, row):
    quoted = ('"{}"'.format(text.replace('"', '""')) for text in ("A", *row[: len(heads)]))
    try:
        assert len(read(f"name;{';'.join(heads)}\n{';'.join(quoted)}\n").catalogue) <= 1
    except InputError as error:
        assert say(error.message, "de").startswith("x.csv")


@given(st.integers(0, len(GERMAN)), st.integers(0, 9), st.binary(max_size=6))
def test_any_damage_is_read_or_refused(at, cut, junk):
    content = GERMAN.encode()
    try:
        assert len(read(content[:at] + junk + content[at + cut :]).catalogue) <= 4
    except InputError as error:
        assert say(error.message).startswith("x.csv")
