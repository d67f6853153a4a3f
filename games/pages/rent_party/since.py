"""How Rent Party's facts are summed up in “Since you left”."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from games.pages.absence import Amounts, Digest, Hop
from games.rulesets.base import Fact
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import RENT_PARTY, facts
from games.rulesets.rent_party.board import JAIL, SIZE, SPACES
from games.rulesets.rent_party.sales import LotSale
from games.rulesets.rent_party.sentences import tell
from games.rulesets.rent_party.sentences.names import deed_names, lot_name, party
from games.rulesets.rent_party.state import Position, Reason
from games.rulesets.rent_party.tabs import tab_of
from games.rulesets.rent_party.turning_points import BIG_RENT
from games.rulesets.rent_party.view import View
from games.rulesets.rent_party.worth import deeds_of, net_worth

HOPS = 8
QUICK_HOPS = 30
"""Enough for six players between two markets."""

_HEADINGS: dict[Reason, Phrase] = {
    "salary": _("Salary"),
    "start_bonus": _("Salary"),
    "piggy_bank": _("The piggy bank"),
    "tax": _("Taxes"),
    "jail_fee": _("Jail fees"),
    "card": _("Cards"),
    "repairs": _("Cards"),
    "pay_each": _("Cards"),
    "collect_each": _("Cards"),
    "purchase": _("Deeds bought"),
    "auction": _("Auctions won"),
    "building": _("Buildings put up"),
    "building_sale": _("Buildings sold"),
    "mortgage": _("Mortgages taken"),
    "unmortgage": _("Mortgages lifted"),
    "interest": _("Interest on mortgages"),
    "trade": _("Trades"),
    "forfeit": _("Lost on going out"),
    "undo": _("Moves that you undid"),
}
_PAID_FOR: dict[type[Fact], Reason] = {
    facts.Bought: "purchase",
    facts.LotWon: "auction",
    facts.Built: "building",
    facts.BuildingsSold: "building_sale",
    facts.Mortgaged: "mortgage",
    facts.Unmortgaged: "unmortgage",
    facts.Traded: "trade",
    facts.EstateSeized: "forfeit",
    facts.Undone: "undo",
    facts.TabWrittenOff: "forfeit",
}
"""What changes hands goes on the same line as its price."""


def _figures(position: Position, me: int) -> Amounts:
    return position.cash[me], net_worth(position, me)


def _figure_names(game: View, me: int) -> list[Phrase]:
    return [_("Cash")] if RENT_PARTY.uncounted(game) == me else [_("Cash"), _("Net worth")]


def _heading(fact: Fact, me: int) -> Phrase | None:
    match fact:
        case facts.Paid(payer, payee, reason="rent") if payer == me:
            return _("Rent to {who}", who=party(payee))
        case facts.Paid(payer, reason="rent"):
            return _("Rent from {who}", who=party(payer))
        case facts.Paid(buyer, reason="market", space=int(lot)) | facts.LotSold(
            LotSale(seat=buyer, lot=lot)
        ):
            if buyer == me:
                return _("Buying {lot}", lot=lot_name(lot))
            return _("Selling your part of {lot}", lot=lot_name(lot))
        case facts.Paid(payer="bank", reason="tab") | facts.TabRaised():
            return _("Borrowed from the bank")
        case facts.Paid(reason="tab") | facts.TabPaid():
            return _("Paid back to the bank")
        case facts.Paid(reason=reason):
            return _HEADINGS.get(reason)
        case facts.Inherited(seat, debtor) if seat == me:
            return _("Taken over from {who}", who=Who(debtor))
        case facts.Inherited() | facts.BuildingsSold(refund=0):
            return _HEADINGS["forfeit"]
    return _HEADINGS[_PAID_FOR[type(fact)]] if type(fact) in _PAID_FOR else None


def _compare(before: View, now: View, me: int) -> Iterator[Phrase]:
    had, has = deeds_of(before, me), deeds_of(now, me)
    if gained := [space for space in has if space not in had]:
        yield _("You now own {deeds}.", deeds=deed_names(gained))
    if lost := [space for space in had if space not in has]:
        yield _("You no longer own {deeds}.", deeds=deed_names(lost))
    if pledged := [space for space in has if now.mortgaged[space] and not before.mortgaged[space]]:
        yield _("Now mortgaged: {deeds}.", deeds=deed_names(pledged))
    if (tab := tab_of(now, me)) != tab_of(before, me):
        yield _("Your tab is now {tab}.", tab=tab) if tab else _("Your tab is clear.")


def _hops(game: View, happened: Sequence[Fact]) -> list[Hop]:
    """Between markets they are many and quick, so only a big rent gets a caption of its own."""
    hops: list[Hop] = []
    stood: dict[int, int] = {}
    is_quick, round_name = game.rules.market_days, None
    for fact in happened:
        match fact:
            case facts.Moved(seat, to, steps):
                start = (to - steps) % SIZE
            case facts.Jailed(seat):
                start, to, steps = stood.get(seat, JAIL), JAIL, 0
            case facts.TurnBegan(round=number) if is_quick:
                round_name = _("Round {number}", number=number)
                continue
            case facts.Paid(reason="rent") if is_quick and hops and fact.amount >= BIG_RENT:
                if told := tell(fact):
                    hops[-1] = replace(hops[-1], caption=told, lingers=True)
                continue
            case _:
                continue
        stood[seat] = to
        place = _("{who}: {place}", who=Who(seat), place=SPACES[to].name).to(
            seat, _("You: {place}")
        )
        hops.append(Hop(seat, start, to, steps, round_name or place))
    return hops[-(QUICK_HOPS if is_quick else HOPS) :]


DIGEST = Digest(
    figures=_figures,
    figure_names=_figure_names,
    heading=_heading,
    compare=_compare,
    hops=_hops,
)
