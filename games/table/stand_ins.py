"""A stand-in plays a person's seat for them. The seat then has no clock and no vote."""

from collections.abc import Mapping
from datetime import datetime

from games.rulesets.base import Move, RuleViolation
from games.rulesets.offers import Reject, Withdraw
from games.rulesets.phrase import phrase as _
from games.table import orders
from games.table.engine import How, TableEngine
from games.table.facts import (
    EndTimed,
    OfferDeclined,
    ReadyChanged,
    Return,
    ReturnMoved,
    StandInBegan,
    StandInEnded,
    StrikesCleared,
    WaitChanged,
    WentOut,
)
from games.table.state import Reason, StandIn
from games.table.terms import LastStrike


def playing(engine: TableEngine) -> dict[int, StandIn]:
    """By seat, in order. The state also keeps those whose seats have gone out."""
    found = engine.state.stand_ins
    return {seat: found[seat] for seat in engine.still_in if seat in found} if found else {}


def away(engine: TableEngine) -> list[int]:
    return [seat for seat, one in playing(engine).items() if one.reason is Reason.AWAY]


def abandoned(engine: TableEngine) -> list[int]:
    """The seats whose players have set no day for coming back."""
    return [seat for seat, one in playing(engine).items() if one.reason is not Reason.AWAY]


def mostly_played(engine: TableEngine, seat: int) -> bool:
    """Whether a stand-in had the seat for over half of the turns that it was in the game."""
    state = engine.state
    if seat not in state.stood_in:
        return False
    lasted, turns = state.went_out.get(seat, _turns(engine)), state.stood_in[seat]
    if stand_in := state.stand_ins.get(seat):
        turns += lasted - stand_in.since
    arrival = state.arrivals.get(seat)
    return 2 * turns > lasted - (arrival.turn if arrival else 0)


def beginning(
    engine: TableEngine, seat: int, reason: Reason, until: datetime | None = None
) -> StandInBegan:
    earlier = engine.state.stand_ins.get(seat)
    return StandInBegan(seat, StandIn(reason, earlier.since if earlier else _turns(engine), until))


def leave(engine: TableEngine, seat: int) -> StandInBegan:
    if not engine.terms.allows_stand_ins:
        raise RuleViolation(_("This table plays without stand-ins."))
    if seat in abandoned(engine):
        raise RuleViolation(_("A stand-in already plays this seat."))
    return beginning(engine, seat, Reason.LEFT)


def end(engine: TableEngine, seat: int, why: Return) -> None:
    """Give the seat back, in the entry that is being written."""
    state = engine.state
    turns = _turns(engine) - state.stand_ins[seat].since if why is Return.BACK else 0
    engine.emit(StandInEnded(seat, why, turns))
    is_forgiven = engine.terms.last_strike is LastStrike.STAND_IN
    if is_forgiven and state.strikes[seat] >= engine.times.strikes:
        engine.emit(StrikesCleared(seat))
    excuse_from_final_call(engine, seat)
    orders.renew(engine, seat, visiting=False)


def excuse_from_final_call(engine: TableEngine, seat: int) -> None:
    """Whoever has just come to a seat must not forfeit to a call that they never heard."""
    pause = engine.state.pause
    if pause and pause.final_call and seat not in pause.ready:
        engine.emit(ReadyChanged(seat, True))


def away_changes(
    engine: TableEngine, away_until: Mapping[int, datetime]
) -> dict[int, datetime | None]:
    """Where the table has yet to follow who is away until when. None is for someone who is back."""
    found = engine.state.stand_ins
    if not (away_until or found) or not engine.terms.allows_away or engine.over:
        return {}
    known = {seat: found[seat].until if seat in found else None for seat in engine.people}
    left_for_good = abandoned(engine)
    return {
        seat: away_until.get(seat)
        for seat, until in known.items()
        if until != away_until.get(seat) and seat not in left_for_good
    }


def set_away(engine: TableEngine, seat: int, until: datetime | None) -> None:
    if until is None:
        end(engine, seat, Return.BACK)
    elif seat in engine.state.stand_ins:
        engine.emit(ReturnMoved(seat, until))
    else:
        engine.emit(beginning(engine, seat, Reason.AWAY, until))


def keep_up(engine: TableEngine) -> None:
    """What follows for stand-ins from seats going out, and from strikes being taken back."""
    state = engine.state
    for seat in sorted(state.stood_in.keys() - state.went_out.keys() - set(engine.still_in)):
        engine.emit(WentOut(seat, _turns(engine)))
    for seat, stand_in in playing(engine).items():
        if stand_in.reason is Reason.STRUCK_OUT and state.strikes[seat] < engine.times.strikes:
            end(engine, seat, Return.STRIKE_UNDONE)


def wait_if_all_are_away(engine: TableEngine) -> None:
    """Nobody plays meanwhile, not even CPUs, and the wait is left out of a time limit."""
    state = engine.state
    since, waits = state.waiting_since, not (engine.voters or state.pause)
    if waits and since is None:
        engine.emit(WaitChanged(engine.now))
    elif since and not waits:
        engine.emit(WaitChanged(None))
        if state.ends_at:
            engine.emit(EndTimed(state.ends_at + (engine.now - since)))


def close_an_offer(engine: TableEngine) -> bool:
    """A stand-in makes no trade, so no offer to or from its seat stays open."""
    seats = engine.state.stand_ins
    for offer in engine.ruleset.proposals(engine.game) if seats else ():
        if offer.to in seats:
            _play(engine, offer.to, Reject(offer.by, offer.id))
            engine.emit(OfferDeclined(offer.to))
            return True
        if offer.by in seats:
            _play(engine, offer.by, Withdraw(offer.to, offer.id))
            return True
    return False


def _play(engine: TableEngine, seat: int, move: Move) -> None:
    engine.begin_entry(How.STAND_IN, seat)
    engine.record(engine.ruleset.decide(engine.game, seat, move, engine.chance))


def _turns(engine: TableEngine) -> int:
    return engine.ruleset.progress(engine.game)[1]
