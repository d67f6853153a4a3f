"""Pass-and-play: who is to have the one device, and whether their secrets are on its screen."""

from msgspec import Struct
from msgspec.structs import replace

from games.rulesets.base import Move, Refusal, Timing
from games.rulesets.phrase import Who
from games.rulesets.phrase import phrase as _
from games.table.desk import Desk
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
    """Those that were open when it last moved."""


def follow(desk: Desk, device: Device) -> Device:
    """Where the device belongs after a change to the game."""
    if desk.over:
        return Device(device.seat)
    offers = tuple(offer.id for offer in desk.ruleset.proposals(desk.game))
    return replace(_next(desk, device), offers=offers)


def take(desk: Desk, device: Device, seat: int) -> Device:
    if seat != device.seat or not is_expected(desk, device):
        raise Refusal(_("The game has moved on. See who is next."), "stale")
    return replace(device, shown=True, taken_for=_errand(desk, seat))


def ask_for(desk: Desk, device: Device, seat: int) -> Device:
    """Someone wants the device out of turn. The screen is covered on its way to them."""
    _require_player(desk, seat)
    return follow(desk, _lend(desk, seat, device.offers))


def put_down(desk: Desk, device: Device) -> Device:
    return follow(desk, Device(device.seat, offers=device.offers))


def let_bid(desk: Desk, device: Device, seat: int) -> Device:
    """In open bidding, whoever speaks up goes next."""
    _require_player(desk, seat)
    if not bids_openly(desk, seat):
        raise Refusal(_("{who} has no bid to make right now.", who=Who(seat)), "stale")
    return Device(seat, taken_for=device.taken_for, offers=device.offers)


def is_expected(desk: Desk, device: Device) -> bool:
    """Whether the table waits for the seat to take the device."""
    return not (desk.over or desk.table.pause) and (device.lent or _is_due(desk, device.seat))


def bids_openly(desk: Desk, seat: int) -> bool:
    ask = desk.asks.get(seat)
    return ask is not None and ask.timing is Timing.OPEN and not desk.table.pause


def allows(desk: Desk, device: Device, move: Move) -> bool:
    """A covered screen plays only what anyone may watch: a pause, or an open bid."""
    is_open_bid = move.answers_ask and bids_openly(desk, device.seat)
    return device.shown or is_open_bid or isinstance(move, TableMove)


def _next(desk: Desk, device: Device) -> Device:
    people = sorted(desk.voters, key=lambda seat: (seat < device.seat, seat))
    if desk.table.pause:
        return Device(people[0])
    if people == [device.seat] and device.shown:
        return Device(device.seat, shown=True)  # Nobody is left to hide anything from.
    for offer in desk.ruleset.proposals(desk.game):
        if offer.id not in device.offers and offer.by in people and offer.to in people:
            return _lend(desk, offer.to, ())
    if _stays_lent(desk, device):
        return replace(device, to_answer=_is_awaited(desk, device.seat))
    seat = next((seat for seat in people if seat in desk.asks), people[0])
    carries_on = (
        _is_due(desk, seat)
        and device.taken_for == _errand(desk, seat)
        and ((device.shown and device.seat == seat) or not _has_secrets(desk, seat))
    )
    return Device(seat, shown=carries_on, taken_for=device.taken_for)


def _lend(desk: Desk, seat: int, offers: tuple[int, ...]) -> Device:
    if _is_due(desk, seat):
        return Device(seat, offers=offers)
    return Device(seat, lent=True, to_answer=_is_awaited(desk, seat), offers=offers)


def _stays_lent(desk: Desk, device: Device) -> bool:
    seat = device.seat
    has_answered = device.to_answer and not _is_awaited(desk, seat)
    return device.lent and seat in desk.voters and not (_is_due(desk, seat) or has_answered)


def _is_due(desk: Desk, seat: int) -> bool:
    """Whether the seat has a decision that it needs the device for."""
    return seat in desk.asks and not bids_openly(desk, seat)


def _is_awaited(desk: Desk, seat: int) -> bool:
    return seat in desk.ruleset.awaited(desk.game)


def _errand(desk: Desk, seat: int) -> str:
    ask = desk.asks.get(seat)
    if ask and ask.timing is Timing.SEALED:
        return f"{seat}:sealed:{ask.id}"
    return f"{seat}:turn:{desk.turn}"


def _has_secrets(desk: Desk, seat: int) -> bool:
    game, ruleset = desk.game, desk.ruleset
    own, public = (ruleset.position(ruleset.view(game, viewer)) for viewer in (seat, None))
    return own != public or any(seat in (offer.by, offer.to) for offer in ruleset.proposals(game))


def _require_player(desk: Desk, seat: int) -> None:
    if desk.over or desk.table.pause:
        raise Refusal(_("The game is not being played right now."), "stale")
    if seat not in desk.voters:
        raise Refusal(_("Only someone who is still in the game can take the device."))
