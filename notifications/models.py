"""Notices, their deliveries, and the devices, webhooks and preferences that direct them."""

from bisect import bisect_right
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import Person
from notifications import sentences


class Kind(models.TextChoices):
    TURN = "turn", _("Your move, bid or debt")
    OFFER = "offer", _("Offers and their answers")
    LOBBY = "lobby", _("The lobby and the start")
    PAUSE = "pause", _("Pauses and final calls")
    STRIKE = "strike", _("Missed turns")
    RESULT = "result", _("Results")
    MENTION = "mention", _("Your @name in a chat")
    # Players cannot choose channels for the kinds below.
    TEST = "test", _("Tests")
    TROUBLE = "trouble", _("Trouble reaching you")
    MODERATION = "moderation", _("Moderation")
    FAULT = "fault", _("Faults of the server")


CHOSEN_KINDS = (
    Kind.TURN,
    Kind.OFFER,
    Kind.LOBBY,
    Kind.PAUSE,
    Kind.STRIKE,
    Kind.RESULT,
    Kind.MENTION,
)


class Status(models.TextChoices):
    """Where a delivery stands, in the words that its reader sees."""

    QUEUED = "queued", _("On its way")
    HELD = "held", _("Held for your quiet hours")
    FOLLOWING = "following", _("Goes out if you miss the notification")
    RETRYING = "retrying", _("Didn’t get through, so we’ll try again")

    SENT = "sent", _("Sent")
    PRINTED = "printed", _("Not sent: this server has no mail set up")
    STALE = "stale", _("Not sent: the game had moved on")
    EXPIRED = "expired", _("Not sent: its time ran out")
    REPLACED = "replaced", _("Not sent: a reminder took its place")
    SEEN = "seen", _("Not needed: you had opened the game")
    READ = "read", _("Not needed: nothing was left to read")
    MUTED = "muted", _("Not sent: you muted this game")
    UNWANTED = "unwanted", _("Not sent: you switched these off")
    BARRED = "barred", _("Not sent: your account is barred")
    NO_ADDRESS = "no_address", _("Not sent: you have no confirmed address")
    GONE = "gone", _("Not sent: it no longer takes our messages")
    REFUSED = "refused", _("Not sent: the service refused this message")


WORDED = ("topic_title", "title", "line", "action_label", "preface")


def worded(**fields: sentences.Words) -> dict[str, Any]:
    """The columns that hold these words."""
    columns: dict[str, Any] = {}
    for field, words in fields.items():
        columns[field] = sentences.in_english(words)
        columns[f"{field}_keys"] = None if isinstance(words, str) else words
    return columns


class StandingRow(NamedTuple):
    place: int
    name: str
    score: str
    is_own: bool


class Briefing(NamedTuple):
    """How a notice's topic stands as it is sent, in the reader's language."""

    news: str = ""
    """It follows the line, and is the first to be cut short."""
    score_name: str = ""
    standings: Sequence[StandingRow] = ()
    """For email alone."""


class NoticeQuerySet(models.QuerySet["Notice"]):
    def still_true(self, now: datetime) -> "NoticeQuerySet":
        return self.filter(is_open=True, expires_at__gt=now)

    def update_each(self, **values: datetime) -> None:
        """Updates one row at a time, so as not to deadlock with a move that withdraws several."""
        for pk in self.values_list("pk", flat=True):
            self.filter(pk=pk).update(**values)


class Notice(models.Model):
    """A posted `Nudge`, which explains most of these fields."""

    key = models.TextField()
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="notices"
    )
    topic = models.TextField(blank=True)
    topic_title = models.TextField(blank=True)
    kind = models.CharField(max_length=12, choices=Kind)
    title = models.TextField()
    line = models.TextField()
    path = models.TextField()
    mail_path = models.TextField(blank=True)
    action_label = models.TextField(blank=True)
    action_path = models.TextField(blank=True)
    waiting = models.BooleanField()
    clock_speed = models.FloatField()
    deadline = models.DateTimeField(null=True)
    reminders = models.JSONField(default=list, help_text="Unix times, in order.")
    expires_at = models.DateTimeField()

    repeats = models.PositiveIntegerField(
        default=0, db_default=0, help_text="How many more reminders were asked for."
    )
    repeated_at = models.DateTimeField(null=True, help_text="When the last of those was.")
    preface = models.TextField(
        blank=True, default="", db_default="", help_text="It leads a reminder's line."
    )

    # The text above is in English. These are its keys and values, unless it is plain text.
    topic_title_keys = models.JSONField(null=True)
    title_keys = models.JSONField(null=True)
    line_keys = models.JSONField(null=True)
    action_label_keys = models.JSONField(null=True)
    preface_keys = models.JSONField(null=True)

    created_at = models.DateTimeField(db_index=True)
    is_open = models.BooleanField(default=True, help_text="Neither replaced nor withdrawn.")
    plan_at = models.DateTimeField(null=True, help_text="When it next needs deliveries made.")
    visited_at = models.DateTimeField(null=True, help_text="Its reader's last visit to the topic.")

    briefing = Briefing()
    """Set by `at_sending.fill_in`."""

    objects = NoticeQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["key"], condition=Q(is_open=True), name="open_notice_key"),
            models.Index(fields=["topic"], name="notice_topic"),
            models.Index(
                fields=["plan_at", "id"], condition=Q(plan_at__isnull=False), name="notice_due"
            ),
        ]

    def __str__(self) -> str:
        return self.key

    def translate(self) -> "Notice":
        """Puts it into the active language, without saving."""
        for field in WORDED:
            if keys := getattr(self, f"{field}_keys"):
                setattr(self, field, sentences.translated(keys))
        return self

    def reminder_at(self, time: datetime) -> int:
        """The number of the latest reminder that is due by then, with all that were asked for."""
        return bisect_right(self.reminders, time.timestamp()) + self.repeats

    def delay(self, usual: timedelta, since: datetime) -> timedelta:
        """A wait at this notice's speed, which never takes more than half of the time left."""
        left = min(self.deadline or self.expires_at, self.expires_at) - since
        return max(timedelta(), min(usual / self.clock_speed, left / 2))


class DeviceQuerySet(models.QuerySet["Device"]):
    def working(self) -> "DeviceQuerySet":
        """A new VAPID key voids every subscription that was made with the old one."""
        return self.filter(server_key=settings.VAPID_PUBLIC_KEY)


class Device(models.Model):
    """A browser's push subscription. Its endpoint and keys are secrets."""

    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    endpoint = models.TextField(unique=True)
    p256dh = models.TextField()
    auth = models.TextField()
    server_key = models.TextField(help_text="The VAPID key that it subscribed with.")
    label = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    objects = DeviceQuerySet.as_manager()

    def __str__(self) -> str:
        return self.label


class Delivery(models.Model):
    """One notice, or one of its reminders, on its way to one device, mailbox or chat."""

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="deliveries")
    reminder = models.PositiveSmallIntegerField(help_text="0 for the nudge itself.")
    channel = models.TextField(help_text="The key of a channel in the registry.")
    device = models.ForeignKey(Device, models.SET_NULL, null=True, related_name="deliveries")
    device_label = models.TextField(blank=True)
    status = models.CharField(max_length=12, choices=Status)
    due_at = models.DateTimeField(
        null=True, help_text="The next try, or the end of a worker's lease. Null once it is over."
    )
    failures = models.PositiveIntegerField(default=0)
    fault_is_theirs = models.BooleanField(
        default=False, db_default=False, help_text="Its last failure lay with the reader's side."
    )
    is_superseded = models.BooleanField(
        default=False, db_default=False, help_text="Its address has since been changed."
    )
    goes_alone = models.BooleanField(
        default=False, db_default=False, help_text="A message that it shared was refused."
    )
    finished_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [
            models.Index(
                fields=["channel", "due_at", "id"],
                condition=Q(due_at__isnull=False),
                name="delivery_due",
            )
        ]

    def __str__(self) -> str:
        return f"{self.channel} {self.pk}"


class ChannelFault(models.Model):
    """Everything that was sent by a channel has failed on our side since some time."""

    channel = models.TextField(primary_key=True)
    since = models.DateTimeField()
    last_at = models.DateTimeField()
    why = models.TextField()

    def __str__(self) -> str:
        return self.channel


class Preferences(models.Model):
    """A person who has no row wants every kind of nudge on every channel."""

    person = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="nudge_preferences"
    )
    unwanted_kinds = models.JSONField(default=dict, help_text="A list for each channel's key.")
    bounced_address = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "preferences"

    def __str__(self) -> str:
        return f"Preferences of {self.pk}"

    @classmethod
    def of(cls, person: Person) -> "Preferences":
        return getattr(person, "nudge_preferences", None) or cls(person=person)

    def wants(self, kind: str, channel: str) -> bool:
        if kind == Kind.TROUBLE:
            return self.uses(channel)
        return kind not in self.unwanted_kinds.get(channel, [])

    def uses(self, channel: str) -> bool:
        """Whether the channel is not wholly switched off."""
        return not set(CHOSEN_KINDS) <= set(self.unwanted_kinds.get(channel, []))


class Mute(models.Model):
    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="mutes")
    topic = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "topic"], name="one_mute")]

    def __str__(self) -> str:
        return self.topic


class Webhook(models.Model):
    """A topic's group chat. Its URL is a secret: show `service` instead."""

    topic = models.TextField(unique=True)
    url = models.TextField()
    service = models.CharField(max_length=8, choices=[("Discord", "Discord"), ("Slack", "Slack")])
    added_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="webhooks"
    )
    language = models.CharField(max_length=10, blank=True, help_text="With none, the site's.")
    is_broken = models.BooleanField(default=False, help_text="The chat no longer knows this URL.")
    free_at = models.DateTimeField(help_text="The chat takes no message before this.")

    def __str__(self) -> str:
        return self.service
