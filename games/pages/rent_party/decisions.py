"""What the dock asks of a player."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext
from markupsafe import Markup
from msgspec.structs import replace

from games.amounts import read_amount
from games.errors import Invalid
from games.pages.base import ended_decision
from games.pages.context import RenderContext
from games.pages.rent_party import openings
from games.pages.rent_party.market import meanwhile, prices
from games.pages.rent_party.outlook import rents_ahead
from games.pages.rent_party.spaces import TILES
from games.pages.rent_party.undo import undo_form
from games.pages.waiting import waiting
from games.rulesets.base import Move
from games.rulesets.phrase import Phrase, Value, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext
from games.rulesets.rent_party import building, facts, moves, worth
from games.rulesets.rent_party.board import CITY_TAX, DEEDS, HOTEL, JAIL_FEE, SPACES
from games.rulesets.rent_party.safe import raising_plan
from games.rulesets.rent_party.stakes import needed_by
from games.rulesets.rent_party.tabs import to_raise
from games.rulesets.rent_party.undo import can_undo
from games.rulesets.rent_party.view import AuctionView, View

QUICK_RAISES = (10, 50)


@dataclass(frozen=True)
class Plan:
    moves: list[Move]
    raises: int
    words: str


def decision(context: RenderContext) -> Markup:
    game: View = context.view.game
    me = context.view.viewer
    if me is None or game.out[me]:
        return waiting(context)
    # Listing the legal moves of everyone who waits would add a tenth to the cost of a move.
    offers_undo = can_undo(game, me) and context.can("undo")
    choices = _choices(context, game, me)
    return undo_form(context) + choices if offers_undo else choices


def _choices(context: RenderContext, game: View, me: int) -> Markup:
    if opening := _opening(context, game, me):
        return context.render(
            "rent_party/decisions/opening", opening=opening, buttons=_roll_buttons(context, "")
        )
    offers = [offer for offer in game.offers if offer.to == me]
    asked = _asked(context, game, me)
    return context.render("rent_party/offer_flags", offers=offers) + asked if offers else asked


def _asked(context: RenderContext, game: View, me: int) -> Markup:
    def render(name: str, **values: object) -> Markup:
        return context.render(f"rent_party/decisions/{name}", game=game, **values)

    if auction := game.auction:
        if not auction.sealed:
            lot = SPACES[auction.spaces[0]]
            return render(
                "open_bid", auction=auction, lot=lot, raises=_raises(auction), bid=moves.Bid
            )
        return _kept(context, _sealed_bid) if me in auction.waiting else _sealed_bid(context)
    if game.market and not game.debts:
        if me in game.market.waiting:
            return _kept(context, prices.form)
        voided = game.market.own_prices == {} and _is_voided(context)
        return prices.sealed(context, game.market, me, voided=voided)
    match game.waiting.get(me):
        case "roll":
            ask = context.ask(hint=context.say(rents_ahead(game, me)))
            return ask + context.move_form(_roll_buttons(context, "primary"))
        case "buy":
            deed = SPACES[game.at[me]]
            plan = None if context.can("buy") else _plan(context, me, deed.price)
            effect, ahead = _set_effect(context, deed.at), rents_ahead(game, me)
            tile, link = TILES[deed.at], context.say_linked(Phrase("{deed}", {"deed": deed.name}))
            return render(
                "buy", tile=tile, link=link, plan=plan, buy=moves.Buy(), effect=effect, ahead=ahead
            )
        case "tax":
            choices = {"flat": moves.PayTax("flat"), "percent": moves.PayTax("percent")}
            return render("tax", amount=SPACES[CITY_TAX].amount, **choices)
        case "debt":
            amount = game.debts[0].amount
            most = worth.liquidation_value(game, me)
            return render("debt", amount=amount, plan=_plan(context, me, amount), most=most)
        case "end_turn":
            return render("end_turn")
    is_between_markets = game.rules.market_days and context.view.orders
    line = waiting(context)
    return line + meanwhile.flag(context, me) if is_between_markets else line


def _kept(context: RenderContext, draw: Callable[[RenderContext], Markup]) -> Markup:
    """A form for a secret answer stays as it is while the others give theirs."""
    view = context.view
    game: View = view.game
    auction = game.auction and replace(game.auction, waiting=[], answered=[])
    market = game.market and replace(game.market, waiting=[], answered=[])
    game = replace(game, waiting={}, auction=auction, market=market)
    own = view.decision, view.deadline, context.own, context.request, context.rule_link
    return context.reuse(draw, (replace(view, game=game, asks={}, deadlines={}), own))


def _sealed_bid(context: RenderContext) -> Markup:
    game: View = context.view.game
    auction = game.auction
    assert auction is not None
    lot = SPACES[auction.spaces[0]]
    return context.render(
        "rent_party/decisions/sealed_bid",
        game=game,
        auction=auction,
        lot=lot,
        effect=_set_effect(context, lot.at),
        voided=auction.own_bids == {} and _is_voided(context),
    )


def _opening(context: RenderContext, game: View, me: int) -> openings.Opening | None:
    """Someone who leaves the dice to their orders has come for what orders cannot do."""
    is_on_orders = context.view.orders and context.view.orders.due and not context.table.is_live
    return openings.best(game, me) if is_on_orders and game.waiting.get(me) == "roll" else None


def _roll_buttons(context: RenderContext, classes: str) -> Markup:
    return context.cached_part(
        "rent_party/decisions/roll_buttons",
        **{name: context.can(name) for name in ("use_pass", "pay_jail", "roll")},
        fee=JAIL_FEE,
        is_jailed=context.view.game.jail[context.view.viewer] is not None,
        classes=classes,
    )


def _raises(auction: AuctionView) -> list[int]:
    """The lowest bid, and round steps above it."""
    lowest = auction.lowest_bid
    return [lowest, *(lowest // 10 * 10 + step for step in QUICK_RAISES)]


def _is_voided(context: RenderContext) -> bool:
    """Whether a trade has turned the viewer's bid in this auction or market into a pass."""
    for seen in context.recent.values():
        for fact in reversed(seen.facts):
            if isinstance(fact, facts.BidVoided | facts.AuctionOpened | facts.MarketOpened):
                return isinstance(fact, facts.BidVoided)
    return False


def _set_effect(context: RenderContext, at: int) -> str:
    """Whose color set hangs on this deed."""
    game: View = context.view.game
    owner = needed_by(game, at)
    if owner is None:
        return ""
    if owner == context.view.viewer:
        return context.say(_("It completes {set} for you!", set=SPACES[at].set))
    return context.say(_("{name} needs it for {set}.", name=Who(owner), set=SPACES[at].set))


def _plan(context: RenderContext, me: int, target: int) -> Plan | None:
    """The safe way to raise cash to a target, if there is one."""
    game: View = context.view.game
    steps = raising_plan(game, me, target)
    raises = sum(step.raises for step in steps)
    if raises < to_raise(game, me, target) or not steps or steps[0].move not in context.moves:
        return None
    plan: list[Move] = [step.move for step in steps]
    return Plan(plan, raises, Markup(" ").join(map(context.say_linked, _in_words(game, plan))))


def _in_words(game: View, plan: list[Move]) -> list[Phrase]:
    sold = [move.space for move in plan if isinstance(move, moves.Sell)]
    mortgaged = [SPACES[move.space].name for move in plan if isinstance(move, moves.Mortgage)]
    sales: list[Value] = [
        ngettext("{count} building in {set}", "{count} buildings in {set}", count, set=name)
        for name, count in Counter(SPACES[at].set for at in sold).items()
    ]
    words = [_("Sell {buildings}.", buildings=sales)] if sales else []
    if mortgaged:
        words.append(_("Mortgage {deeds}.", deeds=mortgaged))
    hotels = {at for at in sold if game.houses[at] == HOTEL}
    if hotels and building.sale(game, min(hotels)).shortage:
        words.append(_("The bank is short of houses, so selling a hotel drops its whole set."))
    return words


def estate_sheet(context: RenderContext) -> Markup:
    game: View = context.view.game
    if not (game.auction and game.auction.sealed and context.can("bid")):
        is_sealed = game.auction and game.auction.own_bids is not None
        sealed, over = gettext("Your answer is already sealed."), gettext("The auction has ended.")
        return ended_decision(context, gettext("Bid on their deeds"), sealed if is_sealed else over)
    lots = {TILES[at]: _set_effect(context, at) for at in game.auction.spaces}
    return context.render("rent_party/sheets/estate", game=game, lots=lots)


def read_market(form: QueryDict) -> Move:
    """Pass is a button of the same form, so that the choices beside the prices go with it."""
    return moves.Pass() if "pass" in form else read_bid(form)


def read_bid(form: QueryDict) -> Move:
    typed = {at: form.get(f"bid-{at}", "").strip() for at in DEEDS}
    if not any(typed.values()):
        first = next((name for name in form if name.startswith("bid-")), "")
        raise Invalid(gettext("Enter a bid, or pass."), first)
    return moves.Bid({at: read_amount(text, f"bid-{at}") for at, text in typed.items() if text})
