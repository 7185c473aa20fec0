from pathlib import Path

import pytest

import resleeve


@pytest.mark.parametrize(("file", "foe"), [("ada.yaml", "alley-bruiser"), ("kestrel.yaml", "dock-tough")])
def test_a_forecast_against_catalogue_foes_changes_no_file(typed, file, foe):
    before = Path(file).read_text()
    answer = typed(f"forecast-fight {file} --foe {foe}=4 --fights 5")
    assert (
        "The party wins" in answer.out and "0\u202f% to 43\u202f%" in answer.out and "stalemate" in answer.out
    )
    assert "Die Gruppe siegt" in typed(f"--language de forecast-fight {file} --foe {foe} --fights 1").out
    assert Path(file).read_text() == before


def test_the_command_the_function_and_a_table_agree(typed):
    found = typed("forecast-fight ada.yaml --foe ada.yaml --fights 5 --seed 2 --json").json
    table = resleeve.Table(ada := resleeve.load("ada.yaml"))
    table.add(foe := ada.copy(), foes=True)
    assert (
        found == resleeve.forecast_fight([ada], [foe], fights=5, seed=2) == table.forecast(fights=5, seed=2)
    )
    with pytest.raises(resleeve.InputError, match="both sides"):
        resleeve.forecast_fight([ada], [ada])
    with pytest.raises(resleeve.InputError, match="foes"):
        resleeve.forecast_fight([ada], ["Ghoul"])


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("--foe kestrel.yaml", 1, "Kestrel"),
        ("--foe dragon", 2, "dragon"),
        ("--foe ada.yaml=0", 2, "--foe"),
        ("--foe ada.yaml=999999", 2, "at most 40"),
        ("--foe ada.yaml --fights 0", 2, "--fights"),
    ],
)
def test_refusals(typed, words, status, cause):
    answer = typed(f"forecast-fight ada.yaml {words}")
    assert answer.status == status and cause in answer.err
