"""The same people and the same terms, in a new lobby."""

from contextlib import suppress
from uuid import UUID

from django.utils.translation import gettext

from accounts import coins
from accounts.errors import UserError
from accounts.models import Block, Person
from games.actions import lobby, local, rooms, table_settings
from games.actions.chat.writing import announce
from games.actions.cpus import seating
from games.actions.locked_table import LockedTable
from games.actions.locking import lock_table
from games.actions.nudges.writer import NudgeWriter, notice_key
from games.errors import Illegal
from games.models import Seat, Table
from games.rulesets.phrase import Who
from games.rulesets.phrase import phrase as _
from games.table.state import Status
from games.table.terms import Mode
from notifications import outbox, topics

SUBJECT = "rematch"


def rematch(table_id: UUID, person: Person, *, nonce: str = "") -> Table:
    """Open the table's rematch, or join it, or watch it if it has begun."""
    with lock_table(table_id) as locked:
        table, seat = locked.table, locked.seat_of(person)
        if table.status != Status.FINISHED:
            raise Illegal(gettext("A rematch can begin once this game is over."))
        _drop_tokens_not_owned(locked, person)
        again = table.rematch
        if again is None or again.status == Status.CLOSED:
            again = _open(locked, seat, person, nonce)
        outbox.withdraw([notice_key(table, seat.number, SUBJECT)])
    if again.started_at:
        return lobby.watch(again.pk, person)
    return lobby.join(again.pk, person, token=seat.token, nonce=nonce)


def _drop_tokens_not_owned(locked: LockedTable, person: Person) -> None:
    """A seat taken from a guest may have a token that they bought. This is not saved."""
    owned = coins.tokens_of(person)
    for seat in locked.seats:
        if seat.person_id == person.pk and seat.token not in owned:
            seat.token = ""


def _open(locked: LockedTable, seat: Seat, host: Person, nonce: str) -> Table:
    table, rules = locked.table, locked.table.house_rules
    room = rooms.Room(
        game=table.game,
        mode=Mode(table.mode),
        turn_hours=table.turn_hours,
        preset=table.preset,
        rules={option.key: getattr(rules, option.key) for option in table.ruleset.options},
        grace=table.grace,
        orders=table.allows_orders,
        title=table.title,
    )
    lineup = local.Lineup.at(table, locked.seats)
    if table.is_local:
        table.rematch = again = local.start(host, room, lineup, nonce=nonce)
        return again
    table.rematch = again = rooms.open_room(host, room, token=seat.token, nonce=nonce)
    for character, level in lineup.cpus:
        seating.add(again.pk, host, character, level)
    if (webhook := topics.webhook_for(str(table.pk))) and not webhook.is_broken:
        with suppress(UserError):  # The rematch matters more than its channel.
            table_settings.set_webhook(again.pk, host, webhook.url)
    announce(table.pk, SUBJECT, seat)
    _invite(locked, seat, again)
    return again


def _invite(locked: LockedTable, host: Seat, again: Table) -> None:
    left_out = {
        host.person_id,
        *Block.objects.filter(blocker=host.person).values_list("blocked", flat=True),
        *Block.objects.filter(blocked=host.person).values_list("blocker", flat=True),
    }
    writer = NudgeWriter(locked.table, locked.seats)
    title = _("{who} wants a rematch", who=Who(host.number))
    line = _("Same table, same rules. One tap takes your seat.")
    others = [seat.number for seat in locked.seats if seat.person_id not in left_out]
    outbox.post(
        nudge
        for seat in [*others, None]
        for nudge in writer.to(
            seat, SUBJECT, outbox.Kind.LOBBY, title, line, expires_at=again.lobby_until
        )
    )
