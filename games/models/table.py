import secrets
import uuid
from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.rulesets.base import AnyRuleset
from games.rulesets.chance import FairChance, commitment
from games.rulesets.orders import AnyOrderBook, Plan
from games.rulesets.registry import RULESETS
from games.table import codec
from games.table.engine import TableEngine
from games.table.hand_off import Device
from games.table.state import Status, TableState
from games.table.terms import LastStrike, Mode, Terms

if TYPE_CHECKING:
    from games.models.seat import Seat

TITLE_LIMIT = 40
RUNNING = (Status.PLAYING, Status.PAUSED, Status.FINAL_CALL)


def new_seed() -> str:
    return secrets.token_hex(32)


def new_watch_key() -> str:
    return secrets.token_urlsafe(16)


def watch_url(key: str) -> str:
    return settings.PUBLIC_URL + reverse("watch", args=[key])


class Table(models.Model):
    """A room and its game. Only `games.actions` writes to it, and only under its lock."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    code = models.CharField(max_length=6, unique=True)
    watch_key = models.CharField(max_length=22, unique=True, default=new_watch_key)
    title = models.CharField(max_length=TITLE_LIMIT)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    opened_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Who chose the title.",
    )

    game = models.CharField(max_length=20)
    preset = models.CharField(max_length=20)
    rules = models.TextField(help_text="The ruleset's rules, as JSON.")
    fits_seats = models.BooleanField(
        default=False, help_text="The host left the numbers that the preset sets by the seats."
    )
    mode = models.CharField(max_length=8, choices=[(mode.value, mode.name) for mode in Mode])
    turn_hours = models.PositiveSmallIntegerField()
    grace = models.BooleanField()
    weekend_zone = models.CharField(
        max_length=64, blank=True, help_text="The time zone at whose weekends the clocks stop."
    )
    allows_orders = models.BooleanField(default=True)
    allows_seat_links = models.BooleanField(default=True)
    fair_trades = models.BooleanField(default=False, help_text="Lopsided trades are refused.")
    last_strike = models.CharField(
        max_length=8,
        default=LastStrike.FORFEIT.value,
        choices=[(one.value, one.name) for one in LastStrike],
    )
    is_local = models.BooleanField(default=False, help_text="Played on its host's device alone.")
    device_state = models.TextField(blank=True, help_text="In pass-and-play, who has it, as JSON.")
    cpus_are_fast = models.BooleanField(default=False)
    clock_speed = models.FloatField(default=1)
    seed = models.CharField(max_length=64, default=new_seed, help_text="Secret until the end.")

    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    start_at_players = models.PositiveSmallIntegerField(null=True, help_text="CPUs included.")
    lobby_until = models.DateTimeField()
    lobby_warned = models.BooleanField(default=False)
    started_at = models.DateTimeField(null=True)
    pause_note = models.TextField(blank=True, help_text="Typed text stays out of the log.")
    pause_note_by = models.PositiveSmallIntegerField(null=True, help_text="Its author's seat.")
    tells_group = models.BooleanField(default=False, help_text="It has a chat webhook.")
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    # The log is the truth. These are what it adds up to.
    version = models.PositiveIntegerField(default=0)
    snapshot = models.TextField(blank=True)
    headlines = models.TextField(blank=True, help_text="Its best recent news, as JSON.")
    status = models.CharField(
        max_length=12, default=Status.LOBBY, choices=[(one.value, one.name) for one in Status]
    )
    awaited = models.PositiveSmallIntegerField(default=0, help_text="A bit for each seat.")
    changed_at = models.DateTimeField(default=timezone.now)
    wake_at = models.DateTimeField(null=True)
    cpu_at = models.DateTimeField(null=True, help_text="When a CPU is next to move.")

    last_outage = models.PositiveBigIntegerField(default=0, help_text="The last one applied.")
    failing_since = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(
                fields=["mode", "wake_at"],
                condition=Q(wake_at__isnull=False),
                name="tables_to_wake",
            ),
            models.Index(fields=["cpu_at"], condition=Q(cpu_at__isnull=False), name="cpus_to_wake"),
            models.Index(
                fields=["failing_since"],
                condition=Q(failing_since__isnull=False),
                name="tables_failing",
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def invite_url(self) -> str:
        return settings.PUBLIC_URL + reverse("invite", args=[self.code])

    @property
    def watch_url(self) -> str:
        return watch_url(self.watch_key)

    @property
    def ruleset(self) -> AnyRuleset:
        return RULESETS[self.game]

    @property
    def order_book(self) -> AnyOrderBook | None:
        book = self.ruleset.order_book
        return book.under(self.house_rules) if book and self.allows_orders else None

    @property
    def starting_plan(self) -> Plan[Any] | None:
        """The standing orders that every seat starts on."""
        book, name = self.order_book, self.ruleset.presets[self.preset].starting_plan
        return book.plans[name] if book and name and not self.is_live else None

    @property
    def house_rules(self) -> Any:
        return msgspec.json.decode(self.rules, type=self.ruleset.rules_type)

    @property
    def terms(self) -> Terms:
        strict = self.ruleset.presets[self.preset].strict
        return Terms(
            Mode(self.mode),
            self.turn_hours,
            self.grace,
            self.clock_speed,
            weekend_zone=self.weekend_zone,
            fair_trades=self.fair_trades,
            seat_links=self.allows_seat_links and not self.is_local,
            local=self.is_local,
            timed=strict or not self.is_local,
            strict=strict,
            last_strike=LastStrike(self.last_strike),
        )

    @property
    def is_shared(self) -> bool:
        """Whether it is pass-and-play."""
        return bool(self.device_state)

    @property
    def device(self) -> Device | None:
        return msgspec.json.decode(self.device_state, type=Device) if self.is_shared else None

    def viewer_in(self, seat: "Seat | None") -> int | None:
        """Whose secrets someone in this seat may see: on a covered device, nobody's."""
        device = self.device
        return (
            seat.number
            if seat and (device is None or (device.shown and device.seat == seat.number))
            else None
        )

    def reader(self, viewer: int | None) -> int | None:
        """Whom the news calls “you”. Everyone looks on at a device that is passed around."""
        return None if self.is_shared else viewer

    @property
    def is_live(self) -> bool:
        return self.mode == Mode.LIVE

    @property
    def is_running(self) -> bool:
        return self.status in RUNNING

    @property
    def seed_hash(self) -> str:
        return commitment(self.seed)

    @property
    def revealed_seed(self) -> str | None:
        return self.seed if self.status == Status.FINISHED else None

    def has_enough_to_start(self, seats: Sequence["Seat"]) -> bool:
        """Whether it has the players at which it starts by itself."""
        return self.start_at_players is not None and len(seats) >= self.start_at_players

    def awaits(self, seat: int) -> bool:
        return bool(self.awaited >> seat & 1)

    def is_kept_waiting_by(self, seat: "Seat | None") -> bool:
        """Whether other people are waiting for this seat."""
        return bool(seat and not self.is_local and self.awaits(seat.number))

    def blank_state(self, seats: int) -> tuple[TableState, Any]:
        return TableState.blank(seats), self.ruleset.blank(self.house_rules, seats)

    def chance(self, seats: Sequence["Seat"], draws: int = 0, seed: str = "") -> FairChance:
        nonces = [seat.nonce for seat in sorted(seats, key=lambda seat: seat.pk)]
        return FairChance(seed or self.seed, nonces, draws)

    def load_engine(
        self,
        seats: Sequence["Seat"] = (),
        now: datetime | None = None,
        disconnected: Callable[[], Collection[int]] = tuple,
    ) -> TableEngine:
        """The started game, from its snapshot. Reading it needs no seats; playing on does."""
        table, game = codec.decode_snapshot(self.ruleset, self.snapshot)
        book = self.order_book
        return TableEngine(
            self.ruleset,
            self.terms,
            table,
            game,
            chance=self.chance(seats, table.draws, table.seed),
            now=now or timezone.now(),
            quiet={seat.number: quiet for seat in seats if (quiet := seat.quiet_hours)},
            disconnected=disconnected,
            orders_states={
                seat.number: seat.orders_state
                for seat in seats
                if book and seat.orders_state and not book.is_idle(seat.orders_state.orders)
            },
        )
