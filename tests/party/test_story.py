"""What is told of the rounds between markets, and of the whole game."""

from datetime import UTC, datetime

from games.pages.rent_party.market import story
from games.pages.rent_party.rules.demos import DEMOS
from games.pages.rent_party.since import DIGEST
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.sales import LotSale
from games.table.engine import How
from games.table.view import Seen
from tests.rent_party.helpers import Game

OPENED = facts.MarketOpened((6, 11))


def view(market_days=True):
    return Game(rules={"market_days": market_days}, cash=[0, 0]).view()


def rent(payer, owner, amount, at):
    return facts.Paid(payer, owner, amount, "rent", at)


def sold(seat, lot, price):
    return facts.LotSold(LotSale(seat, lot, price, (), 0))


def test_headlines_are_the_three_biggest_things_and_ones_own_count_double():
    happened = [
        rent(0, 1, 90, 6),
        rent(0, 1, 90, 8),
        rent(2, 1, 300, 9),
        rent(3, 2, 50, 11),
        facts.Paid("bank", 0, 400, "salary"),
        *[facts.Built(2, 11, houses, 100) for houses in (1, 2, 3)],
    ]
    assert story.headlines(view(market_days=False), happened, 0) == []
    assert [told.render() for told in story.headlines(view(), happened, 0)] == [
        "You paid 180 in rent to Seat 1.",
        "Seat 2 paid 300 to Seat 1.",
        "Seat 2 put up 3 buildings.",
    ]


def test_a_quiet_stretch_has_headlines_too():
    def told(*happened):
        return [sentence.render() for sentence in story.headlines(view(), happened, 0)]

    assert told() == ["You paid no rent, and got none."]
    assert told(*(rent(seat, 4, 99, 6) for seat in (1, 2, 3)))[2:] == told()
    assert told(sold(0, 6, 350), sold(1, 11, 500), facts.Paid("bank", 0, 400, "salary")) == [
        "You won Old Market.",
        "You got 400 in salary.",
        "You paid no rent, and got none.",
    ]


def test_the_replay_lingers_on_a_big_rent_only():
    happened = [
        facts.TurnBegan(0, 5),
        *(facts.Moved(0, 6, 6), rent(0, 1, 12, 6)),
        *(facts.Moved(0, 9, 3), rent(0, 1, 300, 9)),
    ]
    assert [(hop.caption.render(), hop.lingers) for hop in DIGEST.hops(view(), happened)] == [
        ("Round 5", False),
        ("Seat 0 pays 300 at Apple Cart Alley!", True),
    ]


def test_turning_points_are_the_sales_that_earned_most_and_the_biggest_rents():
    log = [
        [OPENED, rent(1, 0, 6, 6)],
        [sold(0, 6, 350), sold(1, 11, 500)],
        [facts.Paid("bank", 0, 5000, "salary")],
        [rent(1, 0, 270, 8)],
        [rent(0, 1, 20, 13)],
    ]
    now = datetime(2027, 1, 1, tzinfo=UTC)
    moves = {number: Seen(now, None, How.TABLE, made, []) for number, made in enumerate(log, 1)}
    points = story.turning_points(moves)
    assert [(point.move, point.title.render()) for point in points] == [
        (2, "Seat 0 wins Old Market for 350"),
        (4, "Seat 0 collects 270"),
    ]
    assert points[0].story.render() == "It went on to take 270 in rent."


def test_the_demo_shows_that_nobody_wins_two_lots_and_what_a_tab_is():
    def played(*steps):
        demo = DEMOS["market"](1)
        for step in steps:
            demo.choices()[step].act()
        return demo.render()

    assert "but won the other lot: nobody wins two" in played("high", "high")
    assert "A whole set, and a tab of" in played("none", "high")
    assert "had to pay you for your street" in played("low", "none")
