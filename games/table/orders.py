"""When standing orders play. What they play is up to the game's order book."""

from datetime import datetime, timedelta
from typing import Any

from msgspec import Struct

from games.rulesets.base import Ask, Timing
from games.rulesets.orders import Step, Stop
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext
from games.table import clocks, strikes
from games.table.desk import Desk, How
from games.table.facts import Ordered
from games.table.mandate import Mandate

BATCH = 60
"""Orders stop for a breather once this many moves have been played in one instant."""
BREATHER = timedelta(seconds=1)


class OrdersView(Struct, frozen=True):
    title: Phrase
    turns_left: int
    due: datetime | None
    stop: Stop | None


def view(desk: Desk, seat: int) -> OrdersView | None:
    mandate, book = desk.mandates.get(seat), desk.ruleset.order_book
    if not (mandate and book) or seat not in desk.still_in:
        return None
    plan = book.plan_of(mandate.orders)
    title = book.plans[plan].title if plan else _("Your own orders")
    return OrdersView(title, mandate.turns_left, due_at(desk, seat), _stop(desk, seat))


def play_one(desk: Desk, ask: Ask) -> bool:
    """Play the seat's next ordered move if its time has come, or else note when it will."""
    seat, mandate = ask.seat, desk.mandates.get(ask.seat)
    if mandate is None or desk.table.hold:
        return False
    if ask.timing is Timing.TURN and ask.turn != mandate.last_turn:
        mandate.last_turn = ask.turn
        mandate.turns += not _is_visiting(desk, mandate)
    step, mandate.due = _next(desk, seat, mandate), None
    if isinstance(step, Stop):
        return False
    if ask.timing is Timing.CLOSING and not desk.live:
        # The table ends this turn, as it does anyone's. Only what it would cut short is played.
        if step.move.answers_ask or mandate.playing != ask.turn:
            return False
    else:
        _schedule(desk, ask, mandate)
        if (due := due_at(desk, seat)) and due > desk.now:
            return False
    mandate.due, mandate.playing = None, ask.turn
    facts = desk.ruleset.decide(desk.game, seat, step.move, desk.chance)
    desk.begin_entry(How.ORDER, seat)
    desk.emit(Ordered(step.cause))
    desk.record(facts)
    if step.move.answers_ask:
        strikes.note_answer(desk, ask)
    return True


def due_at(desk: Desk, seat: int) -> datetime | None:
    """When orders will play the seat's open decision: always well before its clock runs out."""
    mandate, ask = desk.mandates.get(seat), desk.asks.get(seat)
    if not (mandate and ask and mandate.due and mandate.ask == ask.id):
        return None
    if clocks.is_timed(desk, ask):
        return min(mandate.due, desk.table.clocks[seat].deadline - desk.times.orders.margin)
    return mandate.due


def why_stopped(desk: Desk, seat: int, *, discreetly: bool = False) -> Phrase | None:
    """Why a seat that has orders is asked all the same. For its player alone."""
    stop = _stop(desk, seat)
    if stop and stop.names_sums and discreetly:
        return _("Your orders stopped: it would take more than they may spend.")
    return stop.why if stop else None


def _stop(desk: Desk, seat: int) -> Stop | None:
    mandate, ask = desk.mandates.get(seat), desk.asks.get(seat)
    if not (mandate and ask) or ask.timing is Timing.CLOSING or desk.table.pause:
        return None
    step = _next(desk, seat, mandate)
    return step if isinstance(step, Stop) else None


def renew(desk: Desk, seat: int, *, visiting: bool = True) -> None:
    """The player has turned up, so their orders start afresh."""
    if (mandate := desk.mandates.get(seat)) is None or desk.over:
        return
    if visiting:
        mandate.visit_ends = desk.now + desk.times.orders.visit
        mandate.seen_offers = tuple(_offers_to(desk, seat))
    mandate.turns, mandate.last_turn = 0, desk.turn if visiting else None
    mandate.playing = mandate.held_until = mandate.ask = mandate.ready_at = mandate.due = None


def _next(desk: Desk, seat: int, mandate: Mandate[Any]) -> Step | Stop:
    if mandate.ran_out:
        return Stop(
            ngettext(
                "Your orders have played their {count} turn. A visit starts them again.",
                "Your orders have played their {count} turns. A visit starts them again.",
                mandate.orders.turns_ahead,
            )
        )
    book = desk.ruleset.order_book
    assert book is not None
    return book.follow(mandate.orders, mandate.premise, desk.ruleset.view(desk.game, seat), seat)


def _schedule(desk: Desk, ask: Ask, mandate: Mandate[Any]) -> None:
    if mandate.ask != ask.id or mandate.ready_at is None:
        mandate.ask, mandate.ready_at = ask.id, desk.now + _courtesy(desk, ask, mandate)
    mandate.due = mandate.ready_at
    if ask.timing is Timing.TURN and set(_offers_to(desk, ask.seat)) - set(mandate.seen_offers):
        mandate.held_until = mandate.held_until or desk.now + desk.times.orders.unseen_offer
        mandate.due = max(mandate.due, mandate.held_until)
    if len(desk.entries) >= BATCH and desk.entries[-BATCH].at == desk.now:
        mandate.due = max(mandate.due, desk.now + BREATHER)


def _courtesy(desk: Desk, ask: Ask, mandate: Mandate[Any]) -> timedelta:
    """Time for a player who is there to step in, or for the others to follow what happens."""
    here = set(desk.still_in).difference(desk.away())
    if mandate.playing != ask.turn and (ask.seat in here or _is_visiting(desk, mandate)):
        return desk.times.orders.step_in
    return desk.times.orders.beat if here and ask.timing is Timing.TURN else timedelta()


def _is_visiting(desk: Desk, mandate: Mandate[Any]) -> bool:
    return mandate.visit_ends is not None and desk.now < mandate.visit_ends


def _offers_to(desk: Desk, seat: int) -> list[int]:
    return [offer.id for offer in desk.ruleset.proposals(desk.game) if offer.to == seat]
