"""A club's games as its templates get them: plain values, and no row of a table."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from clubs.models import ClubGame, Member, Placing
from games import titles
from games.actions import invitations
from games.models import Seat, Table
from games.models.seat import Outcome, seat_of
from games.models.sql import seats_by_table
from games.pages.summary import Summary, describe
from games.pages.table_info import SeatInfo, TableInfo
from games.translating import spoken


class Player(NamedTuple):
    seat: SeatInfo
    won: bool
    placing: Placing | None
    """A CPU has none, nor has someone from outside the club."""


class GameCard(NamedTuple):
    id: UUID
    title: str
    game: str
    season: str
    stage: str
    is_rated: bool
    scores_points: bool
    is_mine: bool
    players: list[Player]
    changed_at: datetime
    deadline: datetime | None
    summary: Summary | None
    """This and the rest are for an open table."""
    empty_seats: range
    has_room: bool

    @property
    def names(self) -> str:
        return ", ".join(player.seat.name for player in self.players)


def cards(games: Iterable[ClubGame], reader: Member) -> list[GameCard]:
    games = list(games)
    if not games:
        return []
    tables = Table.objects.defer("snapshot").in_bulk([game.table_id for game in games])
    seats = seats_by_table(list(tables.values()))
    placings: dict[int, dict[int, Placing]] = defaultdict(dict)
    for placing in Placing.objects.filter(game__in=games, place__isnull=False):
        placings[placing.game_id][placing.seat] = placing
    return [
        _card(game, tables[game.table_id], seats[game.table_id], placings[game.pk], reader)
        for game in games
        if game.table_id in tables  # A closed lobby may just have been tidied away.
    ]


def _card(
    game: ClubGame,
    table: Table,
    seats: Sequence[Seat],
    placings: dict[int, Placing],
    reader: Member,
) -> GameCard:
    players = [
        Player(SeatInfo.of(seat), seat.outcome == Outcome.WON, placings.get(seat.number))
        for seat in seats
    ]
    last = len(seats)
    players.sort(key=lambda one: (not one.won, (one.placing and one.placing.place) or last))
    is_open = game.stage == ClubGame.Stage.OPEN
    return GameCard(
        id=table.pk,
        title=titles.shown(table.title),
        game=spoken(table.ruleset.title),
        season=game.season.title if game.season else "",
        stage=game.stage,
        is_rated=game.is_rated,
        scores_points=game.scores_points,
        is_mine=seat_of(table, seats, reader.person_id) is not None,
        players=players,
        changed_at=table.changed_at,
        deadline=game.deadline,
        summary=describe(TableInfo.of(table)) if is_open else None,
        empty_seats=range(len(seats), table.start_at_players or 0) if is_open else range(0),
        has_room=is_open and invitations.has_room(table, seats, reader.person_id),
    )
