from typing import Any, NoReturn

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.names import NAME_LIMIT
from games.models.chat import Message
from games.models.table import Table


class Report(models.Model):
    class Ground(models.TextChoices):
        ABUSE = "abuse", _("Insults or harassment")
        NAME = "name", _("An offensive name")
        SPAM = "spam", _("Spam")
        CHEATING = "cheating", _("Cheating")
        OTHER = "other", _("Something else")

    table = models.ForeignKey(Table, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="reports_made"
    )
    accused = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reports")
    accused_name = models.CharField(max_length=NAME_LIMIT, help_text="As it was at the time.")
    message = models.ForeignKey(Message, models.CASCADE, null=True, related_name="reports")
    ground = models.CharField(max_length=10, choices=Ground)
    note = models.TextField(blank=True)
    quoted = models.TextField(blank=True, help_text="The accused's notes to the reporter, then.")
    at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        indexes = [models.Index(fields=["id"], condition=Q(closed_at=None), name="open_reports")]

    def __str__(self) -> str:
        return f"{self.accused_name}: {self.get_ground_display()}"


def _refuse_change(*args: Any, **kwargs: Any) -> NoReturn:
    raise TypeError("The moderators' log is only ever added to.")


class InterventionQuerySet(models.QuerySet["Intervention"]):
    update = delete = _refuse_change


class Intervention(models.Model):
    """One thing that a moderator did, and why. Only closing or merging an account alters a row."""

    class Act(models.TextChoices):
        HIDE = "hide", "Hid a message"
        SHOW = "show", "Put a message back"
        RENAME = "rename", "Renamed a player"
        SUSPEND = "suspend", "Suspended a player"
        BAN = "ban", "Banned a player"
        UNBAR = "unbar", "Let a player back in"
        RESCUE = "rescue", "Made a rescue link"
        RETITLE = "retitle", "Renamed a table"
        PAUSE = "pause", "Paused a game"
        EXTEND = "extend", "Extended a deadline"
        CLEAR_STRIKE = "clear_strike", "Cleared a strike"
        FORFEIT = "forfeit", "Forfeited a seat"
        END = "end", "Ended a game"
        OUTAGE = "outage", "Declared an outage"
        PUT_BACK = "put_back", "Put a seat back"
        RENAME_CLUB = "rename_club", "Renamed a club"
        CLOSE_CLUB = "close_club", "Closed a club"
        REOPEN_CLUB = "reopen_club", "Reopened a club"
        DISMISS = "dismiss", "Closed a report with no action"

    at = models.DateTimeField(default=timezone.now)
    moderator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    act = models.CharField(max_length=12, choices=Act)
    reason = models.TextField()
    detail = models.TextField(blank=True)
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="interventions")
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="interventions"
    )
    report = models.ForeignKey(Report, models.SET_NULL, null=True, related_name="interventions")

    objects = InterventionQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("log entry")
        verbose_name_plural = _("log")

    def __str__(self) -> str:
        return self.get_act_display()

    def save(self, **options: Any) -> None:
        options["force_insert"] = True
        super().save(**options)

    delete = _refuse_change
