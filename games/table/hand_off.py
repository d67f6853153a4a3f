"""Pass-and-play: who is to have the one device, and whether their secrets are on its screen."""

from msgspec import Struct
from msgspec.structs import replace

from games.rulesets.base import Move, RuleViolation, Timing
from games.rulesets.phrase import Who
from games.rulesets.phrase import phrase as _
from games.table import clocks
from games.table.engine import How, TableEngine
from games.table.moves import TableMove


class Device(Struct, frozen=True, omit_defaults=True):
    seat: int
    """Has the device, or is to get it. Moves are played for this seat."""
    shown: bool = False
    """Until the seat has taken the device, the screen holds only what is public."""
    lent: bool = False
    """It is with the seat out of turn, to build or trade."""
    to_answer: bool = False
    """It was lent while the seat had something to answer, and goes back once it has."""
    taken_for: str = ""
    """The turn or sealed bid for which it was last taken."""
    offers: tuple[int, ...] = ()
    """The offers that were open after the last change, so that a new one stands out."""


def follow(engine: TableEngine, device: Device) -> Device:
    """Where the device belongs after a change to the game."""
    if engine.over:
        return Device(device.seat)
    offers = tuple(offer.id for offer in engine.ruleset.proposals(engine.game))
    return replace(_next(engine, device), offers=offers)


def start_clock(engine: TableEngine, device: Device) -> None:
    """Of several secret answers, the clock runs for the one that the device has gone to."""
    ask = engine.asks.get(device.seat)
    is_running = bool(engine.state.clocks)
    if is_running and ask and ask.timing.is_secret and not clocks.is_timed(engine, ask):
        engine.begin_entry(How.TABLE)
        clocks.update(engine, device.seat)


def take(engine: TableEngine, device: Device, seat: int) -> Device:
    if seat != device.seat or not is_expected(engine, device):
        raise RuleViolation(_("The game has moved on. See who is next."), "stale")
    return replace(device, shown=True, taken_for=_turn_or_sealed_bid(engine, seat))


def ask_for(engine: TableEngine, device: Device, seat: int) -> Device:
    """Someone wants the device out of turn. The screen is covered on its way to them."""
    _require_player(engine, seat)
    return follow(engine, _lend(engine, seat, device.offers))


def put_down(engine: TableEngine, device: Device) -> Device:
    return follow(engine, Device(device.seat, offers=device.offers))


def let_bid(engine: TableEngine, device: Device, seat: int) -> Device:
    """In open bidding, whoever speaks up goes next."""
    _require_player(engine, seat)
    if not bids_openly(engine, seat):
        raise RuleViolation(_("{who} has no bid to make right now.", who=Who(seat)), "stale")
    return Device(seat, taken_for=device.taken_for, offers=device.offers)


def is_expected(engine: TableEngine, device: Device) -> bool:
    """Whether the table waits for the seat to take the device."""
    return not (engine.over or engine.state.pause) and (device.lent or _is_due(engine, device.seat))


def bids_openly(engine: TableEngine, seat: int) -> bool:
    ask = engine.asks.get(seat)
    return ask is not None and ask.timing is Timing.OPEN and not engine.state.pause


def allows(engine: TableEngine, device: Device, move: Move) -> bool:
    """A covered screen plays only what anyone may watch: a pause, or an open bid."""
    is_open_bid = move.answers_ask and bids_openly(engine, device.seat)
    return device.shown or is_open_bid or isinstance(move, TableMove)


def _next(engine: TableEngine, device: Device) -> Device:
    people = sorted(engine.voters, key=lambda seat: (seat < device.seat, seat))
    if engine.state.pause:
        return Device(people[0])
    if people == [device.seat] and device.shown:
        return Device(device.seat, shown=True)  # Nobody is left to hide anything from.
    for offer in engine.ruleset.proposals(engine.game):
        if offer.id not in device.offers and offer.by in people and offer.to in people:
            return _lend(engine, offer.to, ())
    if _stays_lent(engine, device):
        return replace(device, to_answer=_is_awaited(engine, device.seat))
    seat = next((seat for seat in people if seat in engine.asks), people[0])
    carries_on = (
        _is_due(engine, seat)
        and device.taken_for == _turn_or_sealed_bid(engine, seat)
        and ((device.shown and device.seat == seat) or not _has_secrets(engine, seat))
    )
    return Device(seat, shown=carries_on, taken_for=device.taken_for)


def _lend(engine: TableEngine, seat: int, offers: tuple[int, ...]) -> Device:
    if _is_due(engine, seat):
        return Device(seat, offers=offers)
    return Device(seat, lent=True, to_answer=_is_awaited(engine, seat), offers=offers)


def _stays_lent(engine: TableEngine, device: Device) -> bool:
    seat = device.seat
    has_answered = device.to_answer and not _is_awaited(engine, seat)
    return device.lent and seat in engine.voters and not (_is_due(engine, seat) or has_answered)


def _is_due(engine: TableEngine, seat: int) -> bool:
    """Whether the seat has a decision that it needs the device for."""
    return seat in engine.asks and not bids_openly(engine, seat)


def _is_awaited(engine: TableEngine, seat: int) -> bool:
    return seat in engine.ruleset.awaited(engine.game)


def _turn_or_sealed_bid(engine: TableEngine, seat: int) -> str:
    ask = engine.asks.get(seat)
    if ask and ask.timing.is_secret:
        return f"{seat}:sealed:{ask.id}"
    return f"{seat}:turn:{engine.turn}"


def _has_secrets(engine: TableEngine, seat: int) -> bool:
    game, ruleset = engine.game, engine.ruleset
    own, public = (ruleset.position(ruleset.view(game, viewer)) for viewer in (seat, None))
    return own != public or any(seat in (offer.by, offer.to) for offer in ruleset.proposals(game))


def _require_player(engine: TableEngine, seat: int) -> None:
    if engine.over or engine.state.pause:
        raise RuleViolation(_("The game is not being played right now."), "stale")
    if seat not in engine.voters:
        raise RuleViolation(_("Only someone who is still in the game can take the device."))
