from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Cause(models.TextChoices):
    DOWN = "down", _("The server was down")
    UNREACHABLE = "unreachable", _("Its public address did not lead here")
    STORAGE = "storage", _("Moves could not be stored")
    CLOCK_STEP = "clock_step", _("Its clock jumped")
    DECLARED = "declared", _("Declared afterwards")


class AddressCheck(models.TextChoices):
    """Whether the server's requests to its own public address can be trusted to stop the clocks."""

    OFF = "off"
    UNPROVEN = "unproven"
    TRUSTED = "trusted"
    CONTRADICTED = "contradicted"


class Pulse(models.Model):
    """The one row of evidence that players can play. `games.actions.uptime` reads it."""

    web_at = models.DateTimeField()
    sweep_at = models.DateTimeField()
    down_since = models.DateTimeField(null=True)
    down_cause = models.CharField(max_length=12, choices=Cause, default=Cause.DOWN)

    instance = models.CharField(
        max_length=32, blank=True, help_text="Tells this site from a copy. New at each start."
    )
    address = models.TextField(blank=True, help_text="The public address that is checked.")
    address_check = models.CharField(max_length=12, choices=AddressCheck, default=AddressCheck.OFF)
    reached_at = models.DateTimeField(null=True)
    unreached_since = models.DateTimeField(null=True)
    why_unreached = models.TextField(blank=True)

    store_failed_since = models.DateTimeField(null=True)
    store_failed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Web {self.web_at}, sweep {self.sweep_at}"

    @classmethod
    def current(cls) -> Self | None:
        return cls.objects.first()

    @classmethod
    def locked(cls) -> Self:
        now = timezone.now()
        defaults = {"web_at": now, "sweep_at": now}
        return cls.objects.select_for_update().get_or_create(pk=1, defaults=defaults)[0]


class Outage(models.Model):
    """Time that every table gets back when it is next locked. They are applied in order of id.

    For a step of the clock, `start` and `end` are the same instant as read before and after it.
    """

    start = models.DateTimeField()
    end = models.DateTimeField(db_index=True)
    cause = models.CharField(max_length=12, choices=Cause, default=Cause.DOWN)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Down from {self.start} to {self.end}"
