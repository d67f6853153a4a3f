import pytest

from tests.guards.world import World


@pytest.fixture
def world(db, dice, later):
    return World(dice)
