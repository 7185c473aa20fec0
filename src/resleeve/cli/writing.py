"""The files that commands make."""

from pathlib import Path

from resleeve.core.errors import InputError
from resleeve.core.messages import Message, msg
from resleeve.formats.files import write_atomically
from resleeve.rules.implants.implant import slug


def file_stem(name: str) -> str:
    return slug(name)[:60]


def write_new(path: Path, content: bytes | str, force: bool, cause: Message | None = None) -> None:
    try:
        write_atomically(path, content, overwrite=force)
    except InputError as error:
        if error.problems[0].cause == msg("files.exists"):
            raise InputError(cause or msg("cli.exists"), source=str(path)) from None
        raise
