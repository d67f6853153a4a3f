"""What orders play, and when they stop to ask."""

import pytest
from msgspec.structs import replace

from games.rulesets.base import RuleViolation
from games.rulesets.rent_party import RENT_PARTY, facts
from games.rulesets.rent_party.orders.sheet import Orders
from games.table.orders import why_stopped
from tests.orders.helpers import FULL, MOVING, Absent
from tests.table.bench import PLAIN, TAX, TURNIP

BOOK = RENT_PARTY.order_book


def landing(roll=TURNIP, base=FULL, *, cash=1500, owners=None, rules=None, **changes):
    bench = Absent(rules=rules)
    bench.game.cash[0] = cash
    for space, owner in (owners or {}).items():
        bench.game.owners[space] = owner
    bench.will_roll(roll)
    bench.give(0, base, **changes)
    return bench


def stopped(bench, seat=0):
    return why_stopped(bench.engine, seat).render()


def test_keep_it_moving_rolls_and_asks_before_buying():
    bench = landing(base=MOVING)
    assert bench.waiting == {0: "buy"}
    assert "leave this purchase to you" in stopped(bench)


@pytest.mark.parametrize(("cash", "owner"), [(300, 0), (299, None)])
def test_a_purchase_leaves_the_cash_to_keep(cash, owner):
    assert landing(cash=cash).game.owners[6] == owner


def test_a_deed_outranks_its_set_and_a_set_the_general_order():
    assert landing(buy_sets={"Old Market": "never"}).game.owners[6] is None
    assert landing(buy_sets={"Old Market": "never"}, buy_deeds={6: "always"}).game.owners[6] == 0


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"owners": {8: 0, 9: 0}, "ask_completes": True}, "would complete your set"),
        ({"owners": {8: 2, 9: 2}, "ask_blocks": True}, "would block Seat 2’s set"),
        ({"owners": {8: 0, 9: 0}, "cash": 250}, "can’t buy Turnip Street and still keep 200"),
        ({"when_short": "ask", "cash": 250}, "still keep 200"),
    ],
)
def test_a_purchase_that_matters_is_asked_about(changes, why):
    bench = landing(**changes)
    assert bench.waiting == {0: "buy"}
    assert why in stopped(bench)


def test_an_order_for_a_set_stops_once_a_rival_has_broken_into_it():
    bench = Absent()
    bench.give(1, buy_sets={"Old Market": "always"})
    bench.will_roll((3, 5), TURNIP)
    bench.move(0, "roll")
    bench.move(0, "buy")
    assert bench.waiting == {1: "buy"}
    assert "Seat 0 has taken Cobbler’s Yard" in stopped(bench, 1)


@pytest.mark.parametrize(
    ("cash", "changes", "answer"),
    [
        (1500, {}, {6: 80}),
        (230, {}, {6: 30}),
        (200, {}, {}),
        (1500, {"bid_deeds": {6: 155}}, {6: 155}),
        (1500, {"buy_deeds": {6: "never"}}, {}),
        (300, {"bid_deeds": {6: 155}}, None),
        (1500, {"bid_percent": None}, None),
    ],
)
def test_sealed_bids(cash, changes, answer):
    bench = Absent()
    bench.game.cash[1] = cash
    bench.give(1, **changes)
    bench.roll(0, TURNIP)
    bench.move(0, "decline")
    assert bench.game.auction.answers.get(1) == answer


def test_building_goes_evenly_down_to_the_reserve_after_lifting():
    bench = Absent()
    bench.game.owners[1] = bench.game.owners[3] = 0
    bench.game.mortgaged[1], bench.game.cash[0] = True, 500
    bench.will_roll(PLAIN)
    bench.give(0)
    assert (bench.game.houses[1], bench.game.houses[3], bench.game.cash[0]) == (1, 2, 317)


def test_a_set_that_is_on_offer_is_not_built_on():
    bench = Absent()
    bench.game.owners[1] = bench.game.owners[3] = 0
    bench.move(0, "offer", to=1, give={"deeds": [1]}, take={"cash": 900})
    bench.will_roll(PLAIN)
    bench.give(0)
    bench.wait(minutes=10)
    assert (bench.rolls(0), bench.facts(facts.Built)) == (1, [])


@pytest.mark.parametrize(
    ("owners", "how", "mortgaged"),
    [
        ({39: 0}, "spare", [39]),
        ({37: 0, 39: 0}, "spare", []),
        ({37: 0, 39: 0}, "any", [37]),
        ({1: 0}, "any", []),
    ],
)
def test_a_debt_is_covered_whole_or_left_alone(owners, how, mortgaged):
    bench = landing(TAX, cash=50, owners=owners, raise_cash=how)
    assert [fact.space for fact in bench.facts(facts.Mortgaged)] == mortgaged
    assert bench.waiting == ({1: "roll"} if mortgaged else {0: "debt"})


def test_the_city_tax_choice():
    assert landing(TAX, rules={"city_tax_choice": True}, tax="percent").game.cash[0] == 1350


@pytest.mark.parametrize(("jail", "cash", "at"), [("leave", 60, 20), ("roll", 60, 10)])
def test_jail(jail, cash, at):
    bench = Absent()
    bench.game.at[0], bench.game.jail[0], bench.game.cash[0] = 10, 0, cash
    bench.will_roll(PLAIN)
    bench.give(0, jail=jail)
    assert (bench.game.at[0], bench.waiting) == (at, {1: "roll"})


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"turns_ahead": 11}, "1 to 10 turns"),
        ({"turns_ahead": 0}, "1 to 10 turns"),
        ({"keep": -1}, "cash to keep"),
        ({"reserve": 10**30}, "cash to keep"),
        ({"bid_percent": 301}, "300%"),
        ({"buy_sets": {"Mars": "always"}}, "no such set"),
        ({"buy_deeds": {0: "always"}}, "Only streets"),
        ({"bid_deeds": {6: -5}}, "A bid for a deed"),
    ],
)
def test_invalid_orders_are_refused_with_the_reason(changes, why):
    with pytest.raises(RuleViolation, match=why):
        BOOK.validate(replace(FULL, **changes))


def test_orders_read_back_as_sentences():
    rules = RENT_PARTY.choose_rules("quick", {}, True)
    given = replace(MOVING, buy_sets={"Harborside": "always"}, bid_deeds={39: 1200}, turns_ahead=1)
    assert [sentence.render() for sentence in BOOK.sentences(given, rules)] == [
        "Roll for me.",
        "In Jail, roll for doubles.",
        "Ask me before buying a deed.",
        "Always buy Harborside.",
        "Ask me for my bids.",
        "Bid 1,200 for Skyline Terrace.",
        "Keep at least 200 when buying or bidding.",
        "If I can’t afford a deed, ask me.",
        "Ask me if I can’t pay a debt.",
        "Do this for 1 turn after each visit, then wait for me.",
    ]
    assert BOOK.plan_of(Orders(keep=5)) == "by_hand"


def building(cash, rules=None, **changes):
    """Seat 0 has the cheapest set and two dearer ones. Gives what stands on each."""
    bench = Absent(rules=rules)
    for seat in bench.waiting if bench.game.on_sale else ():
        bench.move(seat, "pass")
    bench.game.cash[0] = cash
    sets = (1, 3), (16, 18, 19), (31, 32, 34)
    for space in (space for streets in sets for space in streets):
        bench.game.owners[space] = 0
    bench.give(0, Orders(build=True, reserve=0), **changes)
    bench.wait(minutes=2)
    return [sum(bench.game.houses[space] for space in streets) for streets in sets]


def test_the_chosen_set_is_saved_up_for_until_it_is_full():
    assert building(450) == [1, 0, 2]
    assert building(450, build_first="Harborside") == [0, 4, 0]
    assert building(700, build_first="Lumber End") == [10, 0, 1]
    assert building(450, build_first="Old Market") == [1, 0, 2]


def test_with_markets_they_build_where_a_buck_earns_most():
    assert building(900, rules={"market_days": True}) == [0, 9, 0]
