"""The server's configuration. It is kept in environment variables, so that all its processes share it."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from resleeve.library.installed import data_folder


@dataclass(frozen=True)
class Config:
    data: Path
    database: str
    """A PostgreSQL URL, or empty for SQLite in the data folder."""
    public_url: str
    """The address of a proxy in front of the server."""
    lan_url: str
    """The address under which phones in the same network reach the server."""
    owner_token: str

    @property
    def sqlite_file(self) -> Path:
        return self.data / "resleeve.sqlite3"

    @property
    def backups(self) -> Path:
        return self.data / "backups"

    @property
    def https(self) -> bool:
        return self.public_url.startswith("https://")


@cache
def config() -> Config:
    return Config(
        data=data_folder().resolve(),
        database=os.environ.get("RESLEEVE_DATABASE", "").strip(),
        public_url=os.environ.get("RESLEEVE_URL", "").strip().rstrip("/"),
        lan_url=os.environ.get("RESLEEVE_LAN_URL", "").strip().rstrip("/"),
        owner_token=os.environ.get("RESLEEVE_OWNER_TOKEN", "").strip(),
    )


def set_up(**given: str | Path | None) -> None:
    """Starts Django. `data=...` takes the place of `RESLEEVE_DATA`, and so on."""
    import django

    os.environ.update({f"RESLEEVE_{name.upper()}": str(value) for name, value in given.items() if value})
    os.environ["DJANGO_SETTINGS_MODULE"] = "resleeve.server.settings"
    config.cache_clear()
    django.setup(set_prefix=False)
