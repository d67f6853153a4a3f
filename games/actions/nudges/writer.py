from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.utils import translation

from games.models import Seat, Table
from games.rulesets.phrase import Phrase
from games.translating import catalog
from notifications.outbox import Kind, Nudge


def notice_key(table: Table, seat: int | None, subject: str) -> str:
    return f"{table.pk.hex}:{'all' if seat is None else seat}:{subject}"


@dataclass
class NudgeWriter:
    """Addresses a table's nudges."""

    table: Table
    seats: Sequence[Seat]

    def say(self, phrase: Phrase) -> str:
        """In the site's language: the active one is that of whoever moved, not of the reader."""
        return phrase.render(self._name, catalog(settings.LANGUAGE_CODE))

    def _name(self, seat: int) -> str:
        with translation.override(settings.LANGUAGE_CODE):  # For a former player.
            return self.seats[seat].name

    def _is_away(self, seat: int) -> bool:
        person = self.seats[seat].person
        return bool(person and person.is_away and self.table.terms.allows_away)

    def to(
        self, seat: int | None, subject: str, kind: Kind, title: Phrase, line: Phrase, **more: Any
    ) -> list[Nudge]:
        """The nudge for a seat, if its person is there; with no seat, for the group's chat."""
        person_id = None if seat is None else self.seats[seat].person_id
        if person_id is None and (seat is not None or not self.table.tells_group):
            return []
        if seat is not None and self._is_away(seat):
            return []
        details: dict[str, Any] = {"key": notice_key(self.table, seat, subject), **more}
        return [
            Nudge(
                person_id=person_id,
                kind=kind,
                title=self.say(title),
                line=self.say(line),
                path=self.table.get_absolute_url(),
                topic=str(self.table.pk),
                topic_title=self.table.title,
                clock_speed=self.table.clock_speed,
                **details,
            )
        ]
