import pytest
from django.core import mail

from accounts.models import Person
from tests.notifications.conftest import add_device, service  # noqa: F401
from tests.notifications.helpers import NOON, work
from tests.support.people import QUIET_NIGHTS
from tests.support.tables import Game


@pytest.fixture
def mails(db, later, time_machine, settings):
    """`mails(hours=1)` lets time pass from noon, and gives what was sent at the end of it."""
    settings.EMAIL_IS_PRINTED = False
    time_machine.move_to(NOON, tick=False)

    def after(**length):
        mail.outbox.clear()
        later(**length or {"minutes": 3})
        work()
        return list(mail.outbox)

    return after


@pytest.fixture
def start(mails):
    """A game whose first nudges have gone out."""

    def started(people=3, **room):
        game = Game(people, title="Sunday Club", **room)
        Person.objects.update(**QUIET_NIGHTS)
        mails()
        return game

    return started


@pytest.fixture
def game(start):
    return start()
