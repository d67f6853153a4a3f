from django.db import models

from games.models.seat import Seat
from games.models.table import Table


class _WithPeople(models.Manager["Invitation"]):
    def get_queryset(self) -> models.QuerySet["Invitation"]:
        return super().get_queryset().select_related("seat__person")


class Invitation(models.Model):
    """A player of a finished game who has not sat down at its rematch."""

    class Status(models.TextChoices):
        HELD = "held"
        RELEASED = "released"
        DECLINED = "declined"

    table = models.ForeignKey(Table, models.CASCADE, related_name="invitations", db_index=False)
    seat = models.ForeignKey(
        Seat,
        models.CASCADE,
        related_name="+",
        help_text="At the finished game, so that the invitation follows it to an account.",
    )
    status = models.CharField(max_length=8, choices=Status, default=Status.HELD)

    objects = _WithPeople()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["table", "seat"], name="invite_once")]

    def __str__(self) -> str:
        return f"{self.seat} is invited to {self.table}"
