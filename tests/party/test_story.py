"""How the rounds between markets are replayed, and how a market is taught."""

from games.pages.rent_party.rules.demos import DEMOS
from games.pages.rent_party.since import DIGEST
from games.rulesets.rent_party import facts
from tests.rent_party.helpers import Game


def view():
    return Game(rules={"market_days": True}, cash=[0, 0]).view()


def rent(payer, owner, amount, at):
    return facts.Paid(payer, owner, amount, "rent", at)


def test_the_replay_lingers_on_a_big_rent_only():
    happened = [
        facts.TurnBegan(0, 5),
        *(facts.Moved(0, 6, 6), rent(0, 1, 12, 6)),
        *(facts.Moved(0, 9, 3), rent(0, 1, 300, 9)),
    ]
    assert [(hop.caption.render(), hop.lingers) for hop in DIGEST.hops(view(), happened)] == [
        ("Round 5", False),
        ("Seat 0 paid Seat 1 300 at Apple Cart Alley.", True),
    ]


def test_the_demo_shows_that_nobody_wins_two_lots_and_what_a_tab_is():
    def played(*steps):
        demo = DEMOS["market"](1)
        for step in steps:
            demo.choices()[step].act()
        return demo.render()

    assert "but won the other lot: nobody wins two" in played("high", "high")
    assert "A whole set, and a tab of" in played("none", "high")
    assert "had to pay you for your street" in played("low", "none")
