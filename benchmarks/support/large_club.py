"""A club with a long past, and what each of its pages, calls and chores costs.

Its finished seasons are rows copied from one real game. What is under way is started for real.
"""

from collections.abc import Callable
from copy import copy
from datetime import timedelta
from functools import partial
from random import Random
from uuid import uuid4

from django.db import connection, transaction
from django.utils import timezone

from accounts import lifecycle, throttle
from accounts.models import Person
from benchmarks.support.costs import Cost, cost
from clubs.actions import membership, records, results, seasons, standings, sweeping, tables
from clubs.models import Club, ClubGame, Entry, Member, Placing, Season
from clubs.rules import scoring
from games.actions import rooms
from games.models import Seat, Table
from games.models.seat import Outcome
from games.table import codec
from tests.clubs.helpers import make_season, tables_of
from tests.guards.world import Caller, undone
from tests.support.tables import Game

MEMBERS, GAMES = 20, 500
"""At a scale of 1."""
ROUNDS, SEATS, OPEN_TABLES = 5, 4, 3
TRIES = 15
ROOM = rooms.Room(preset="quick")


class LargeClub:
    def __init__(self, scale: int) -> None:
        throttle.reset_all()
        self.random, self.scale = Random(scale), scale
        self.people = Person.objects.bulk_create(
            Person(name=f"Member {number}", email=f"member{scale}.{number}@example.org")
            for number in range(MEMBERS * scale)
        )
        self.club: Club = membership.found(self.people[0], "The office").club
        Member.objects.bulk_create(Member(club=self.club, person=one) for one in self.people[1:])
        self.members = list(self.club.members.all())
        pattern = Game(SEATS, preset=ROOM.preset)
        for seat in range(1, SEATS):
            pattern.move(seat, "forfeit")
        with transaction.atomic():
            self._add_past(pattern.table)
        self.season: Season = make_season(self.club, self.people, room={"preset": ROOM.preset})
        for host in self.people[-OPEN_TABLES:]:
            tables.post(self.club.pk, host, ROOM)
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")

    def _add_past(self, pattern: Table) -> None:
        seats, tables_a_round = list(pattern.seats.all()), len(self.members) // SEATS
        rows: dict[type, list[object]] = {kind: [] for kind in (Table, Seat, ClubGame, Placing)}
        for number in range(GAMES * self.scale // (ROUNDS * tables_a_round)):
            season = self._finished_season(number)
            for round_number in range(1, ROUNDS + 1):
                order = self.random.sample(self.members, len(self.members))
                for first in range(0, len(order), SEATS):
                    players = order[first : first + SEATS]
                    for row in self._game(pattern, seats, players, season, round_number):
                        rows[type(row)].append(row)
        for kind, made in rows.items():
            kind.objects.bulk_create(made)  # type: ignore[attr-defined]
        self.club.save()
        records.rebuild(self.club)
        for season in self.club.seasons.all():
            standings.update(season)
            standings.award_trophy(season)

    def _finished_season(self, number: int) -> Season:
        self.past = season = self.club.seasons.create(
            name=f"Season {number + 1}",
            options=codec.encode(ROOM),
            rounds=ROUNDS,
            round=ROUNDS,
            days_between=7,
            table_size=SEATS,
            has_final=False,
            status=Season.Status.FINISHED,
            finished_at=timezone.now() - timedelta(days=100 - number),
        )
        Entry.objects.bulk_create(Entry(season=season, member=one) for one in self.members)
        return season

    def _game(
        self, pattern: Table, seats: list[Seat], players: list[Member], season: Season, round: int
    ) -> list[object]:
        self.club.last_result = number = self.club.last_result + 1
        table = copy(pattern)
        table.pk = uuid4()
        table.code = table.watch_key = f"{self.scale:x}{number:05}"
        game = ClubGame(
            table=table,
            club=self.club,
            game=table.game,
            season=season,
            round=round,
            is_rated=True,
            stage=ClubGame.Stage.OVER,
            number=number,
            counted_version=table.version,
        )
        rows: list[object] = [table, game]
        for at, (seat, member) in enumerate(zip(map(copy, seats), players, strict=True)):
            seat.pk, seat.table, seat.person_id = None, table, member.person_id
            seat.outcome = Outcome.FINISHED if at else Outcome.WON
            points = scoring.points(range(SEATS), at, forfeited=False, stood_in=False)
            placing = Placing(game=game, seat=at, member=member, place=at + 1, points=points)
            placing.won = not at
            rows += seat, placing
        return rows

    def pages(self) -> dict[str, Cost]:
        """Each shows a page's worth, so none may cost much more in a larger club."""
        club = self.club.get_absolute_url()
        parts = ("", "standings/", "history/", "playing/", "members/", "seasons/", "settings/")
        return self._gets(
            {f"/clubs/<club_id>/{part}": club + part for part in parts}
            | {
                "/clubs/<club_id>/history/, the oldest": f"{club}history/?before=20",
                "/seasons/<running>/": self.season.get_absolute_url(),
                "/seasons/<finished>/": self.past.get_absolute_url(),
            }
        )

    def whole_lists(self) -> dict[str, Cost]:
        """These give, or work through, every member or game."""
        club, season = f"/api/clubs/{self.club.pk}", f"/api/seasons/{self.past.pk}"
        parts = ("", "/members", "/standings", "/tables", "/results")
        costs = self._gets(
            {f"/api/clubs/<id>{part}": club + part for part in parts}
            | {
                "/api/seasons/<id>": season,
                "/seasons/<finished>/standings.csv": f"{self.past.get_absolute_url()}standings.csv",
            }
        )
        game = tables_of(self.season)[0]
        fresh = make_season(self.club, self.people, start=False, room={"preset": ROOM.preset})

        def finish_a_game() -> None:
            for seat in range(1, SEATS):
                game.move(seat, "forfeit")
            results.follow(game.row.pk)

        chores: dict[str, Callable[[], object]] = {
            "starting a round": partial(seasons.start, fresh.pk, self.people[0]),
            "ending a game and counting it": finish_a_game,
            "rebuilding the ratings": partial(records.rebuild, self.club),
            "deleting a member's account": partial(lifecycle.erase, self.people[1]),
            "an idle sweep": sweeping.sweep,
        }
        return costs | {name: cost(undone()(act), tries=1) for name, act in chores.items()}

    def _gets(self, addresses: dict[str, str]) -> dict[str, Cost]:
        reader, costs = Caller(self.people[0]), {}
        for name, address in addresses.items():
            assert reader.ask("GET", address).status_code == 200, address
            costs[name] = cost(partial(reader.ask, "GET", address), TRIES)
        return costs
