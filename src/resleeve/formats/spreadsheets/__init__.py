"""Homebrew implants and morphs in CSV and XLSX files, as German and English spreadsheets save them."""

from resleeve.formats.spreadsheets.reading import read_spreadsheet
from resleeve.formats.spreadsheets.writing import write_csv, write_xlsx

__all__ = ["read_spreadsheet", "write_csv", "write_xlsx"]
