"""What a ticket lets its bearer do: answer the one decision, from what is public."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.errors import UserError
from accounts.models import Person
from games.actions.access import TableAccess
from games.actions.nudges import tickets
from games.actions.nudges.duties import Duty, Subject, duties, has_ticket
from games.models import Table
from games.models.sql import seats_at
from games.rulesets.base import Move
from games.table import play
from games.table.engine import TableEngine
from games.table.moves import AskPause, CallItADay, KeepPlaying, OfferSeat, Ready

ANSWERED_PAGE_LASTS = timedelta(hours=1)
_TABLE_ANSWERS: dict[Subject, tuple[type[Move], ...]] = {
    Subject.VOTE: (AskPause, CallItADay, OfferSeat, KeepPlaying),
    Subject.PAUSE: (Ready,),
}


@dataclass(frozen=True)
class TicketGrant:
    access: TableAccess
    person: Person
    duty: Duty

    def moves(self, engine: TableEngine) -> list[Move]:
        seat = self.duty.seat
        legal = play.legal(engine, seat)
        if self.duty.subject is not Subject.ASK:
            return [move for move in legal if isinstance(move, _TABLE_ANSWERS[self.duty.subject])]
        safe = engine.ruleset.safe_move(engine.game, seat)
        return [move for move in legal if move.answers_ask or move == safe]

    def require(self, moves: Sequence[Move]) -> None:
        """One answer, or the safe way to raise money. It is tried on a copy of the game."""
        engine, seat = self.access.table.load_engine(), self.duty.seat
        if len(moves) == 1 and self._is_answer(moves[0]):
            return
        ask = engine.asks.get(seat) if self.duty.subject is Subject.ASK else None
        for move in moves:
            is_open = ask is not None and ask in engine.ruleset.asks(engine.game)
            if (
                not is_open
                or move.answers_ask
                or move != engine.ruleset.safe_move(engine.game, seat)
            ):
                raise UserError(_("This link is for one decision. Sign in to do anything else."))
            engine.ruleset.decide(engine.game, seat, move, engine.chance)

    def next_path(self) -> str | None:
        """A ticket for what the same turn asks next, such as buying after a roll."""
        was, table = self.access.table.load_engine(), Table.objects.get(pk=self.access.table.pk)
        engine = table.load_engine()
        if self.duty.subject is not Subject.ASK or engine.over or engine.turn != was.turn:
            return None
        stage = duties(engine).get(self.duty)
        if stage is None or not has_ticket(engine, self.duty):
            return None
        return tickets.path(self.access.seats[self.duty.seat], self.duty.subject, stage.identity)

    def answered_path(self) -> str:
        table, seat = self.access.table, self.access.seats[self.duty.seat]
        signature = tickets.sign_answered(seat, table.version)
        return reverse("ticket_answered", args=[table.pk, signature, table.version])

    def _is_answer(self, move: Move) -> bool:
        if self.duty.subject is Subject.ASK:
            return move.answers_ask
        return isinstance(move, _TABLE_ANSWERS[self.duty.subject])


def admit(table_id: UUID, signature: str) -> TicketGrant | None:
    """None for a ticket that has expired, or never was one."""
    table = Table.objects.filter(pk=table_id).first()
    if table is None or not table.is_running:
        return None
    seats, engine = seats_at(table), table.load_engine()
    for duty, stage in duties(engine).items():
        seat = seats[duty.seat]
        if not (seat.person and has_ticket(engine, duty)):
            continue
        if tickets.opens(signature, seat, duty.subject, stage.identity):
            seat.person.refuse_if_barred()
            return TicketGrant(TableAccess(table, seats, seat), seat.person, duty)
    return None


def admit_answered(table_id: UUID, signature: str, after: int) -> TableAccess | None:
    """Whoever has answered by a ticket may look at the public's table for a while longer."""
    table = Table.objects.filter(pk=table_id).first()
    if table is None or after >= table.version:
        return None
    if not table.events.filter(number=after + 1, at__gt=timezone.now() - ANSWERED_PAGE_LASTS):
        return None
    seats = seats_at(table)
    for seat in seats:
        if seat.person and constant_time_compare(signature, tickets.sign_answered(seat, after)):
            seat.person.refuse_if_barred()
            return TableAccess(table, seats, seat)
    return None
