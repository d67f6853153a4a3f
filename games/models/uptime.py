from django.db import models


class Pulse(models.Model):
    """The one row that says when the web side and the sweep were last alive."""

    web_at = models.DateTimeField()
    sweep_at = models.DateTimeField()
    down_since = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Web {self.web_at}, sweep {self.sweep_at}"


class Outage(models.Model):
    """Time that every table gets back when it is next locked."""

    start = models.DateTimeField()
    end = models.DateTimeField(db_index=True)

    class Meta:
        ordering = ["end"]

    def __str__(self) -> str:
        return f"Down from {self.start} to {self.end}"
