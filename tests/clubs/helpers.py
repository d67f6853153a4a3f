"""Clubs on the test database, made through the real actions."""

from random import Random

from django.utils import timezone

from clubs.actions import membership, seasons, sweeping, tables
from clubs.models import ClubGame, Record
from games.actions import rooms
from games.actions.locking import lock_table
from games.models.sql import seats_at
from games.table import interventions
from tests.recap.played import Played
from tests.support.people import make_person
from tests.support.tables import NAMES


def make_club(people=4, name="Sunday Cousins"):
    """`people` is a count, or people. The first is the organizer."""
    if isinstance(people, int):
        people = [make_person([*NAMES, f"Player {n}"][min(n, len(NAMES))]) for n in range(people)]
    club = membership.found(people[0], name).club
    for person in people[1:]:
        membership.join(club, person)
    return club, people


def make_season(club, people, *, start=True, room=None, **plan):
    """Its turns are long, so that time can pass without a strike."""
    room = rooms.Room(**{"turn_hours": 48} | (room or {}))
    season = seasons.create(club.pk, people[0], seasons.Plan(room=room, **plan))
    for person in people:
        seasons.sign_up(season.pk, person)
    if start:
        seasons.start(season.pk, people[0])
    season.refresh_from_db()
    return season


class ClubTable(Played):
    """A club's game that has started."""

    def __init__(self, table_id):
        self.id, self.random = table_id, Random("clubs")
        self.people = [seat.person for seat in seats_at(self.table)]
        self.url = self.table.get_absolute_url()

    @property
    def row(self):
        return ClubGame.objects.get(table=self.id)

    def finish(self, *best_first):
        """On the scores, with these people the richest in this order, and the rest tied."""
        extra = {self.people.index(one): 900 - 100 * n for n, one in enumerate(best_first)}
        self.rig(cash={seat: 1500 + more for seat, more in extra.items()})
        return self.call_off()

    def call_off(self):
        with lock_table(self.id) as locked:
            interventions.end(locked.engine)
        sweeping.sweep()
        return self

    def forfeit(self, person):
        self.move(self.people.index(person), "forfeit")
        sweeping.sweep()


def play(club, people, is_rated=True, **room):
    """An open table that these people have filled."""
    room = rooms.Room(start_at_players=len(people), **room)
    table = tables.post(club.pk, people[0], room, is_rated=is_rated)
    for person in people[1:]:
        tables.sit(table.pk, person)
    sweeping.sweep()
    return ClubTable(table.pk)


def tables_of(season, number=None):
    season.refresh_from_db()
    games = season.games.filter(round=number or season.round).order_by("pk")
    return [ClubTable(table_id) for table_id in games.values_list("table", flat=True)]


def to_next_round(season, later):
    """Only the clubs' sweep runs, so that nobody misses a turn meanwhile."""
    season.refresh_from_db()
    later(seconds=(season.deadline - timezone.now()).total_seconds(), sweep=False)
    sweeping.sweep()
    season.refresh_from_db()


def standings(season):
    return [(entry.member.name, entry.place, entry.points) for entry in season.entries.all()]


def records(club):
    rows = Record.objects.filter(member__club=club)
    return {row.member.name: (row.played, row.wins, row.rating) for row in rows}
