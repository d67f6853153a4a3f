import pytest

from tests.guards.world import World


@pytest.fixture
def world(db, dice, later, settings):
    settings.SERVESTATIC_USE_FINDERS = settings.SERVESTATIC_AUTOREFRESH = False
    return World(dice)
