import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from games import titles
from games.models import Seat, Table
from games.rulesets.phrase import Phrase, Value
from games.translating import stored
from notifications.outbox import Kind, Nudge
from notifications.sentences import Words


def notice_key(table: Table, seat: int | None, subject: str) -> str:
    return f"{table.pk.hex}:{'all' if seat is None else seat}:{subject}"


class NoticeKeyParts(NamedTuple):
    table_id: str
    seat: int | None
    subject: str


def read_notice_key(key: str) -> NoticeKeyParts | None:
    """None for a notice that is not a table's."""
    if not (found := re.fullmatch(r"([0-9a-f]{32}):(?:all|(\d+)):(.+)", key)):
        return None
    return NoticeKeyParts(found[1], int(found[2]) if found[2] else None, found[3])


@dataclass
class NudgeWriter:
    """Addresses a table's nudges."""

    table: Table
    seats: Sequence[Seat]

    def say(self, words: Value) -> Words:
        return stored(words, lambda seat: stored(self.seats[seat].name_to_translate))

    def reaches(self, seat: int | None) -> bool:
        """Whether the seat has a person who is there; with no seat, whether there is a group."""
        if seat is None:
            return self.table.tells_group
        person = self.seats[seat].person
        return bool(person and not (person.is_away and self.table.terms.allows_away))

    def to(
        self, seat: int | None, subject: str, kind: Kind, title: Phrase, line: Phrase, **more: Any
    ) -> list[Nudge]:
        """The nudge for a seat, if its person is there; with no seat, for the group's chat."""
        if not self.reaches(seat):
            return []
        details: dict[str, Any] = {"key": notice_key(self.table, seat, subject), **more}
        return [
            Nudge(
                person_id=None if seat is None else self.seats[seat].person_id,
                kind=kind,
                title=self.say(title.for_reader(seat)),
                line=self.say(line.for_reader(seat)),
                path=self.table.get_absolute_url(),
                topic=str(self.table.pk),
                topic_title=self.say(titles.as_value(self.table.title)),
                clock_speed=self.table.clock_speed,
                **details,
            )
        ]
