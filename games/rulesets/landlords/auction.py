"""Open auctions, with bids going clockwise."""

from games.rulesets.base import RuleViolation
from games.rulesets.landlords import facts as f
from games.rulesets.landlords.ledger import end_bidding_promises
from games.rulesets.landlords.play import Play
from games.rulesets.landlords.promises import free_rent, may_bid, require_free_rent
from games.rulesets.landlords.state import Public, clockwise
from games.rulesets.phrase import phrase as _


def open_lot(game: Public) -> str | None:
    return next(iter(game.lots), None) if game.rules.turn_order else None


def lowest_bid(game: Public) -> int:
    return game.high_bid[1] + 1 if game.high_bid else 0


def next_speaker(game: Public) -> int | None:
    """Whose go it is, in an auction or in lobbying."""
    silent = [*game.passed, *(game.high_bid or ())[:1]]
    return next((seat for seat in clockwise(game, game.spoke_last) if seat not in silent), None)


def bid(play: Play, seat: int, amount: int) -> None:
    lowest = lowest_bid(play.state)
    if amount < lowest:
        raise RuleViolation(_("The lowest bid is {amount}.", amount=lowest), field="amount")
    require_free_rent(play.state, seat, amount)
    play.emit(f.BidMade(seat, amount))


def advance(play: Play, home: str) -> bool:
    """Pass for someone who cannot bid, or close the lot. False when a bidder is awaited."""
    state = play.state
    seat = next_speaker(state)
    if seat is None:
        close(play, f.LotClosed(home, *(state.high_bid or ())))
    elif may_bid(state, seat, home) and free_rent(state, seat) >= lowest_bid(state):
        return False
    else:
        play.emit(f.Passed(seat))
    return True


def close(play: Play, result: f.LotClosed) -> None:
    play.emit(result)
    if result.winner is not None:
        play.pay(result.winner, "bank", result.price, "purchase")
    end_bidding_promises(play, result.property)
