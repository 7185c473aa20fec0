"""Characters on disk. Saving changes only what has changed: comments, key order and style stay."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from resleeve.core import limits
from resleeve.core.errors import InputError
from resleeve.formats import documents
from resleeve.formats.backups import BACKUPS, CHANGES, without_backups
from resleeve.formats.characters import from_document, to_document
from resleeve.formats.document_update import revised
from resleeve.formats.documents import Document
from resleeve.formats.files import check_size, write_atomically
from resleeve.formats.game_files import format_of
from resleeve.formats.yaml.editing import edit
from resleeve.rules.common.character import Character


def character_in(document: Document) -> Character:
    """The character in a document. Another program's file is refused with what to do about it."""
    with document.placing():
        if foreign := format_of(document):
            raise InputError(foreign.not_playable)
        return from_document(document.data)


def load_character(path: Path | str) -> Character:
    """The character in a file. Raises `InputError`, with the file, the line and the cause."""
    return character_in(documents.read(path))


def save_character(character: Character, path: Path | str, *, overwrite: bool = True) -> None:
    """A character file that is already there is edited. A new one is JSON if its name ends in `.json`."""
    write_atomically(path, content_for(character, path), overwrite=overwrite)


def content_for(character: Character, path: Path | str) -> bytes:
    """What `save_character` writes. It refuses what could not be read again."""
    document = _existing(Path(path))
    syntax = document.syntax if document else documents.syntax_for(path)
    limit = limits.FILE_BYTES if syntax == "json" else limits.YAML_BYTES
    brief = to_document(character, room=limit // 2)
    text = _edited(document, character, brief) if document else documents.dump(brief, syntax)
    if document:
        text = text.replace("\n", document.line_end)
    content = text.encode()
    check_size(len(content), limit, str(path))
    documents.parse(content, str(path))
    return content


def _existing(path: Path) -> Document | None:
    with suppress(InputError, OSError):
        if path.is_file():
            document = documents.read(path)
            from_document(document.data)
            return document
    return None


def _edited(document: Document, character: Character, brief: dict[str, Any]) -> str:
    if CHANGES in brief or CHANGES in document.data:  # differences are written anew, not edited
        rest = {key: value for key, value in document.data.items() if key not in (BACKUPS, CHANGES)}
        backups = {key: brief[key] for key in ("version", BACKUPS, CHANGES) if key in brief}
        data = revised(rest, without_backups(character)) | backups
    else:
        data = revised(document.data, character)
    if document.syntax == "yaml":
        return edit(document.text, data)
    margin = re.search(r"\n([ \t]+)\S", document.text)
    return json.dumps(data, ensure_ascii=False, indent=margin[1] if margin else None) + "\n"
