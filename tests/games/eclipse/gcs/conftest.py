import json

import pytest


@pytest.fixture(scope="session")
def library(shared_data):
    return shared_data / "gcs" / "Library"


@pytest.fixture(scope="session")
def real_sheets(library):
    return {path.stem: json.loads(path.read_bytes()) for path in sorted(library.rglob("*.gcs"))[::9]}
