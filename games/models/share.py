import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse

from games.models.table import Table


def new_share_key() -> str:
    return secrets.token_urlsafe(16)


class Share(models.Model):
    """Who agrees to show a finished game to anyone with its link."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    key = models.CharField(max_length=22, unique=True, default=new_share_key)
    agreed = models.JSONField(default=list, help_text="Seat numbers.")

    def __str__(self) -> str:
        return f"Sharing of {self.pk}"

    @property
    def url(self) -> str:
        return settings.PUBLIC_URL + reverse("shared", args=[self.key])
