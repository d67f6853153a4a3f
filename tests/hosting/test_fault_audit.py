"""Each zero of the fault benchmark comes from a check that can fail."""

from datetime import timedelta

import pytest
from django.utils import timezone

from benchmarks.support import audit
from benchmarks.support.api_players import Acknowledged
from benchmarks.support.killable_site import Fault
from benchmarks.support.mailbox import Arrival
from games.models import Outage, Table
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def test_lost_and_doubled_moves_are_found():
    game = Game()
    before = game.table.version
    game.move(0, "roll")
    roll = Acknowledged(str(game.id), 0, before, game.table.version)
    assert audit.moves([roll]) == {"lost_moves": 0, "doubled_moves": 0}
    assert audit.moves([roll, roll]) == {"lost_moves": 1, "doubled_moves": 0}
    assert audit.moves([]) == {"lost_moves": 0, "doubled_moves": 1}


@pytest.mark.parametrize("credited", [True, False])
def test_a_strike_is_unfair_unless_the_outage_was_credited(later, credited):
    Game()
    start = timezone.now() + timedelta(hours=1)
    end = start + timedelta(hours=2)
    if credited:
        Outage.objects.create(start=start, end=end)
    later(hours=24)
    later(hours=2)
    found = audit.strikes([Fault("web", start.timestamp(), end.timestamp())])
    assert (found["strikes"], found["outage_strikes"]) == (1, 0 if credited else 1)


def test_lost_and_needlessly_repeated_nudges_are_found():
    arrivals = [Arrival("ada", b"1", at) for at in (10, 50, 90)]
    found = audit.nudges(["ada", "ben"], arrivals, [Fault("worker", 10.1, 13)])
    assert (found["lost_nudges"], found["repeated_nudges"], found["unexplained_repeats"]) == (
        1,
        2,
        1,
    )


def test_a_stuck_table_and_a_wrong_snapshot_are_found():
    game = Game()
    assert (audit.stuck_tables(0), audit.verify_failures()) == (0, 0)
    game.rig(cash={0: 1})
    Table.objects.update(clock_speed=2)
    assert (audit.stuck_tables(0), audit.verify_failures()) == (1, 1)
