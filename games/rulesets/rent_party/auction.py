"""Open and sealed auctions, of a declined deed or of an estate."""

from games.rulesets.base import RuleViolation
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.board import SPACES, tenth
from games.rulesets.rent_party.lots import larger_bill
from games.rulesets.rent_party.moves import Bid, Pass
from games.rulesets.rent_party.play import Play
from games.rulesets.rent_party.state import Auction, State
from games.rulesets.rent_party.tabs import market_means
from games.rulesets.rent_party.worth import others


def bidders(state: State, auction: Auction) -> list[int]:
    """The seats that an auction waits on."""
    return [
        seat
        for seat, out in enumerate(state.out)
        if not out and seat != auction.leader and seat not in auction.answers
    ]


def lowest_bid(auction: Auction) -> int:
    return auction.high_bid + max(1, tenth(auction.high_bid) if auction.steep else 0)


def leading_bid(state: State, seat: int) -> int:
    return state.auction.high_bid if state.auction and state.auction.leader == seat else 0


def sealed_total(state: State, seat: int) -> int:
    return sum(state.auction.answers.get(seat, {}).values()) if state.auction else 0


def market_bill(state: State, seat: int) -> int:
    return larger_bill(state, seat, state.market.answers.get(seat, {})) if state.market else 0


def is_covered(state: State, seat: int) -> bool:
    """Whether the seat could still pay for its sealed answer."""
    if state.market:
        return market_bill(state, seat) <= market_means(state, seat)
    return sealed_total(state, seat) <= state.cash[seat]


def reserved(state: State, seat: int) -> int:
    """The seat's cash behind a bid. It is a secret if the bid is."""
    if state.auction is None:
        return min(state.cash[seat], market_bill(state, seat)) if state.market else 0
    return leading_bid(state, seat) + sealed_total(state, seat)


def offer_declined(play: Play, space: int) -> None:
    rules = play.state.rules
    if not rules.no_auctions:
        play.emit(facts.AuctionOpened((space,), rules.sealed_bids, estate=False))


def offer_estate(play: Play) -> None:
    sealed, deeds = play.state.rules.sealed_bids, play.state.estates[0]
    play.emit(facts.AuctionOpened(tuple(deeds if sealed else deeds[:1]), sealed, estate=True))


def bid(play: Play, seat: int, move: Bid) -> None:
    auction, cash = play.state.auction, play.state.cash[seat]
    assert auction is not None
    if not move.bids:
        raise RuleViolation(_("Enter a bid, or pass."))
    if not move.bids.keys() <= set(auction.spaces):
        names = [SPACES[space].name for space in auction.spaces]
        raise RuleViolation(_("You can bid only on {deeds}.", deeds=names))
    by_size = [f"bid-{space}" for space in sorted(move.bids, key=move.bids.__getitem__)]
    if min(move.bids.values()) < lowest_bid(auction):
        raise RuleViolation(
            _("Bid at least {amount}, or pass.", amount=lowest_bid(auction)), field=by_size[0]
        )
    if (total := sum(move.bids.values())) > cash:
        reason = (
            _("Your bids add up to {total}, and you have only {cash}.", total=total, cash=cash)
            if len(move.bids) > 1
            else _("You can bid {cash} at most, which is all your cash.", cash=cash)
        )
        raise RuleViolation(reason, field=by_size[-1])
    if auction.sealed:
        play.emit(facts.AnswerSealed(seat, dict(sorted(move.bids.items()))))
    else:
        [(space, amount)] = move.bids.items()
        play.emit(facts.BidRaised(seat, space, amount))


def pass_(play: Play, seat: int, move: Pass) -> None:
    sealed = play.state.rules.sealed_bids
    play.emit(facts.AnswerSealed(seat, {}) if sealed else facts.Passed(seat))


def close(play: Play, auction: Auction) -> None:
    if auction.sealed:
        _open_envelopes(play, auction)
    elif auction.leader is not None:
        _award(play, auction.leader, auction.spaces[0], auction.high_bid)
    owners = play.state.owners
    play.emit(facts.AuctionClosed(tuple(at for at in auction.spaces if owners[at] is None)))


def _open_envelopes(play: Play, auction: Auction) -> None:
    state, answers = play.state, auction.answers
    play.emit(facts.BidsShown({seat: answers[seat].copy() for seat in sorted(answers)}))
    clockwise = [state.turn, *others(state, state.turn)]
    for space in auction.spaces:
        bids = {seat: answers[seat][space] for seat in clockwise if space in answers.get(seat, ())}
        if bids:
            winner = max(bids, key=bids.__getitem__)  # The first of those tied
            _award(play, winner, space, bids[winner])


def _award(play: Play, seat: int, space: int, price: int) -> None:
    play.emit(facts.LotWon(seat, space, price))
    play.pay(seat, "bank", price, "auction", space)
    play.note_sets(seat, [space])
