from django.conf import settings
from django.db import models
from django.utils.functional import cached_property

from games.models.seat import Seat
from games.models.table import Table


class _WithPeople(models.Manager["Invitation"]):
    def get_queryset(self) -> models.QuerySet["Invitation"]:
        return super().get_queryset().select_related("person")


class Invitation(models.Model):
    """Someone who was asked to a lobby, by name or for a rematch, and has not sat down."""

    class Status(models.TextChoices):
        HELD = "held"
        RELEASED = "released"
        DECLINED = "declined"

    table = models.ForeignKey(Table, models.CASCADE, related_name="invitations", db_index=False)
    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="invitations_sent"
    )
    rematch_of = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="+")
    token = models.CharField(max_length=20)
    color = models.CharField(max_length=8, blank=True, help_text="The last game's, at a rematch.")
    status = models.CharField(max_length=8, choices=Status, default=Status.HELD)
    is_hidden = models.BooleanField(
        default=False, help_text="From its person, by a block. The lobby sees no difference."
    )

    objects = _WithPeople()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["table", "person"], name="invite_once")]

    def __str__(self) -> str:
        return f"{self.person} is invited to {self.table}"

    @cached_property
    def seat(self) -> Seat:
        """The seat that is meant for them. It is never saved."""
        return Seat(number=0, person=self.person, token=self.token, color=self.color)
