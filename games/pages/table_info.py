"""What a template may know of a table's rows. A field that is not copied here cannot be shown.

The game itself reaches templates through `games.table.view`.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Self
from uuid import UUID

from django.urls import reverse
from msgspec import Struct

from accounts import languages
from games import titles
from games.actions.cpus import talk
from games.models import Seat, Table
from games.models.table import watch_url
from games.rulesets.base import AnyRuleset
from games.rulesets.cpu.talk import Remark
from games.rulesets.orders import AnyOrderBook, Plan
from games.rulesets.registry import RULESETS
from games.table.hand_off import Device
from games.table.terms import Terms


class TableInfo(Struct, frozen=True, kw_only=True):
    """What anyone who may open the table may know of it."""

    id: UUID
    game: str
    stored_title: str
    preset: str
    house_rules: Any
    terms: Terms
    is_live: bool
    is_local: bool
    is_shared: bool
    """Whether it is pass-and-play."""
    fits_seats: bool
    allows_orders: bool
    order_book: AnyOrderBook | None
    starting_plan: Plan[Any] | None
    device: Device | None
    cpus_are_fast: bool
    start_at_players: int | None
    started_at: datetime | None
    changed_at: datetime
    version: int
    seed_hash: str
    revealed_seed: str | None
    rematch_status: str | None

    @classmethod
    def of(cls, table: Table) -> Self:
        return cls(
            id=table.pk,
            game=table.game,
            stored_title=table.title,
            preset=table.preset,
            house_rules=table.house_rules,
            terms=table.terms,
            is_live=table.is_live,
            is_local=table.is_local,
            is_shared=table.is_shared,
            fits_seats=table.fits_seats,
            allows_orders=table.allows_orders,
            order_book=table.order_book,
            starting_plan=table.starting_plan,
            device=table.device,
            cpus_are_fast=table.cpus_are_fast,
            start_at_players=table.start_at_players,
            started_at=table.started_at,
            changed_at=table.changed_at,
            version=table.version,
            seed_hash=table.seed_hash,
            revealed_seed=table.revealed_seed,
            rematch_status=table.rematch.status if table.rematch else None,
        )

    @property
    def title(self) -> str:
        return titles.shown(self.stored_title)

    @property
    def url(self) -> str:
        return reverse("table", args=[self.id])

    @property
    def ruleset(self) -> AnyRuleset:
        return RULESETS[self.game]


class SeatInfo(Struct, frozen=True, kw_only=True):
    """What anyone who may open the table may know of a seat, in the active language."""

    number: int
    name: str
    token: str
    color: str = ""
    person_id: int | None = None
    language: str = ""
    """Only a person has one."""
    level_title: str = ""
    """Only a CPU has one."""
    nonce: str = ""
    id: int = 0
    """Seats that were taken earlier have lower ones."""
    held_since: int = 0
    """If it has changed hands, the first move that is told in this name."""
    coins: int = 0
    why_coins_were_withheld: str = ""

    @classmethod
    def of(cls, seat: Seat) -> Self:
        return cls(
            number=seat.number,
            name=seat.name,
            token=seat.token,
            color=seat.color,
            person_id=seat.person_id,
            language=languages.or_default(seat.person.language) if seat.person else "",
            level_title=seat.level_title,
            nonce=seat.nonce,
            id=seat.pk,
            held_since=seat.held_since,
            coins=seat.coins,
            why_coins_were_withheld=seat.get_withheld_display() if seat.withheld else "",
        )

    def __str__(self) -> str:
        return self.name

    @property
    def is_cpu(self) -> bool:
        return bool(self.level_title)


def seat_colors(seats: Sequence[Seat]) -> str:
    """For a page's `data-colors`, from which the class `seat-N` takes its color."""
    return " ".join(f"{seat.number}:{seat.color}" for seat in seats)


class ViewerInfo(Struct, frozen=True, kw_only=True):
    """What one player alone may know. The public has the defaults."""

    left_version: int = 0
    """Where "Since you left" starts."""
    is_by_link: bool = False
    """They came by an emailed link, which shows only what the public may know."""
    asides: dict[int, tuple[int, Remark]] = {}
    """What each CPU's seat last said to them, with the number of the move that it went with."""
    watch_key: str = ""
    has_seat_link: bool = False

    @classmethod
    def of(cls, table: Table, seats: Sequence[Seat], viewer: int | None) -> Self:
        if viewer is None:
            return cls()
        talkers = [seat for seat in seats if seat.remarks]
        return cls(
            left_version=seats[viewer].left_version,
            asides={
                seat.number: said for seat in talkers if (said := talk.last_aside(seat, viewer))
            },
            watch_key=table.watch_key,
            has_seat_link=seats[viewer].has_link,
        )

    @property
    def watch_url(self) -> str:
        return watch_url(self.watch_key)
