"""What is asked of a seat, in a line that holds no secret."""

from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party.board import CITY_TAX, JAIL_FEE, JAIL_TRIES, SPACES
from games.rulesets.rent_party.lots import highest_price
from games.rulesets.rent_party.sentences.names import deed_names, lot_names, party
from games.rulesets.rent_party.view import AuctionView, View
from games.rulesets.rent_party.worth import collector, passes_of


def prompt(view: View, seat: int) -> Phrase:
    match view.waiting.get(seat):
        case "roll":
            return _roll(view, seat)
        case "buy":
            deed = SPACES[view.at[seat]]
            return _("You’re on {deed}: buy for {price}?", deed=deed.name, price=deed.price)
        case "tax":
            return _(
                "City tax: pay {flat}, or a tenth of your net worth?", flat=SPACES[CITY_TAX].amount
            )
        case "bid" if view.auction:
            return _bid(view.auction)
        case "market" if not any(highest_price(view, seat, lot) for lot in view.on_sale):
            return _(
                "Market day: you can’t pay for anything this time. Pass, and the game goes on."
            )
        case "market":
            return _(
                "Market day: name your price for {lots}, or pass?", lots=lot_names(view.on_sale)
            )
        case "debt":
            debt = view.debts[0]
            creditors = dict.fromkeys(collector(view, creditor) for creditor in debt.creditors)
            return _(
                "You owe {amount} to {creditors}, and are {short} short.",
                amount=debt.amount,
                creditors=[party(creditor) for creditor in creditors],
                short=debt.amount - view.cash[seat],
            )
        case "end_turn":
            return _("Anything else before you end your turn?")
    if view.winners:
        return _("The game is over.")
    return _("Waiting for {names}.", names=[Who(other) for other in view.waiting])


def _roll(view: View, seat: int) -> Phrase:
    if view.jail[seat] is None:
        return _("Doubles! Roll again.") if view.doubles else _("It’s your turn to roll.")
    if passes_of(view, seat):
        return _("You’re in Jail: use your pass, pay {fee} or roll for doubles?", fee=JAIL_FEE)
    if view.jail[seat] == JAIL_TRIES - 1:
        return _("You’re in Jail: pay {fee}, or take your last try for doubles?", fee=JAIL_FEE)
    return _("You’re in Jail: pay {fee}, or roll for doubles?", fee=JAIL_FEE)


def _bid(auction: AuctionView) -> Phrase:
    deeds = deed_names(auction.spaces)
    if len(deeds) > 1:
        return _(
            "A player is out, and {count} of their deeds are for sale: any secret bids?",
            count=len(deeds),
        )
    if auction.sealed:
        return _("{deed} is up for auction: make a secret bid, or pass?", deed=deeds)
    if auction.leader is None:
        return _("{deed} is up for auction: bid, or pass?", deed=deeds)
    return _(
        "{name} bid {amount} for {deed}: go higher, or pass?",
        name=Who(auction.leader),
        amount=auction.high_bid,
        deed=deeds,
    )
