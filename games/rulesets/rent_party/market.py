"""Market days: opening a market, answering it, and settling its prices."""

from games.rulesets.base import RuleViolation
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import facts, lots
from games.rulesets.rent_party.board import TAB_LIMIT
from games.rulesets.rent_party.debt import put_on_tab
from games.rulesets.rent_party.moves import Bid, Pass
from games.rulesets.rent_party.offers import lapse_for_deeds
from games.rulesets.rent_party.play import Play
from games.rulesets.rent_party.sales import LotSale, MarketResult, Price, Verdict
from games.rulesets.rent_party.sentences.names import lot_name, lot_names
from games.rulesets.rent_party.state import Market, Position, State
from games.rulesets.rent_party.tabs import market_means
from games.rulesets.rent_party.worth import net_worths

# Why a price loses, by the first part of its rank in which it falls behind the winner's.
_LOSSES: tuple[Verdict, ...] = ("outbid", "tie_holds_less", "tie_is_richer", "tie_plays_later")


def yet_to_answer(state: State, market: Market) -> list[int]:
    return [seat for seat, out in enumerate(state.out) if not out and seat not in market.answers]


def open_market(play: Play) -> None:
    if on_sale := lots.next_lots(play.state):
        play.emit(facts.MarketOpened(on_sale))


def why_not_price(position: Position, seat: int, lot: int, price: int) -> Phrase | None:
    """This reads a state or a view alike."""
    if lot not in position.on_sale:
        return _("This market sells only {lots}.", lots=lot_names(position.on_sale))
    name, lowest = lot_name(lot), lots.PRINTED_TOTAL[lot]
    if price < lowest:
        return _("A price for {lot} is at least {lowest}.", lot=name, lowest=lowest)
    if lots.bill(position, seat, lot, price) <= market_means(position, seat):
        return None
    most = lots.highest_price(position, seat, lot)
    if most is None:
        return _("You can’t pay for {lot}, even at its lowest price.", lot=name)
    if position.rules.tabs:
        return _(
            "You can bid {most} at most for {lot}, or your tab would pass {limit}.",
            most=most,
            lot=name,
            limit=TAB_LIMIT,
        )
    return _("You can bid {most} at most for {lot}, with all your cash.", most=most, lot=name)


def bid(play: Play, seat: int, move: Bid) -> None:
    if not move.bids:
        raise RuleViolation(_("Name a price, or pass."))
    for lot, price in move.bids.items():
        if reason := why_not_price(play.state, seat, lot, price):
            raise RuleViolation(reason, field=f"bid-{lot}")
    prices = {lot: move.bids[lot] for lot in play.state.on_sale if lot in move.bids}
    play.emit(facts.MarketAnswered(seat, prices))


def pass_(play: Play, seat: int, move: Pass) -> None:
    play.emit(facts.MarketAnswered(seat, {}))


def judge(position: Position, answers: dict[int, dict[int, int]]) -> tuple[Price, ...]:
    """Every price, in the order of settling, with its verdict. It reads a state or a view alike."""
    worths = net_worths(position)
    ranked = sorted(
        (
            (lots.PRINTED_TOTAL[lot] - price, -lots.stake(position, seat, lot), worths[seat], seat),
            position.on_sale.index(lot),
        )
        for seat, prices in answers.items()
        for lot, price in prices.items()
    )
    winning: dict[int, tuple[int, ...]] = {}
    judged: list[Price] = []
    for rank, place in ranked:
        seat, lot = rank[-1], position.on_sale[place]
        verdict: Verdict
        if best := winning.get(lot):
            verdict = next(why for why, a, b in zip(_LOSSES, rank, best, strict=True) if a != b)
        elif any(other[-1] == seat for other in winning.values()):
            verdict = "won_other_lot"
        else:
            verdict, winning[lot] = "won", rank
        judged.append(Price(seat, lot, answers[seat][lot], verdict))
    return tuple(judged)


def close(play: Play, market: Market) -> None:
    state = play.state
    prices = judge(state, market.answers)
    passed = tuple(sorted(seat for seat, answer in market.answers.items() if not answer))
    play.emit(facts.PricesShown(prices, passed))
    sales = tuple(_sell(play, price) for price in prices if price.verdict == "won")
    result = MarketResult(state.round, state.on_sale, prices, passed, sales)
    play.emit(facts.MarketClosed(result, lots.queue_after_market(state)))


def _sell(play: Play, price: Price) -> LotSale:
    sale = lots.quote(play.state, price.seat, price.lot, price.amount)
    play.emit(facts.LotSold(sale))
    put_on_tab(play, sale.seat, sale.bill, "market")
    for payee, amount in sale.payments.items():
        play.pay(sale.seat, "bank" if payee is None else payee, amount, "market", sale.lot)
    lapse_for_deeds(play, [share.space for share in sale.shares])
    return sale
