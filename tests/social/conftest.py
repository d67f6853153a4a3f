import pytest

from tests.support.people import client_for, make_person
from tests.support.tables import Game


@pytest.fixture
def game(db):
    return Game()


@pytest.fixture
def moderator(db):
    return make_person("Mo", is_staff=True)


@pytest.fixture
def engine(moderator):
    """A moderator's browser."""
    return client_for(moderator)
