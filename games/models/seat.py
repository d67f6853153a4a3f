from collections.abc import Sequence

from django.conf import settings
from django.db import models
from django.utils.translation import gettext, gettext_lazy

from games.models.table import Table
from games.table.grace import QuietHours

TOKENS = {
    "teapot": gettext_lazy("Teapot"),
    "duck": gettext_lazy("Duck"),
    "bicycle": gettext_lazy("Bicycle"),
    "kite": gettext_lazy("Kite"),
    "fox": gettext_lazy("Fox"),
    "lantern": gettext_lazy("Lantern"),
    "acorn": gettext_lazy("Acorn"),
    "snail": gettext_lazy("Snail"),
}


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="In playing order, drawn at the start.")
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats"
    )
    token = models.CharField(max_length=20)
    nonce = models.CharField(max_length=128, help_text="This player's share in the dice.")
    seen_at = models.DateTimeField(null=True, help_text="The last visit.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "token"], name="one_of_each_token")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if self.person:
            return self.person.name
        return gettext("Former player %(number)d") % {"number": self.number + 1}

    @property
    def quiet_hours(self) -> QuietHours | None:
        person = self.person
        return (
            QuietHours(person.time_zone, person.quiet_from, person.quiet_until) if person else None
        )


def seats_at(table: Table) -> list[Seat]:
    """The seats with their people, indexed by number."""
    return list(Seat.objects.filter(table=table).select_related("person"))


def seat_of(table: Table, seats: Sequence[Seat], person_id: int | None) -> Seat | None:
    """A person's seat. Signing in can leave them with two, and then it is the one awaited."""
    held = [seat for seat in seats if person_id is not None and seat.person_id == person_id]
    return max(held, key=lambda seat: table.awaits(seat.number), default=None)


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
