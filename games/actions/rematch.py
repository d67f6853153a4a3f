"""The same people and the same terms, in a new lobby."""

from contextlib import suppress
from dataclasses import replace
from uuid import UUID

from django.utils.translation import gettext as _

from accounts import coins
from accounts.errors import UserError
from accounts.models import Person
from games.actions import hooks, inviting, lobby, local, rooms, table_settings
from games.actions.chat.writing import announce
from games.actions.cpus import seating
from games.actions.locked_table import LockedTable
from games.actions.locking import lock_table
from games.actions.nudges.lobby import REMATCH, SAME_AGAIN
from games.actions.nudges.writer import NudgeWriter
from games.actions.player_states import wants_rematch
from games.errors import Illegal
from games.models import Invitation, Seat, Table
from games.models.sql import seats_at
from games.rulesets.phrase import Who
from games.table.state import Status
from games.table.terms import Mode
from notifications import outbox, topics


def rematch(table_id: UUID, person: Person, *, nonce: str = "") -> Table:
    """Open the table's rematch, or join it, or watch it if it has begun."""
    with lock_table(table_id) as locked:
        table, seat = locked.table, locked.seat_of(person)
        if table.status != Status.FINISHED:
            raise Illegal(_("A rematch can begin once this game is over."))
        again = table.rematch
        if again is None or again.status == Status.CLOSED:
            again = _open(locked, seat, person, nonce)
    if again.started_at:
        return lobby.watch(again.pk, person)
    return lobby.join(again.pk, person, nonce=nonce)


def _open(locked: LockedTable, seat: Seat, host: Person, nonce: str) -> Table:
    table, rules = locked.table, locked.table.house_rules
    # The rematch may have other seats.
    left_open = table.ruleset.presets[table.preset].seat_keys if table.fits_seats else set()
    keys = {option.key for option in table.ruleset.options} - left_open
    room = rooms.Room(
        game=table.game,
        mode=Mode(table.mode),
        turn_hours=table.turn_hours,
        preset=table.preset,
        rules={key: getattr(rules, key) for key in keys},
        grace=table.grace,
        orders=table.allows_orders,
        last_strike=table.terms.last_strike,
        title=table.title,
        # It starts by itself once everyone is back, if the last game could have.
        start_at_players=table.start_at_players and len(locked.seats),
        weekend_zone=table.weekend_zone,
        fair_trades=table.fair_trades,
        seat_links=table.allows_seat_links,
    )
    if table.is_local:
        lineup = _equipped(local.Lineup.at(table, locked.seats), host)
        table.rematch = again = local.start(host, room, lineup, nonce=nonce)
        return again
    token = coins.tokens_of(host, last=seat.token)[0]
    table.rematch = again = rooms.open_room(host, room, token=token, nonce=nonce, color=seat.color)
    hooks.rematch_opened(table, again)
    for cpu in sorted((one for one in locked.seats if one.is_cpu), key=lambda one: one.pk):
        seating.add(again.pk, host, cpu.token, cpu.level, cpu.color)
    if (webhook := topics.webhook_for(str(table.pk))) and not webhook.is_broken:
        with suppress(UserError):  # The rematch matters more than its channel.
            table_settings.set_webhook(again.pk, host, webhook.url, webhook.language)
    announce(table.pk, REMATCH, seat)
    _invite(locked, seat, host, again)
    return again


def _equipped(lineup: local.Lineup, owner: Person) -> local.Lineup:
    """The owner's token goes to the first player, as on the form, unless another had it."""
    owned = coins.tokens_of(owner, last=lineup.players[0][1])
    # A seat taken from a guest may have a token that they bought.
    players = [(name, token if token in owned else "") for name, token in lineup.players]
    if all(token != owned[0] for _name, token in players):
        players[0] = (players[0][0], owned[0])
    return replace(lineup, players=players)


def _invite(locked: LockedTable, seat: Seat, host: Person, again: Table) -> None:
    table = locked.table
    left_out = {None, host.pk, *host.blocking.values_list("blocked", flat=True)}
    others = {one.person_id: one for one in locked.seats if one.person_id not in left_out}
    common = {"table": again, "sender": host, "rematch_of": table}
    new = [
        Invitation(**common, person=one.person, token=one.token, color=one.color)
        for one in others.values()
    ]
    inviting.send(again, seats_at(again), new)
    to_group = NudgeWriter(table, locked.seats).to(
        None,
        REMATCH,
        outbox.Kind.LOBBY,
        wants_rematch([Who(seat.number)]),
        SAME_AGAIN,
        expires_at=again.lobby_until,
    )
    outbox.post(to_group)
