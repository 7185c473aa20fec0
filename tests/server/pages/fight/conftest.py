import pytest

from tests.server.pages.fight.scene import Scene


@pytest.fixture(params=["phasesix", "eclipse"])
def ruleset(request):
    return request.param


@pytest.fixture
def scene(owner, ruleset):
    return Scene(owner, ruleset)


@pytest.fixture
def live_scene(server, ruleset):
    return Scene(server.owner, ruleset)
