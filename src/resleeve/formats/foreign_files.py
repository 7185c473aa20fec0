"""Recognises other programs' files, so that the error can say what a file is and what to do."""

import re
from pathlib import PurePath

from resleeve.core.messages import Message, msg

_GCA_SUFFIXES = (".gca", ".gca4", ".gca5", ".gca5party", ".gdf")
_GCS_SUFFIXES = (".gcs", ".gct", ".adq", ".adm", ".skl", ".spl", ".eqp", ".eqm")
_SPREADSHEET_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_TEXT_DOCUMENT_SUFFIXES = (".doc", ".docx", ".odt", ".pages")
_CONTAINERS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SIGNATURES = {
    "pdf": rb"%PDF-",
    "picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyphei[cx]",
    "database": rb"SQLite format 3\x00",
    "text_document": rb"\{\\rtf",
}
_START = 4096


def foreign_cause(content: bytes, name: str) -> Message | None:
    """Why this file cannot be a character, script or catalogue in text form, if its kind is known."""
    suffix = PurePath(name).suffix.lower()
    if suffix in _GCA_SUFFIXES:
        return msg("foreign.gca")
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, content, re.DOTALL):
            return msg(f"foreign.{kind}")
    if content.startswith(_CONTAINERS):
        if suffix in _SPREADSHEET_SUFFIXES:
            return msg("foreign.spreadsheet")
        return msg("foreign.text_document" if suffix in _TEXT_DOCUMENT_SUFFIXES else "foreign.archive")
    # The marks that follow are ASCII, which UTF-16 only pads with zeros.
    start = content[:_START].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    is_markup = re.match(rb"<(?:\?xml|!doctype|html|gca5)\b", start, re.IGNORECASE)
    has_sections = re.match(rb"\[[A-Za-z ]+\]\r?\n", start)
    if (is_markup or has_sections) and re.search(rb"<gca5|\bGCA[45]?\b|GURPS Character Assistant", start):
        return msg("foreign.gca")
    if not is_markup:
        return None
    if re.search(rb"<html\b|<!doctype html", start, re.IGNORECASE):
        return msg("foreign.web_page")
    return msg("gcs.is_xml" if suffix in _GCS_SUFFIXES else "foreign.xml")
