"""Someone's games, for "Download my data". They are read as the file is written."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from msgspec import Struct

from accounts import download
from accounts.models import Person
from games.actions import history, inviting
from games.actions.chat import people as chat
from games.models import Result, Seat, Table
from games.rulesets.base import Fact
from games.table.view import seen

MOVES_AT_ONCE = 2000


class _Event(Struct):
    at: datetime
    seat: int | None
    facts: list[Fact]


def export(person: Person) -> dict[str, Any]:
    return {"games": _games(person), **inviting.export(person), **chat.export(person)}


def _games(person: Person) -> Iterator[dict[str, Any]]:
    theirs = person.seats.select_related("table").defer("table__snapshot", "table__headlines")
    for seats in download.in_batches(theirs.order_by("table__created_at", "pk")):
        figures = Result.objects.filter(seat__in=seats).values()
        results = {row.pop("seat_id"): row for row in map(dict, figures)}
        for seat in seats:
            table = seat.table
            viewer = table.viewer_in(seat) if table.is_running else seat.number
            yield _game(seat, person, viewer, seat.held_since, table.version) | {
                "name": seat.name,
                "outcome": seat.outcome,
                "result": results.get(seat.pk),
                "standing_orders": seat.orders_state and seat.orders_state.orders,
            }
    passed_on = {"name": person.name, "outcome": "passed_on", "result": None}
    for former in download.each(
        person.former_seats.select_related("seat__table").order_by("left_at")
    ):
        seat = former.seat
        game = _game(seat, person, seat.number, former.first_move, former.last_move)
        yield game | passed_on | {"standing_orders": None}


def _game(
    seat: Seat, person: Person, viewer: int | None, first_move: int, last_move: int
) -> dict[str, Any]:
    """It stops at their last move, since later secrets of the seat are someone else's."""
    table = seat.table
    notes = [text for offer, text in seat.offer_notes.items() if seat.author_of(offer) == person.pk]
    return {
        "title": table.title,
        "game": table.game,
        "status": table.status,
        "created_at": table.created_at,
        "seat": seat.number,
        "token": seat.token,
        "color": seat.color,
        "first_move": first_move,
        "last_move": last_move,
        "offer_notes": [] if viewer is None else notes,
        "events": _events(table, viewer, last_move),
    }


def _events(table: Table, viewer: int | None, last_move: int) -> Iterator[_Event]:
    ruleset = table.ruleset
    for after in range(0, last_move, MOVES_AT_ONCE):
        for _number, entry in history.entries(table, after, min(after + MOVES_AT_ONCE, last_move)):
            move = seen(ruleset, entry, viewer)
            yield _Event(move.at, move.seat, move.facts)
