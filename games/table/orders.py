"""When standing orders play. What they play is up to the game's order book."""

from datetime import datetime, timedelta
from typing import Any

from msgspec import Struct

from games.rulesets.base import Ask, Timing
from games.rulesets.orders import AnyOrderBook, Step, Stop
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext
from games.table import clocks, strikes
from games.table.engine import How, TableEngine
from games.table.facts import Ordered
from games.table.orders_state import OrdersState

BATCH = 60
"""Orders stop for a breather once this many moves have been played in one instant."""
BREATHER = timedelta(seconds=1)


class OrdersView(Struct, frozen=True):
    title: Phrase
    turns_left: int | None
    """None where they play until the next market."""
    due: datetime | None
    stop: Stop | None
    given: Any


def view(engine: TableEngine, seat: int) -> OrdersView | None:
    orders_state, book = engine.orders_states.get(seat), engine.ruleset.order_book
    if not (orders_state and book) or seat not in engine.still_in:
        return None
    game = engine.ruleset.view(engine.game, seat)
    book = book.under(game.rules)
    plan = book.plan_of(orders_state.orders)
    title = book.plans[plan].title if plan else _("Your own orders")
    if not plan and (nearest := book.plan_of(book.portable(orders_state.orders))):
        title = _("{plan}, with exceptions", plan=book.plans[nearest].title)
    turns_left = None if book.play_to_market(game) else orders_state.turns_left
    due, stop = due_at(engine, seat), _stop(engine, seat)
    return OrdersView(title, turns_left, due, stop, orders_state.orders)


def play_one(engine: TableEngine, ask: Ask) -> bool:
    """Play the seat's next ordered move if its time has come, or else note when it will."""
    seat, orders_state = ask.seat, engine.orders_states.get(ask.seat)
    if orders_state is None or engine.state.hold or ask.timing is Timing.MARKET:
        return False
    game = engine.ruleset.view(engine.game, seat)
    to_market = _book(engine).play_to_market(game)
    if ask.timing is Timing.TURN and ask.turn != orders_state.last_turn:
        orders_state.last_turn = ask.turn
        orders_state.turns += not (to_market or _is_visiting(engine, orders_state))
    step, orders_state.due = _next(engine, game, seat, orders_state), None
    if isinstance(step, Stop):
        return False
    if ask.timing is Timing.CLOSING and not engine.live:
        # The table ends this turn, as it does anyone's. Only what it would cut short is played.
        if step.move.answers_ask or orders_state.playing != ask.turn:
            return False
    else:
        _schedule(engine, ask, orders_state, to_market)
        if (due := due_at(engine, seat)) and due > engine.now:
            return False
    orders_state.due, orders_state.playing = None, ask.turn
    facts = engine.ruleset.decide(engine.game, seat, step.move, engine.chance)
    engine.begin_entry(How.ORDER, seat)
    engine.emit(Ordered(step.cause))
    engine.record(facts)
    if step.move.answers_ask:
        strikes.note_answer(engine, ask)
    return True


def for_stand_in(engine: TableEngine, seat: int) -> Step | None:
    """The seat's ordered move, if it has one. A stand-in needs no visits and waits for nobody."""
    orders_state, ask = engine.orders_states.get(seat), engine.asks.get(seat)
    if orders_state is None or ask is None or ask.timing is Timing.MARKET:
        return None
    game = engine.ruleset.view(engine.game, seat)
    step = _book(engine).direct_stand_in(orders_state.orders, orders_state.premise, game, seat)
    return step if isinstance(step, Step) else None


def due_at(engine: TableEngine, seat: int) -> datetime | None:
    """When orders will play the seat's open decision: always well before its clock runs out."""
    orders_state, ask = engine.orders_states.get(seat), engine.asks.get(seat)
    if not (orders_state and ask and orders_state.due and orders_state.ask == ask.id):
        return None
    if clocks.is_timed(engine, ask):
        return min(
            orders_state.due, engine.state.clocks[seat].deadline - engine.times.orders.margin
        )
    return orders_state.due


def why_stopped(engine: TableEngine, seat: int, *, discreetly: bool = False) -> Phrase | None:
    """Why a seat that has orders is asked all the same. For its player alone."""
    stop = _stop(engine, seat)
    if stop and stop.names_sums and discreetly:
        return _("Your orders stopped: it would take more than they may spend.")
    return stop.why if stop else None


def _stop(engine: TableEngine, seat: int) -> Stop | None:
    orders_state, ask = engine.orders_states.get(seat), engine.asks.get(seat)
    if not (orders_state and ask) or engine.state.pause:
        return None
    if ask.timing in (Timing.CLOSING, Timing.MARKET):
        return None
    step = _next(engine, engine.ruleset.view(engine.game, seat), seat, orders_state)
    return step if isinstance(step, Stop) else None


def renew(engine: TableEngine, seat: int, *, visiting: bool = True) -> None:
    """The player has turned up, so their orders start afresh."""
    if (orders_state := engine.orders_states.get(seat)) is None or engine.over:
        return
    if visiting:
        orders_state.visit_ends = engine.now + engine.times.orders.visit
        orders_state.seen_offers = tuple(_offers_to(engine, seat))
    orders_state.turns, orders_state.last_turn = 0, engine.turn if visiting else None
    orders_state.playing = orders_state.held_until = orders_state.ask = orders_state.ready_at = (
        orders_state.due
    ) = None


def wait_for_player(engine: TableEngine, seat: int, length: timedelta | None) -> None:
    """Between markets, hold the seat's orders for this long. With None, from the market's close."""
    if orders_state := engine.orders_states.get(seat):
        orders_state.waits_until = None if length is None else engine.now + length


def _start_waits(engine: TableEngine) -> None:
    """All who saw a market close get their time at once, so that the waits do not add up."""
    for seat, orders_state in engine.orders_states.items():
        if orders_state.waits_until is not None:
            continue
        if not _is_visiting(engine, orders_state):
            wait_for_player(engine, seat, timedelta())
        elif _book(engine).leave_a_choice(engine.ruleset.view(engine.game, seat), seat):
            wait_for_player(engine, seat, engine.times.orders.to_choose)
        else:
            wait_for_player(engine, seat, engine.times.orders.to_look)


def _book(engine: TableEngine) -> AnyOrderBook:
    assert engine.ruleset.order_book is not None
    return engine.ruleset.order_book


def _next(engine: TableEngine, game: Any, seat: int, orders_state: OrdersState[Any]) -> Step | Stop:
    if orders_state.ran_out and not _book(engine).play_to_market(game):
        return Stop(
            ngettext(
                "Your orders have played their {count} turn. A visit starts them again.",
                "Your orders have played their {count} turns. A visit starts them again.",
                orders_state.orders.turns_ahead,
            )
        )
    return _book(engine).follow(orders_state.orders, orders_state.premise, game, seat)


def _schedule(
    engine: TableEngine, ask: Ask, orders_state: OrdersState[Any], to_market: bool
) -> None:
    if orders_state.ask != ask.id or orders_state.ready_at is None:
        orders_state.ask, orders_state.ready_at = (
            ask.id,
            engine.now + _courtesy(engine, ask, orders_state, to_market),
        )
    orders_state.due = orders_state.ready_at
    if to_market:
        _start_waits(engine)
        orders_state.due = max(orders_state.due, orders_state.waits_until or engine.now)
    elif ask.timing is Timing.TURN and set(_offers_to(engine, ask.seat)) - set(
        orders_state.seen_offers
    ):
        orders_state.held_until = (
            orders_state.held_until or engine.now + engine.times.orders.unseen_offer
        )
        orders_state.due = max(orders_state.due, orders_state.held_until)
    if len(engine.entries) >= BATCH and engine.entries[-BATCH].at == engine.now:
        orders_state.due = max(orders_state.due, engine.now + BREATHER)


def _courtesy(
    engine: TableEngine, ask: Ask, orders_state: OrdersState[Any], to_market: bool
) -> timedelta:
    """Time for a player who is there to step in, or for the others to follow what happens."""
    here = set(engine.still_in).difference(engine.disconnected())
    is_there = ask.seat in here or _is_visiting(engine, orders_state)
    if is_there and orders_state.playing != ask.turn and not to_market:
        return engine.times.orders.step_in
    return engine.times.orders.beat if here and ask.timing is Timing.TURN else timedelta()


def _is_visiting(engine: TableEngine, orders_state: OrdersState[Any]) -> bool:
    return orders_state.visit_ends is not None and engine.now < orders_state.visit_ends


def _offers_to(engine: TableEngine, seat: int) -> list[int]:
    return [offer.id for offer in engine.ruleset.proposals(engine.game) if offer.to == seat]
