"""The catalogue entries that the planner and the morph finder choose from."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from resleeve.formats.catalogue import Catalogue
from resleeve.library.reading import read_path


def entries(kind: str, paths: Iterable[str | PathLike[str]]) -> Sequence[Any]:
    """The entries in these files and folders, or by default in the starter data and installed libraries."""
    if catalogues := [read_path(Path(path), only=kind).catalogue for path in paths]:
        return Catalogue.gather((kind, entry) for found in catalogues for entry in found.of(kind)).of(kind)
    from resleeve.library.catalogue_set import CatalogueSet

    return CatalogueSet().entries(kind)
