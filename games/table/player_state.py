"""Where someone stands in a started game, in the words that every page and nudge uses."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from games.rulesets.base import AnyRuleset, Timing
from games.rulesets.phrase import Phrase, Value, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext
from games.table import facts as f
from games.table import sentences
from games.table.state import Reason
from games.table.strike_costs import StrikeCost, warnings
from games.table.view import TableView


class StateKind(StrEnum):
    MOVE = "move"
    WAITING = "waiting"
    PAUSED = "paused"
    STAND_IN = "stand_in"
    OUT = "out"
    WON = "won"
    OVER = "over"
    FAULT = "fault"
    LOBBY = "lobby"
    CLOSED = "closed"
    INVITED = "invited"
    DECLINED = "declined"
    MISSED = "missed"
    """The game that they were invited to has begun."""
    REMOVED = "removed"
    """From a lobby. Someone whom a moderator removes from a game is OUT."""


class PlayerState(NamedTuple):
    kind: StateKind
    headline: Phrase
    detail: Phrase | None = None
    warning: Phrase | None = None
    """What they stand to lose by staying away."""
    deadline: datetime | None = None
    is_awaited: bool = False


_ALL_AWAY = _("Everyone is away, so nothing is played until someone is back.")
_WHY_A_STAND_IN = {
    Reason.AWAY: _("You are away: no strikes, no nudges."),
    Reason.LEFT: _("You left your seat to it. You can still come back."),
    Reason.STRUCK_OUT: _("You ran out of strikes, but the seat is still yours."),
}


def in_game(
    ruleset: AnyRuleset, view: TableView, seat: int | None, *, is_local: bool = False
) -> PlayerState:
    """It reads only what is public. No seat is a spectator, or a device that is passed around."""
    if view.winners:
        return _result(view, seat)
    if seat is not None and seat not in view.still_in:
        return PlayerState(StateKind.OUT, _("You are out of the game"), _why_out(view, seat))
    if seat is not None and seat in view.stand_ins:
        return _with_a_stand_in(view, seat)
    if view.waits_for:
        return PlayerState(StateKind.WAITING, waiting_for(view.waits_for), _ALL_AWAY)
    if view.pause:
        return _paused(view, seat, is_local)
    warning, deadline = strike_warning(view, seat), None
    if seat is not None and seat in view.asks:
        headline, deadline = ruleset.prompt(view.game, seat), view.deadlines.get(seat)
    elif view.vote and seat in view.undecided:
        headline, deadline = _("There is a vote. The table needs your answer."), view.vote.until
    elif makers := [Who(offer.by) for offer in view.proposals if offer.to == seat]:
        headline = _("You have an offer from {who}.", who=makers)
    else:
        return PlayerState(
            StateKind.WAITING,
            waiting_for(view.asks),
            _("You are watching.") if seat is None and not is_local else None,
            warning,
            min(view.deadlines.values(), default=None),
        )
    return PlayerState(StateKind.MOVE, headline, None, warning, deadline, is_awaited=True)


def waiting_for(seats: Iterable[int], reader: int | None = None) -> Phrase:
    return _("Waiting for {who}", who=named(seats, reader))


def named(seats: Iterable[int], reader: int | None) -> list[Value]:
    """The reader comes first, as “you”."""
    in_order = sorted(seats, key=lambda seat: seat != reader)
    # Translators: An object: after "Waiting for", and after "to" in a payment.
    return [_("you") if seat == reader else Who(seat) for seat in in_order]


def strike_warning(view: TableView, seat: int | None) -> Phrase | None:
    if seat is None or not view.strikes[seat] or seat not in view.still_in:
        return None
    if seat in view.stand_ins:
        return None
    strikes, ask = view.strikes[seat], view.asks.get(seat)
    left = view.strike_limit - strikes
    at_market = any(one.timing is Timing.MARKET for one in view.asks.values())
    if left == 1 and ask and at_market:
        cost = warnings(view.strike_cost, left).this_market
    elif left == 1 and ask and ask.timing in (Timing.TURN, Timing.ROUND):
        cost = warnings(view.strike_cost, left).this_turn
    else:
        cost = cost_of_missing(view.strike_cost, left, missed_market=seat in view.missed_markets)
    return _(
        "Strike {strikes} of {limit}. {cost}", strikes=strikes, limit=view.strike_limit, cost=cost
    )


def cost_of_missing(cost: StrikeCost, strikes_left: int, *, missed_market: bool = False) -> Phrase:
    words = warnings(cost, strikes_left)
    if strikes_left < 1:
        return words.missed_last_market if missed_market else words.missed_last_turn
    return words.markets_left if missed_market else words.turns_left


def _with_a_stand_in(view: TableView, seat: int) -> PlayerState:
    if seat in view.waits_for:
        headline, detail = _("The game waits for you"), _ALL_AWAY
    elif view.waits_for:
        headline, detail = waiting_for(view.waits_for), _ALL_AWAY
    elif view.pause:
        headline = _("The game is paused")
        detail = _("A stand-in has your seat, so you count as ready.")
    else:
        headline = _("A stand-in is playing for you")
        detail = _WHY_A_STAND_IN[view.stand_ins[seat].reason]
    warning = None
    if seat in view.offered:
        warning = _("Your seat is open to a newcomer. Come back first, and it stays yours.")
    elif view.vote and view.vote.seat == seat:
        warning = _("The others may offer your seat to a newcomer. Come back, and it stays yours.")
    return PlayerState(StateKind.STAND_IN, headline, detail, warning)


def _result(view: TableView, seat: int | None) -> PlayerState:
    others = [Who(winner) for winner in view.winners if winner != seat]
    if seat in view.winners:
        shared = _("You share the win with {who}. Well played!", who=others)
        alone = _("The town is yours. Well played!")
        if seat in view.stand_ins:
            shared = _("A stand-in finished for you, and you share the win with {who}.", who=others)
            alone = _("A stand-in finished the game for you.")
        return PlayerState(StateKind.WON, _("You won!"), shared if others else alone)
    detail = ngettext("{who} won the game.", "{who} share the win.", len(others), who=others)
    if seat is not None and seat not in view.still_in:
        detail = _("{why} {result}", why=_why_out(view, seat), result=detail)
    return PlayerState(StateKind.OVER, _("The game is over"), detail)


def _why_out(view: TableView, seat: int) -> Phrase:
    if view.dismissed.get(seat) == f.Dismissal.STRIKES and seat in view.missed_markets:
        return _("You missed too many markets or turns in a row.")
    if seat in view.dismissed:
        return sentences.why_dismissed(view.dismissed[seat])
    return _("You left the game.") if seat in view.forfeited else _("You went bankrupt.")


def _paused(view: TableView, seat: int | None, is_local: bool) -> PlayerState:
    call = view.pause.final_call if view.pause else None
    if is_local:
        detail = _("It waits for as long as you like, even if you close the browser.")
    elif view.unready:
        detail = _("Waiting for {who} to be ready.", who=named(view.unready, seat))
    else:
        detail = _ALL_AWAY
    is_at_risk = call is not None and seat in view.unready
    return PlayerState(
        StateKind.PAUSED,
        _("Final call") if call else _("The game is paused"),
        detail,
        _("Get ready in time, or you forfeit the game.")
        if is_at_risk
        else strike_warning(view, seat),
        call.until if call else None,
        is_awaited=seat in view.awaited,
    )
