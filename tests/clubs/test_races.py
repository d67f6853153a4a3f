"""Two workers, or a worker and a player, each with a database connection of their own."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import lifecycle
from clubs.actions import membership, seasons, sweeping
from clubs.models import Season
from games.models import Table
from tests.clubs.helpers import make_club, make_season, records, standings, tables_of
from tests.service.test_races import race
from tests.support.tables import keep_alive

pytestmark = pytest.mark.django_db(transaction=True)


def make_due(rows):
    then = timezone.now() - timedelta(seconds=1)
    rows.update(deadline=then, wake_at=then)
    keep_alive()


def sweep():
    keep_alive()
    sweeping.sweep()


def test_two_workers_and_an_organizer_begin_each_round_once(caplog):
    club, people = make_club(6)
    season = make_season(club, people, start=False, table_size=2)
    make_due(Season.objects)
    race(sweep, sweep, lambda: seasons.start(season.pk, people[0]))
    assert Table.objects.count() == 3
    make_due(Season.objects)
    race(sweep, sweep)
    assert (Table.objects.count(), Season.objects.get().round, caplog.text) == (6, 2, "")


def test_a_last_move_a_deletion_and_two_workers_count_each_table_once(caplog):
    club, people = make_club(6)
    season = make_season(club, people, table_size=2)
    one, other, _third = tables_of(season)
    make_due(season.games)
    race(sweep, sweep, lambda: one.move(0, "forfeit"), lambda: lifecycle.erase(other.people[0]))
    sweep()
    assert sorted(season.games.values_list("number", flat=True)) == [1, 2, 3]
    assert [played for played, _wins, _rating in records(club).values()] == [1] * 6
    assert sum(row[2] for row in standings(season)) >= 70 + 70 + 80
    assert caplog.text == ""


def test_two_organizers_who_leave_together_leave_one_behind():
    club, [ada, ben, _cleo] = make_club(3)
    club.members.filter(person=ben).update(is_organizer=True)
    race(lambda: membership.leave(club.pk, ada), lambda: membership.leave(club.pk, ben))
    assert [(one.name, one.is_organizer) for one in club.members.active()] == [("Cleo", True)]
