from django.db import models
from django.db.models import Q

from games.models.table import Table
from games.rulesets.base import AnyRuleset, Fact
from games.table import codec
from games.table.engine import Entry, How


class Event(models.Model):
    """One move in a table's log. Rows are only ever added."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveIntegerField()
    at = models.DateTimeField()
    seat = models.PositiveSmallIntegerField(null=True)
    how = models.CharField(max_length=10, choices=[(how.value, how.name) for how in How])
    facts = models.TextField(help_text="JSON, secrets included.")
    format = models.PositiveSmallIntegerField(default=codec.FORMAT)
    key = models.CharField(max_length=32, blank=True, help_text="Makes a repeated move count once.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="events_in_order"),
            models.UniqueConstraint(fields=["key"], condition=Q(key__gt=""), name="move_once"),
        ]

    def __str__(self) -> str:
        return f"Event {self.number}"

    def read_facts(self, ruleset: AnyRuleset) -> list[Fact]:
        """Unfiltered. What a viewer is shown goes through `games.table.view.seen`."""
        return codec.decode_facts(ruleset, self.facts)

    def entry(self, ruleset: AnyRuleset) -> Entry:
        return Entry(self.at, self.seat, How(self.how), self.read_facts(ruleset))
