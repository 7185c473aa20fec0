"""The public libraries that Resleeve can fetch. None of them is ever bundled."""

import os
from collections.abc import Mapping
from dataclasses import dataclass

from resleeve.core.messages import Message, msg

MIRROR = "RESLEEVE_LIBRARY_MIRROR"
"""Takes the place of GitHub's archive server, for a network without it."""


@dataclass(frozen=True)
class Source:
    name: str
    ruleset: str
    repository: str
    commit: str
    licence: str
    licence_page: str
    edition: str | None = None

    @property
    def title(self) -> Message:
        return msg(f"library.title.{self.name}")

    @property
    def credit(self) -> Message:
        return msg(f"library.credit.{self.ruleset}")

    @property
    def page(self) -> str:
        return f"https://github.com/{self.repository}/tree/{self.commit}"

    @property
    def archive(self) -> str:
        server = os.environ.get(MIRROR) or "https://codeload.github.com"
        return f"{server.rstrip('/')}/{self.repository}/zip/{self.commit}"


def _rulebook(edition: str) -> Source:
    return Source(
        edition,
        "phasesix",
        "SvenBroeckling/phasesix-rulebook",
        "e366505c5b26f75b2d181d15aeb97691d5930f11",
        "CC BY-NC-SA 4.0",
        "https://creativecommons.org/licenses/by-nc-sa/4.0/",
        edition,
    )


SOURCES: Mapping[str, Source] = {
    **{edition: _rulebook(edition) for edition in ("phasesix", "nexus", "tirakan")},
    "gcs": Source(
        "gcs",
        "eclipse",
        "richardwilkes/gcs_master_library",
        "0abbcf48156a7cd8ef7cb34d6744fc090a4af07c",
        "MPL 2.0",
        "https://www.mozilla.org/MPL/2.0/",
    ),
}
