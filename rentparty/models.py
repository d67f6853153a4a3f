from django.db import models


class KeyFingerprint(models.Model):
    """Which key this database was last served with, so that the loss of one is noticed."""

    setting = models.CharField(max_length=32, primary_key=True)
    sha256 = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.setting
