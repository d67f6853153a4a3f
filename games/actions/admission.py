"""What a ticket lets its bearer do: answer the one decision, from what is public."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.errors import Refused
from accounts.models import Person
from games.actions.access import Place
from games.actions.nudges import tickets
from games.actions.nudges.duties import Duty, Subject, duties, has_ticket
from games.models import Table
from games.models.seat import seats_at
from games.rulesets.base import Move
from games.table import play
from games.table.desk import Desk
from games.table.moves import AskPause, CallItADay, KeepPlaying, Ready

_TABLE_ANSWERS: dict[Subject, tuple[type[Move], ...]] = {
    Subject.VOTE: (AskPause, CallItADay, KeepPlaying),
    Subject.PAUSE: (Ready,),
}


@dataclass(frozen=True)
class Admission:
    place: Place
    person: Person
    duty: Duty

    def moves(self, desk: Desk) -> list[Move]:
        seat = self.duty.seat
        legal = play.legal(desk, seat)
        if self.duty.subject is not Subject.ASK:
            return [move for move in legal if isinstance(move, _TABLE_ANSWERS[self.duty.subject])]
        safe = desk.ruleset.safe_move(desk.game, seat)
        return [move for move in legal if move.answers_ask or move == safe]

    def require(self, moves: Sequence[Move]) -> None:
        """One answer, or the safe way to raise money. It is tried on a copy of the game."""
        desk, seat = self.place.table.open_desk(), self.duty.seat
        if len(moves) == 1 and self._is_answer(moves[0]):
            return
        ask = desk.asks.get(seat) if self.duty.subject is Subject.ASK else None
        for move in moves:
            is_open = ask is not None and ask in desk.ruleset.asks(desk.game)
            if not is_open or move.answers_ask or move != desk.ruleset.safe_move(desk.game, seat):
                raise Refused(_("This link is for one decision. Sign in to do anything else."))
            desk.ruleset.decide(desk.game, seat, move, desk.chance)

    def next_path(self) -> str | None:
        """A ticket for what the same turn asks next, such as buying after a roll."""
        was, table = self.place.table.open_desk(), Table.objects.get(pk=self.place.table.pk)
        desk = table.open_desk()
        if self.duty.subject is not Subject.ASK or desk.over or desk.turn != was.turn:
            return None
        standing = duties(desk).get(self.duty)
        if standing is None or not has_ticket(desk, self.duty):
            return None
        return tickets.path(self.place.seats[self.duty.seat], self.duty.subject, standing.stage)

    def _is_answer(self, move: Move) -> bool:
        if self.duty.subject is Subject.ASK:
            return move.answers_ask
        return isinstance(move, _TABLE_ANSWERS[self.duty.subject])


def admit(table_id: UUID, signature: str) -> Admission | None:
    """None for a ticket that has expired, or never was one."""
    table = Table.objects.filter(pk=table_id).first()
    if table is None or not table.is_running:
        return None
    seats, desk = seats_at(table), table.open_desk()
    for duty, standing in duties(desk).items():
        seat = seats[duty.seat]
        if not (seat.person and has_ticket(desk, duty)):
            continue
        if constant_time_compare(signature, tickets.sign(seat, duty.subject, standing.stage)):
            seat.person.refuse_if_barred()
            return Admission(Place(table, seats, seat), seat.person, duty)
    return None
