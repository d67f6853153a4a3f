"""Sentences about auctions."""

from games.rulesets.base import Fact
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.board import SPACES
from games.rulesets.rent_party.sentences.names import deed_names


def tell_auction(fact: Fact) -> Phrase | None:
    match fact:
        case facts.AuctionOpened(spaces, True):
            return _("Sealed bids opened for {deeds}.", deeds=deed_names(spaces))
        case facts.AuctionOpened(spaces):
            return _("Bidding opened for {deeds}.", deeds=deed_names(spaces))
        case facts.BidRaised(seat, _space, amount):
            return _("{name} bid {amount}.", name=Who(seat), amount=amount)
        case facts.Passed(seat):
            return _("{name} passed.", name=Who(seat))
        case facts.StakesRaised():
            return _("The auctioneer is getting hoarse: a raise must now be at least a tenth.")
        case facts.AuctionRestarted(space):
            return _(
                "The top bidder left, so bidding for {deed} began again.", deed=SPACES[space].name
            )
        case facts.AnswerSealed(seat, None):
            return _("{name} sealed an answer.", name=Who(seat))
        case facts.AnswerSealed(seat, dict(bids)):
            return _("In secret, {answer}.", answer=_answer(seat, bids))
        case facts.BidVoided(seat):
            return _(
                "The trade left {name} with less than their sealed bid, so it counts as a pass.",
                name=Who(seat),
            )
        case facts.BidsShown(answers):
            return _(
                "The envelopes were opened: {answers}.",
                answers=[_answer(seat, bids) for seat, bids in answers.items()],
            )
        case facts.LotWon(seat, space, price):
            return _(
                "Sold! {name} won {deed} for {price}.",
                name=Who(seat),
                deed=SPACES[space].name,
                price=price,
            )
        case facts.AuctionClosed(unsold) if unsold:
            return _("Nobody bid, so the bank kept {deeds}.", deeds=deed_names(unsold))
    return None


def _answer(seat: int, bids: dict[int, int]) -> Phrase:
    if not bids:
        return _("{name} passed", name=Who(seat))
    amounts = [
        _("{amount} for {deed}", amount=amount, deed=SPACES[space].name)
        for space, amount in bids.items()
    ]
    return _("{name} bid {amounts}", name=Who(seat), amounts=amounts)
