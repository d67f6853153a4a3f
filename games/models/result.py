from django.db import models

from games.models.seat import Seat


class Result(models.Model):
    """A seat's figures in a finished game, read from its log, for its player's profile."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="result")
    place = models.PositiveSmallIntegerField(null=True, help_text="From 1. Ties share one.")
    score = models.BigIntegerField(default=0, help_text="If it was still in at the end.")
    margin = models.BigIntegerField(default=0, help_text="A winner's, over the next still in.")
    rent = models.BigIntegerField(default=0, help_text="The most that it collected at once.")
    rent_move = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"The result of {self.seat}"
