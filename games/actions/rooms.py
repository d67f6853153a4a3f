"""Opening a room."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.models import Person
from accounts.throttle import Limit
from accounts.zones import zone_names
from games.actions import lobby, lobby_clock, uptime
from games.actions.locking import lock_table
from games.codes import new_code
from games.errors import Invalid, as_user_error
from games.models import Seat, Table
from games.rulesets.base import RuleViolation
from games.rulesets.registry import DEFAULT_GAME, RULESETS
from games.table import codec
from games.table.terms import TURN_HOURS, LastStrike, Mode
from games.titles import any_title
from games.translating import spoken

NEW_ROOMS = Limit("120/hour", "new-rooms")
# A school behind one address stays under these, and a script that makes guests does not.
NEW_ROOMS_BY_CALLER = (Limit("600/hour", "new-rooms-ip"), Limit("3000/day", "new-rooms-ip-day"))
GRACE_BY_DEFAULT = (8, 12)


@dataclass(frozen=True, kw_only=True)
class Room:
    game: str = DEFAULT_GAME
    mode: Mode = Mode.DAYS
    turn_hours: int = 24
    preset: str = "official"
    rules: Mapping[str, Any] = field(default_factory=dict)
    grace: bool = False
    orders: bool = True
    last_strike: LastStrike | None = None
    """By default, as the preset has it."""
    title: str = ""
    start_at_players: int | None = None
    """With None, only the host starts the game."""
    weekend_zone: str = ""
    """The time zone at whose weekends the clocks stop. With none, they run on."""
    fair_trades: bool = False
    seat_links: bool = True


def open_room(
    host: Person, room: Room, *, token: str = "", nonce: str = "", color: str = ""
) -> Table:
    table = draft(room)
    table.host = table.opened_by = host
    NEW_ROOMS.hit(host.pk)
    with transaction.atomic():
        save_with_free_code(table)
        lobby.new_seat(table, [], host, token, nonce, color).save()
    return table


@transaction.atomic
def start_with(people: Sequence[Person], room: Room) -> tuple[Table, list[Seat]]:
    """A game with no lobby and no host, in this playing order."""
    table = draft(room)
    save_with_free_code(table)
    with lock_table(table.pk) as locked:
        for person in people:
            locked.seats.append(lobby.new_seat(locked.table, locked.seats, person, "", ""))
        Seat.objects.bulk_create(locked.seats)
        locked.start_by_itself(keep_order=True)
    return locked.table, locked.seats


def count_for_caller(address: str) -> None:
    """Count a new game against a network address, or raise Throttled."""
    for limit in NEW_ROOMS_BY_CALLER:
        limit.hit(address)


def draft(room: Room) -> Table:
    """The table that these choices make, not yet saved. Refuses choices that make none."""
    ruleset = RULESETS.get(room.game)
    if ruleset is None:
        raise Invalid(_("The games here are: %(games)s.") % {"games": ", ".join(RULESETS)})
    if room.turn_hours not in TURN_HOURS:
        *shorter, longest = map(str, TURN_HOURS)
        message = _("The deadline can be %(shorter)s or %(longest)s hours.")
        raise Invalid(message % {"shorter": ", ".join(shorter), "longest": longest})
    lobby.require_player_count(ruleset, room.start_at_players)
    if room.weekend_zone and room.weekend_zone not in zone_names():
        raise Invalid(_("Name a time zone as in Europe/Berlin or America/New_York."))
    over_days = room.mode is Mode.DAYS
    try:
        rules = ruleset.choose_rules(room.preset, room.rules, over_days)
    except RuleViolation as reason:
        raise Invalid(as_user_error(reason).message) from reason
    name, plain = room.preset, next(iter(ruleset.presets))
    if ruleset.presets[name].days_only and rules == ruleset.choose_rules(
        plain, room.rules, over_days
    ):
        name = plain  # A table is not named after a preset that has changed nothing.
    preset = ruleset.presets[name]
    if preset.strict and room.last_strike is LastStrike.STAND_IN:
        message = _("%(preset)s allows no stand-in, so its last strike is a forfeit.")
        raise Invalid(message % {"preset": spoken(preset.title)}, "last_strike")
    usual = LastStrike.STAND_IN if preset.keeps_seats else LastStrike.FORFEIT
    table = Table(
        title=room.title or any_title(),
        game=room.game,
        preset=name,
        rules=codec.encode(rules),
        fits_seats=preset.seat_keys.isdisjoint(room.rules),
        mode=room.mode,
        turn_hours=room.turn_hours,
        grace=room.grace and over_days and not preset.strict,
        allows_orders=room.orders and not preset.strict,
        start_at_players=room.start_at_players,
        weekend_zone=room.weekend_zone if over_days else "",
        fair_trades=room.fair_trades,
        allows_seat_links=room.seat_links,
        last_strike=room.last_strike or usual,
        clock_speed=settings.CLOCK_SPEED,
    )
    lobby_clock.renew(table, table.created_at)
    table.wake_at = lobby_clock.wake_at(table)
    return table


def save_with_free_code(table: Table) -> None:
    table.last_outage = uptime.latest_outage()
    while True:
        table.code = new_code()
        try:
            with transaction.atomic():
                return table.save(force_insert=True)
        except IntegrityError:
            if not Table.objects.filter(code=table.code).exists():
                raise
