import pytest

from games.rulesets.base import RuleViolation
from games.rulesets.landlords import LANDLORDS
from games.rulesets.landlords.cards import PROPERTIES
from games.rulesets.landlords.state import holdings
from games.rulesets.offers import Accept
from games.table import play
from tests.api.client import ApiClient
from tests.support.people import client_for
from tests.support.tables import Game
from tests.table.bench import TURNIP, Bench

PINKS = 11, 13, 14


def table(owners=None, **terms):
    bench = Bench(3, fair_trades=True, **terms)
    for space, seat in (owners or {}).items():
        bench.game.owners[space] = seat
    return bench


def trade(bench, by, to, **terms):
    """Whether it went through. A refusal changes nothing."""
    before = bench.stored()
    try:
        bench.move(by, "offer", to=to, **terms)
    except RuleViolation as refusal:
        reason = str(refusal)
    else:
        bench.move(to, "accept", by=by)
        return True
    assert reason.startswith("This table refuses lopsided trades.")
    assert bench.stored() == before
    return False


def test_everything_cannot_be_given_asked_for_or_paid_for_one_street():
    bench = table({39: 1, 37: 0})
    assert not trade(bench, 0, 1, give={"cash": 1500})
    assert not trade(bench, 1, 0, take={"cash": 1500})
    assert not trade(bench, 0, 1, give={"cash": 1500}, take={"deeds": [39]})
    with pytest.raises(RuleViolation, match="Seat 0 would give 15 too much"):
        bench.move(0, "offer", to=1, give={"cash": 200})


def test_another_table_allows_it():
    assert trade(Bench(3), 0, 1, give={"cash": 1500})


def test_small_gifts_add_up_whoever_gets_them():
    bench = table()
    went = [trade(bench, 0, 1 + gift % 2, give={"cash": 50}) for gift in range(5)]
    assert (went, bench.game.cash[0]) == ([True] * 3 + [False] * 2, 1350)
    assert bench.rebuilt() == (bench.table, bench.game)


def test_offers_that_are_open_together_add_up_too():
    bench = table()
    for friend in 1, 2:
        bench.move(0, "offer", to=friend, give={"cash": 150})
    bench.move(1, "accept", by=0)
    assert not any(isinstance(move, Accept) for move in play.legal(bench.engine, 2))
    with pytest.raises(RuleViolation, match="earlier trades count"):
        bench.move(2, "accept", by=0)


def test_a_deed_that_goes_back_and_forth_excuses_one_high_price():
    bench = table({11: 1})
    while trade(bench, 0, 1, give={"cash": 280}, take={"deeds": [11]}):
        assert trade(bench, 0, 1, give={"deeds": [11]}, take={"cash": 140})
    assert bench.game.cash[0] == 1500 - 2 * 140


@pytest.mark.parametrize(
    ("owners", "give", "take"),
    [
        ({11: 0, 13: 0, 14: 1}, {"cash": 900}, {"deeds": [14]}),
        ({1: 0, 3: 1}, {"cash": 600}, {"deeds": [3]}),
        ({11: 1, 13: 1, 14: 2}, {"cash": 400}, {"deeds": [11]}),
        ({6: 0, 8: 0, 9: 1, 39: 0}, {"deeds": [39], "cash": 200}, {"deeds": [9]}),
        ({11: 0}, {"deeds": [11]}, {"cash": 70}),
    ],
)
def test_keen_trades_go_through(owners, give, take):
    assert trade(table(owners), 0, 1, give=give, take=take)


def test_a_debtor_can_sell_cheaply_but_not_sell_out():
    bench = table({**dict.fromkeys(PINKS, 0), 39: 0, TURNIP[0] + TURNIP[1]: 1})
    bench.game.cash[0] = 0
    bench.roll(0, TURNIP)
    assert bench.waiting == {0: "debt"}
    assert not trade(bench, 0, 2, give={"deeds": [*PINKS, 39]}, take={"cash": 10})
    assert trade(bench, 0, 2, give={"deeds": [11]}, take={"cash": 80})


@pytest.mark.parametrize(
    "terms", [{"to": 9, "give": {"cash": 1}}, {"to": 1, "give": {"deeds": [99, 0]}}]
)
def test_an_impossible_offer_gets_the_games_own_refusal(terms):
    with pytest.raises(RuleViolation, match=r"another player|have deeds"):
        table().move(0, "offer", **terms)


def test_a_cpus_offer_goes_through_but_a_gift_to_one_does_not():
    bench = table({1: 2}, cpus=[2])
    assert not trade(bench, 0, 2, give={"cash": 900})
    assert trade(bench, 2, 0, give={"deeds": [1]}, take={"cash": 900})


def test_a_wild_price_at_a_market_is_a_gift_and_counts_with_the_rest():
    bench = table(rules={"market_days": True, "tabs": True, "round_limit": 15})
    bench.game.on_sale = (11,)
    for space in PINKS[:2]:
        bench.game.owners[space] = 1
    with pytest.raises(RuleViolation, match="lopsided"):
        bench.move(0, "bid", bids={11: 2300})
    bench.move(0, "bid", bids={11: 1320})
    bench.all_move("pass", [1, 2])
    assert (bench.game.owners[11], bench.table.trades[0].lost) == (0, 560)
    assert not trade(bench, 0, 1, give={"cash": 150})


def clause(name, by, **terms):
    return {"clause": name, "by": by, **terms}


def test_in_landlords_no_clause_hides_a_gift():
    bench = table(ruleset=LANDLORDS)
    homes = holdings(bench.game, 0)
    for clauses in (
        [clause("give", 0, rent=10, properties=homes)],
        [clause("pay_later", 0, amount=40, round=5)],
        [
            clause("pay_if", 0, amount=20, policy="passes"),
            clause("pay_if", 1, amount=20, policy="fails"),
        ],
        [clause("share", 0, property=home, rounds=9, percent=100) for home in homes],
        [clause("give", 0, rent=10, properties=homes), clause("pay_later", 1, amount=50, round=9)],
    ):
        assert not trade(bench, 0, 1, clauses=clauses), clauses
    went = [trade(bench, 0, 1, clauses=[clause("give", 0, rent=1)]) for _ in range(10)]
    assert went[0]
    assert not went[-1]


def test_in_landlords_loans_fees_and_sales_go_through():
    bench = table(ruleset=LANDLORDS)
    home = min(holdings(bench.game, 2), key=lambda home: PROPERTIES[home].base)
    for to, clauses in (
        (1, [clause("give", 1, rent=8), clause("pay_later", 0, amount=11, round=2)]),
        (1, [clause("lobby", 1, side="yay", amount=2), clause("give", 0, rent=3)]),
        (2, [clause("give", 2, properties=[home]), clause("give", 0, rent=15)]),
    ):
        assert trade(bench, 0, to, clauses=clauses), clauses


@pytest.mark.django_db
def test_the_api_and_the_draft_say_why():
    game = Game(2, fair_trades=True)
    offer = {"move": "offer", "to": 1, "give": {"cash": 1500}}
    answer = ApiClient(game.people[0]).post(f"tables/{game.id}/moves", offer)
    says = f"{game.people[0].name} would give 1,350 too much"
    assert (answer.status_code, says in answer.json()["message"]) == (409, True)
    draft = {"look": "sheet=review", "by": 0, "to": 1, "give_cash": "1500"}
    assert says in client_for(game.people[0]).post(game.url, draft, follow=True).text
