"""A table's talk. It is kept apart from the table's row and log, so no move ever waits on it."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.seat import Seat
from games.models.table import Table


class Chat(models.Model):
    """Locked to add a message, so that messages become visible in the order of their numbers."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    last_number = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Chat at {self.pk}"


class Message(models.Model):
    class Kind(models.TextChoices):
        PLAYER = "player"
        TABLE = "table"
        MODERATOR = "moderator"

    table = models.ForeignKey(Table, models.CASCADE, related_name="messages", db_index=False)
    number = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PLAYER)
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        related_name="chat_messages",
        help_text="Its author, if a person wrote it.",
    )
    # Unconstrained, because a seat can leave the lobby while its message is on the way.
    seat = models.ForeignKey(
        Seat,
        models.DO_NOTHING,
        null=True,
        related_name="+",
        db_constraint=False,
        db_index=False,
        help_text="The seat that speaks, or that a notice is about.",
    )
    key = models.CharField(
        max_length=60, blank=True, help_text="A stock line, translated on reading."
    )
    values = models.JSONField(default=dict, help_text="What fills in the stock line.")
    text = models.TextField(blank=True, help_text="What a player typed, or a moderator's reason.")
    is_hidden = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="talk_in_order")]

    def __str__(self) -> str:
        return f"Message {self.number}"


class Bookmark(models.Model):
    """How far someone has read a chat."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "person"], name="one_bookmark")]

    def __str__(self) -> str:
        return f"Read up to {self.number}"
