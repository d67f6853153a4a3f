from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone, translation
from django.utils.functional import cached_property
from django.utils.translation import gettext, gettext_lazy

from accounts.catalog import TOKENS
from accounts.lookalikes import skeleton
from accounts.names import NAME_LIMIT
from games.models.table import Table
from games.rulesets.cpu import levels
from games.rulesets.cpu.cast import CAST
from games.rulesets.phrase import Phrase, Typed, phrase
from games.table.grace import QuietHours
from games.table.orders_state import OrdersState, decode_orders_state
from games.translating import spoken


class Outcome(models.TextChoices):
    WON = "won"
    FINISHED = "finished"
    FORFEITED = "forfeited"


class Withheld(models.TextChoices):
    """Why a finished game paid no coins, or fewer."""

    SHARED = "shared", gettext_lazy("Pass-and-play is just for fun, and pays no coins.")
    SPED_UP = "sped_up", gettext_lazy("A demo table pays no coins.")
    FORFEIT = "forfeit", gettext_lazy("A forfeit earns no coins.")
    STAND_IN = "stand_in", gettext_lazy("A game that a stand-in mostly played pays no coins.")
    LATE = "late", gettext_lazy("You played too few rounds of this game to earn coins.")
    SHORT = "short", gettext_lazy("This game was too short to pay coins.")
    STARVED = "starved", gettext_lazy("Games with under half the usual money pay no coins.")
    DAILY_LIMIT = "daily_limit", gettext_lazy("You have earned all the coins that one day allows.")


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="In playing order, drawn at the start.")
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats"
    )
    token = models.CharField(max_length=20, help_text="For a CPU, its character.")
    color = models.CharField(max_length=8, help_text="No two at a table have the same.")
    nickname = models.CharField(max_length=NAME_LIMIT, blank=True, help_text="In pass-and-play.")
    nonce = models.CharField(max_length=128, help_text="This player's share in the dice.")
    seen_at = models.DateTimeField(null=True, help_text="The last visit.")
    seen_version = models.PositiveIntegerField(default=0, help_text="The last move shown.")
    left_version = models.PositiveIntegerField(default=0, help_text="And before this visit.")
    link_version = models.PositiveIntegerField(default=0, help_text="And by an emailed link.")
    orders = models.TextField(blank=True, help_text="Standing orders, as JSON. Secret.")
    offer_notes = models.JSONField(default=dict, help_text="By offer. For its two parties.")

    held_since = models.PositiveIntegerField(
        default=0, help_text="If it has changed hands, the first move that is its player's own."
    )
    link_key = models.CharField(max_length=32, blank=True, help_text="Signs its player's link.")
    link_until = models.DateTimeField(null=True)

    level = models.CharField(max_length=8, blank=True, help_text="Only a CPU has one.")
    memory = models.JSONField(default=dict, help_text="A CPU's own. Secret.")
    remarks = models.JSONField(default=dict, help_text="A CPU's last words to each listener.")

    outcome = models.CharField(max_length=10, blank=True, choices=Outcome)
    coins = models.PositiveIntegerField(default=0)
    withheld = models.CharField(max_length=12, blank=True, choices=Withheld)

    has_namesake = False
    """Set by `tell_apart`."""

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "token"], name="one_of_each_token")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_cpu(self) -> bool:
        return bool(self.level)

    @property
    def level_title(self) -> str:
        return spoken(levels.TITLES[levels.Level(self.level)]) if self.is_cpu else ""

    @property
    def name(self) -> str:
        is_plain = self.person_id and not self.has_namesake
        return self.plain_name if is_plain else spoken(self.name_to_translate)

    @property
    def name_to_translate(self) -> Phrase | Typed:
        name = Typed(self.plain_name) if self.is_cpu or self.person else self.anonymous
        if not self.has_namesake:
            return name
        with translation.override(None):
            mark = gettext("CPU") if self.is_cpu else str(TOKENS.get(self.token, self.token))
        return Phrase("{name} ({mark})", {"name": name, "mark": Phrase(mark)})

    @property
    def plain_name(self) -> str:
        if self.is_cpu:
            return CAST[self.token].name
        if self.person:
            return self.nickname or self.person.name
        return self.anonymous_name

    @property
    def anonymous_name(self) -> str:
        return spoken(self.anonymous)

    @property
    def anonymous(self) -> Phrase:
        return phrase("Former player {number}", number=self.number + 1)

    @property
    def has_link(self) -> bool:
        """Whether its player has made a link that gives it away, which has yet to run out."""
        return self.link_until is not None and timezone.now() < self.link_until

    @cached_property
    def former_holders(self) -> list["FormerHolder"]:
        """The earliest first. A seat that has never changed hands needs no query."""
        if not self.held_since:
            return []
        return list(FormerHolder.objects.filter(seat=self).select_related("person"))

    def name_at(self, move: int) -> str:
        """Of whoever played the seat at that move."""
        earlier = (one for one in self.former_holders if move <= one.last_move)
        return self._name_of(next(earlier, None))

    def name_on(self, at: datetime) -> str:
        return self._name_of(next((one for one in self.former_holders if at < one.left_at), None))

    def author_of(self, offer: str) -> int | None:
        """Who wrote the note on that offer. It stays on the seat for as long as the offer does."""
        earlier = (one.person_id for one in self.former_holders if offer in one.notes)
        return next(earlier, self.person_id)

    def _name_of(self, former: "FormerHolder | None") -> str:
        if former is None:
            return self.name
        return former.person.name if former.person else self.anonymous_name

    @cached_property
    def orders_state(self) -> OrdersState[Any] | None:
        """None until the player has chosen a plan. `lock_table` stores any change to it."""
        book = self.table.order_book if self.orders else None
        return decode_orders_state(book, self.orders) if book else None

    @property
    def quiet_hours(self) -> QuietHours | None:
        person = self.person
        return (
            QuietHours(person.time_zone, person.quiet_from, person.quiet_until) if person else None
        )


def tell_apart(seats: Sequence[Seat]) -> None:
    """Seats whose names look alike get their tokens after them: Dan (Fox) and Dan (Duck).

    It is worked out on reading, so no way of coming by a name or a seat can get around it.
    """
    while True:
        looks = [skeleton(seat.name) for seat in seats]
        alike = [seat for seat, look in zip(seats, looks, strict=True) if looks.count(look) > 1]
        # Someone may be called "Dan (Fox)" already, which takes another pass.
        if all(seat.has_namesake for seat in alike):
            return
        for seat in alike:
            seat.has_namesake = True


def renumber(seats: Sequence[Seat]) -> None:
    for number, seat in enumerate(seats):
        seat.number = number
    Seat.objects.bulk_update(seats, ["number"])


def seat_of(table: Table, seats: Sequence[Seat], person_id: int | None) -> Seat | None:
    """A person's seat. Signing in can leave them with two, and then it is the one awaited.

    In pass-and-play they have them all, and it is the one with the device.
    """
    held = [seat for seat in seats if person_id is not None and seat.person_id == person_id]
    if held and (device := table.device):
        return next(seat for seat in seats if seat.number == device.seat)
    return max(held, key=lambda seat: table.awaits(seat.number), default=None)


class FormerHolder(models.Model):
    """Someone whose seat passed on while its game went on. It gives them no place at the table."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="former_seats"
    )
    first_move = models.PositiveIntegerField()
    last_move = models.PositiveIntegerField()
    left_at = models.DateTimeField()
    notes = models.JSONField(default=list, help_text="The offers whose notes they wrote.")

    class Meta:
        ordering = ["last_move"]

    def __str__(self) -> str:
        return f"Held seat {self.seat_id} until move {self.last_move}"


def former_names(seats: Sequence[Seat], move: int) -> dict[int, str]:
    """By seat, who played at that move, for the seats that have changed hands since."""
    return {seat.number: seat.name_at(move) for seat in seats if move < seat.held_since}


def former_seat_of(seats: Sequence[Seat], person_id: int | None) -> Seat | None:
    theirs = (seat for seat in seats for one in seat.former_holders if one.person_id == person_id)
    return None if person_id is None else next(theirs, None)


class Watcher(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="watchers", db_index=False)
    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="watching")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "person"], name="watch_once")]

    def __str__(self) -> str:
        return f"{self.person} watches {self.table}"


class Exclusion(models.Model):
    """Someone whom the host removed from a lobby, and whom its invite no longer admits."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="exclusions", db_index=False)
    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "person"], name="exclude_once")]

    def __str__(self) -> str:
        return f"{self.person} was removed from {self.table}"
