"""What is asked of a seat, in a line that holds no secret."""

from games.rulesets.landlords.auction import open_lot
from games.rulesets.landlords.cards import POLICIES
from games.rulesets.landlords.policies import is_voting
from games.rulesets.landlords.rules import PRICE
from games.rulesets.landlords.sentences.names import home_name
from games.rulesets.landlords.view import View
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext


def prompt(view: View, seat: int) -> Phrase:
    policy = POLICIES[view.policy].name if view.policy else ""
    match view.waiting.get(seat):
        case "draw" if view.rules.turn_order:
            return _("Round {round}: it’s your draw turn.", round=view.round)
        case "draw" if view.policy and is_voting(view):
            return _(
                "Round {round}: the market is open, and the vote is on {policy}.",
                round=view.round,
                policy=policy,
            )
        case "draw":
            return _("Round {round}: the market is open.", round=view.round)
        case "buy":
            home = home_name(view.turned[seat])
            return _("Buy {home} for {price}, or auction it?", home=home, price=PRICE)
        case "bid" if lot := open_lot(view):
            return _bid(view, home_name(lot))
        case "lobby":
            return _("Vote on {policy}, or pass?", policy=policy)
        case "council":
            return _council(view, policy)
        case "verdict":
            return _("Was a promise kept? The collection is waiting for your vote.")
    if view.winners:
        return _("The game is over.")
    return _("Waiting for {names}.", names=[Who(other) for other in view.waiting])


def _bid(view: View, home: str) -> Phrase:
    if view.high_bid is None:
        return _("{home} is up for auction: bid, or pass?", home=home)
    leader, amount = view.high_bid
    return _(
        "{name} bid {n} for {home}: go higher, or pass?", name=Who(leader), n=amount, home=home
    )


def _council(view: View, policy: str) -> Phrase:
    if not is_voting(view):
        return _("The last council sits: any secret bids?")
    if not view.lots:
        return _("The council votes on {policy}: any secret pledge?", policy=policy)
    return ngettext(
        "The council votes on {policy} and auctions a property.",
        "The council votes on {policy} and auctions {count} properties.",
        len(view.lots),
        policy=policy,
    )
