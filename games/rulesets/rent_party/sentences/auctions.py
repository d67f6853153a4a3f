"""Sentences about auctions."""

from collections.abc import Callable, Mapping

from games.rulesets.base import Fact
from games.rulesets.phrase import Phrase, Value, Who, for_each_reader
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.board import SPACES
from games.rulesets.rent_party.sentences.names import deed_name, deed_names


def tell_auction(fact: Fact) -> Phrase | None:
    match fact:
        case facts.AuctionOpened(spaces, True):
            return _("Sealed bids opened for {deeds}.", deeds=deed_names(spaces))
        case facts.AuctionOpened(spaces):
            return _("Bidding opened for {deeds}.", deeds=deed_names(spaces))
        case facts.BidRaised(seat, space, amount):
            told = _(
                "{name} bid {amount} for {deed}.",
                name=Who(seat),
                amount=amount,
                deed=deed_name(space),
            )
            return told.to(seat, _("You bid {amount} for {deed}."))
        case facts.Passed(seat):
            return _("{name} passed.", name=Who(seat)).to(seat, _("You passed."))
        case facts.StakesRaised():
            return _("The auctioneer is getting hoarse: a raise must now be at least a tenth.")
        case facts.AuctionRestarted(space):
            return _(
                "The top bidder left, so bidding for {deed} began again.", deed=SPACES[space].name
            )
        case facts.AnswerSealed(seat, bids):
            return sealed(seat, bids, deed_name)
        case facts.BidVoided(seat):
            told = _(
                "The trade left {name} with less than their sealed bid, so it counts as a pass.",
                name=Who(seat),
            )
            return told.to(
                seat,
                _("The trade left you with less than your sealed bid, so it counts as a pass."),
            )
        case facts.BidsShown(answers):
            return opened(answers, deed_name)
        case facts.LotWon(seat, space, price):
            told = _(
                "Sold! {name} won {deed} for {price}.",
                name=Who(seat),
                deed=deed_name(space),
                price=price,
            )
            return told.to(seat, _("Sold! You won {deed} for {price}."))
        case facts.AuctionClosed(unsold) if unsold:
            return _("Nobody bid, so the bank kept {deeds}.", deeds=deed_names(unsold))
    return None


def sealed(seat: int, bids: Mapping[int, int] | None, name_of: Callable[[int], Value]) -> Phrase:
    if bids is None:
        return _("{name} sealed an answer.", name=Who(seat)).to(seat, _("You sealed an answer."))
    if not bids:
        return _("In secret, {name} passed.", name=Who(seat)).to(seat, _("In secret, you passed."))
    told = _("In secret, {name} bid {amounts}.", name=Who(seat), amounts=_amounts(bids, name_of))
    return told.to(seat, _("In secret, you bid {amounts}."))


def opened(answers: Mapping[int, Mapping[int, int]], name_of: Callable[[int], Value]) -> Phrase:
    clauses = [_answer(seat, answers[seat], name_of) for seat in sorted(answers)]
    return for_each_reader(
        answers,
        lambda reader: _(
            "The envelopes were opened: {answers}.",
            answers=[clause.for_reader(reader) for clause in clauses],
        ),
    )


def _answer(seat: int, bids: Mapping[int, int], name_of: Callable[[int], Value]) -> Phrase:
    if not bids:
        return _("{name} passed", name=Who(seat)).to(seat, _("you passed"))
    told = _("{name} bid {amounts}", name=Who(seat), amounts=_amounts(bids, name_of))
    return told.to(seat, _("you bid {amounts}"))


def _amounts(bids: Mapping[int, int], name_of: Callable[[int], Value]) -> list[Value]:
    return [
        _("{amount} for {deed}", amount=amount, deed=name_of(at)) for at, amount in bids.items()
    ]
