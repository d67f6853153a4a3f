"""How much of its table's log each seat has been shown, and so where "Since you left" starts.

A bookmark moves only past what a page has shown to a person. So a move that is made by the API or
from a notification leaves it where it is.
"""

from itertools import takewhile

from django.db.models import F
from django.utils import timezone

from games.actions import history
from games.actions.access import TableAccess
from games.models import Seat, Table
from games.table.engine import How
from games.table.terms import timetable
from games.table.view import seen


def note_arrival(table: Table, seat: Seat) -> None:
    """A prompt reload that brings nothing new tells the same account again.

    So does any prompt arrival at a live table, where a page's socket arrives just after the page.
    """
    now = timezone.now()
    is_prompt = seat.seen_at and now - seat.seen_at <= timetable(table.terms).orders.visit
    if not (is_prompt and (table.is_live or table.version == seat.seen_version)):
        seat.left_version = seat.seen_version
    seat.seen_at, seat.seen_version = now, table.version
    seat.save(update_fields=["seen_at", "seen_version", "left_version"])


def take_back_arrival(seat: Seat, version: int) -> None:
    """The page that was sent at that version turned out to be in a background tab."""
    Seat.objects.filter(pk=seat.pk, seen_version=version).update(seen_version=F("left_version"))


def note_watched(seat: Seat, after: int, until: int) -> None:
    """These moves count only if all that came before them has been shown too."""
    follows_on = Seat.objects.filter(pk=seat.pk, seen_version__range=(after, until))
    follows_on.update(seen_version=until, left_version=until)


def note_plain_move(seat: Seat, moved: TableAccess) -> None:
    """The account that the page held has been read. The next page tells of anything else."""
    _finish_account(seat, _through_own_move(moved, seat.number, seat.seen_version))


def note_move_by_link(seat: Seat, moved: TableAccess, shown: int) -> None:
    """Only a move proves that a person, and no mail scanner, opened the page at version `shown`.

    A link shows what the public may know. If that left anything out, the table tells it all again.
    """
    table, until = moved.table, _through_own_move(moved, seat.number, shown)
    Seat.objects.filter(pk=seat.pk, link_version__lt=until).update(link_version=until)
    if shown >= seat.seen_version and all(
        seen(table.ruleset, entry, seat.number) == seen(table.ruleset, entry, None)
        for _number, entry in history.entries(table, max(seat.seen_version, 1), shown)
    ):
        _finish_account(seat, until)


def _finish_account(seat: Seat, until: int) -> None:
    unchanged = Seat.objects.filter(pk=seat.pk, seen_version=seat.seen_version)
    unchanged.update(seen_version=until, left_version=until)


def _through_own_move(moved: TableAccess, seat: int, shown: int) -> int:
    """A player knows their own move, if it is the very next thing after what they were shown."""
    entries = moved.engine.entries if moved.engine else []
    if shown != moved.table.version - len(entries):
        return shown
    own = takewhile(lambda one: one.seat == seat and one.how not in (How.ORDER, How.SAFE), entries)
    return shown + len(list(own))
