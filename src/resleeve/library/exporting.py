"""Writes a catalogue as a spreadsheet."""

from resleeve.core.errors import InputError
from resleeve.core.validation import unknown
from resleeve.formats.catalogue import KINDS, Catalogue

FORMATS = ("xlsx", "csv", "yaml", "json")


def spreadsheet(catalogue: Catalogue, format: str, language: str = "en") -> bytes:
    """The content of an `xlsx` or `csv` file, without the kinds that `left_out` names."""
    if format not in ("xlsx", "csv"):
        raise InputError(unknown(format, FORMATS))
    from resleeve.formats.spreadsheets import write_csv, write_xlsx

    return (write_csv if format == "csv" else write_xlsx)(catalogue, language)


def left_out(catalogue: Catalogue, format: str) -> list[str]:
    """The kinds that this format cannot hold."""
    return [kind for kind in catalogue.counts() if format in ("xlsx", "csv") and not KINDS[kind].spreadsheet]
