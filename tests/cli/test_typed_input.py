from pathlib import Path

import pytest


def credits(typed):
    return typed("sheet kestrel.yaml --json").json["credits"]


@pytest.mark.parametrize(("amount", "left"), [("−2", 19998), ("1.000,-", 21000), ("50 €", 20050)])
def test_an_argument_is_read_as_people_write_it(typed, amount, left):
    assert typed("act kestrel.yaml give_money", f"amount={amount}").status == 0
    assert credits(typed) == left


@pytest.mark.parametrize(
    ("words", "whole"),
    [
        ("act kestrel.yaml give_money amount=12.000", "12000"),
        ("act kestrel.yaml give_money amount=12,000", "12000"),
        ("--language de act kestrel.yaml give_money amount=1.299", "1299"),
        ("library search --max-price 12.000", "12000"),
        ("plan ada.yaml --maximize shooting --budget 12.000", "12000"),
        ("plan ada.yaml --maximize shooting=1,000", "1000"),
    ],
)
def test_an_ambiguous_argument_is_refused(typed, words, whole):
    answer = typed(words)
    assert (answer.status, credits(typed)) == (2, 20000)
    assert f" {whole} " in answer.err


def test_an_edition_holds_for_a_single_file(typed):
    Path("items_phasesix_en.tex").write_text("")
    Path("own.csv").write_text("name,price\nEye,5\n")
    assert typed("library show items_phasesix_en.tex --edition phasesix").status == 0
    for file, said in (("items_phasesix_en.tex", "nexus"), ("own.csv", "no editions")):
        answer = typed(f"library show {file} --edition nexus")
        assert answer.status == 2
        assert said in answer.err


def test_a_catalogue_shows_german_prices(typed):
    Path("own.csv").write_text("name,price\nEye,2400.5\n")
    assert "2.400,50" in typed("--language de library show own.csv").out


def test_a_modifiers_cost_is_shown_in_german_notation(typed):
    Path("own.yaml").write_text("trait_modifiers: [{name: Costly, cost: x1.5}]")
    assert "x1,5" in typed("--language de library show own.yaml").out
