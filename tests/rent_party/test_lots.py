"""What pages and CPUs are told of a market agrees with what the rules then do."""

from random import Random

import pytest

from games.rulesets.base import RuleViolation
from games.rulesets.chance import FairChance
from games.rulesets.rent_party import RENT_PARTY, facts, lots
from games.rulesets.rent_party.board import LOTS
from games.rulesets.rent_party.moves import Bid, Pass
from games.rulesets.rent_party.sentences.markets import why_it_lost
from tests.rent_party.helpers import Game

QUEUE = [6, 11, 1, 5, 16, 21, 26, 31, 37]


def market(tabs_allowed=False, **position):
    rules = {"market_days": True, "tabs": tabs_allowed, "round_limit": 15}
    return Game(rules=rules, market=True, **{"lots": QUEUE} | position)


@pytest.mark.parametrize("seed", range(60))
def test_the_highest_price_is_the_last_accepted_and_its_quote_comes_true(seed):
    random = Random(seed)
    queue, with_tabs = random.sample(QUEUE, len(QUEUE)), bool(seed % 2)
    lot, tab = queue[0], random.choice([0, 0, 400, 999]) * with_tabs
    owners = {at: random.randint(0, 1) for at in LOTS[lot][1:] if random.random() < 0.7}
    game = market(
        with_tabs,
        cash=[0 if tab else random.randint(0, 1500), 0],
        tabs=[tab, 0],
        owners=owners,
        mortgaged=[at for at in owners if random.random() < 0.4],
        lots=queue,
    )
    before = game.view(0)
    most = lots.highest_price(before, 0, lot)
    with pytest.raises(RuleViolation):
        game.play((0, Bid({lot: most + 1 if most else lots.PRINTED_TOTAL[lot]})))
    if most:
        sale = lots.quote(before, 0, lot, most)
        after = game.play((0, Bid({lot: most})), (1, Pass())).view()
        assert after.last_market.sales == (sale,)
        assert after.cash == [
            max(0, before.cash[0] - sale.bill),
            lots.proceeds(before, 1, lot, most),
        ]
        assert after.tabs.get(0, 0) == tab + sale.on_tab <= 1000


def test_the_close_says_why_each_price_lost():
    game = market(cash=[900, 900, 800, 800, 900], owners={9: 4})
    game.play(
        (0, Bid({6: 400})),
        (1, Bid({6: 330, 11: 450})),
        (2, Bid({11: 450})),
        (3, Bid({11: 450})),
        (4, Bid({6: 400, 11: 460})),
    )
    prices = game.view().last_market.prices
    assert [(price.seat, price.lot, price.verdict) for price in prices] == [
        (4, 6, "won"),
        (0, 6, "tie_holds_less"),
        (4, 11, "won_other_lot"),
        (2, 11, "won"),
        (3, 11, "tie_plays_later"),
        (1, 6, "outbid"),
        (1, 11, "tie_is_richer"),
    ]
    assert [bool(why_it_lost(price, None)) for price in prices] == [0, 1, 1, 0, 1, 0, 1]


def test_a_close_reads_as_a_story():
    game = market(True, cash=[100, 500], owners={6: 0, 8: 1})
    assert game.play((0, Bid({6: 480})), (1, Pass())).story() == [
        "Seat 0 sealed an answer.",
        "Seat 1 sealed an answer.",
        "The envelopes were opened: Seat 0 bid 480 for Old Market and Seat 1 passed.",
        "Sold! Seat 0 won Old Market at a price of 480, and paid 330.",
        "Seat 0 was 230 short, so the bank chipped in. Their tab is now 253.",
        "Seat 0 paid Seat 1 150 for their part of Old Market.",
        "Nobody won School Hill.",
    ]


@pytest.mark.parametrize(("now", "then"), [(1, 4), (3, 4), (4, 7), (12, 13), (13, None)])
def test_the_next_market_and_its_lots(now, then):
    view = market(cash=[0, 0], round=now, owners={1: 0, 3: 0}).view()
    assert (lots.next_market_round(view), lots.next_lots(view)) == (then, (5, 16))


def test_time_running_out_during_a_market_leaves_it_and_its_round_to_be_played():
    game = market(cash=[500, 500], round=4)
    RENT_PARTY.call_last_round(game.state)
    game.play((0, Bid({6: 320})), (1, Pass()))
    assert (game.view().waiting, game.state.owners[6]) == ({0: "roll"}, 0)


def test_tabs_need_a_limit():
    with pytest.raises(RuleViolation, match="needs a round limit or a time limit"):
        RENT_PARTY.choose_rules("party", {"round_limit": None}, over_days=True)


def test_the_lots_are_shuffled_after_all_that_other_games_draw():
    def opening(**rules):
        state = RENT_PARTY.blank(RENT_PARTY.choose_rules("quick", rules, over_days=True), 4)
        return RENT_PARTY.begin(state, chance := FairChance("seed", [])), chance.draws

    (plain, draws), (with_lots, more_draws) = opening(), opening(market_days=True)
    added = facts.LotsShuffled | facts.MarketOpened
    assert [fact for fact in with_lots if not isinstance(fact, added)] == plain
    assert (draws, more_draws) == (15 + 15 + 27, draws + len(LOTS) - 1)
