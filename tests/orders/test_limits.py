"""Whatever the orders, they make only legal moves inside their player's limits."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from games.rulesets.chance import FastChance
from games.rulesets.orders import Stop
from games.rulesets.rent_party import RENT_PARTY, facts, moves
from games.rulesets.rent_party.board import DEEDS, SPACES
from games.rulesets.rent_party.orders.sheet import GROUP_OF, GROUPS, Orders
from games.rulesets.rent_party.worth import deeds_of, owns_set
from games.table.engine import How
from games.table.facts import Struck
from games.table.terms import Mode
from tests.orders.helpers import Absent

BOOK = RENT_PARTY.order_book
BUYING = st.sampled_from(["always", "ask", "never"])
BUCKS = st.integers(0, 700)
ORDERS = st.builds(
    Orders,
    turns_ahead=st.integers(1, 10),
    roll=st.sampled_from([True, True, False]),
    jail=st.sampled_from(["leave", "roll", "ask"]),
    buy=BUYING,
    buy_sets=st.dictionaries(st.sampled_from(list(GROUPS)), BUYING, max_size=3),
    buy_deeds=st.dictionaries(st.sampled_from(DEEDS), BUYING, max_size=5),
    keep=BUCKS,
    when_short=st.sampled_from(["decline", "ask"]),
    ask_completes=st.booleans(),
    ask_blocks=st.booleans(),
    bid_percent=st.none() | st.integers(0, 300),
    bid_deeds=st.dictionaries(st.sampled_from(DEEDS), BUCKS, max_size=5),
    build=st.booleans(),
    lift=st.booleans(),
    reserve=BUCKS,
    tax=st.sampled_from(["flat", "percent", "ask"]),
    raise_cash=st.sampled_from(["spare", "any", "ask"]),
)
TABLES = st.lists(ORDERS, min_size=2, max_size=4)


def is_within(orders, view, seat, move):
    cash = view.cash[seat]
    match move:
        case moves.Buy():
            at = view.at[seat]
            choice = orders.buy_deeds.get(at) or orders.buy_sets.get(GROUP_OF[at]) or orders.buy
            return choice == "always" and cash - SPACES[at].price >= orders.keep
        case moves.Bid(bids):
            share = {at: SPACES[at].price * (orders.bid_percent or 0) // 100 for at in bids}
            most = share | orders.bid_deeds
            fits = all(amount <= most[at] for at, amount in bids.items())
            return fits and cash - sum(bids.values()) >= orders.keep
        case moves.Build(at):
            return orders.build and cash - SPACES[at].house >= orders.reserve
        case moves.Unmortgage(at):
            return orders.lift and cash - SPACES[at].lift_cost >= orders.reserve
        case moves.Mortgage(at):
            allowed = ["any"] if owns_set(view, seat, at) else ["any", "spare"]
            return view.waiting[seat] == "debt" and orders.raise_cash in allowed
        case moves.PayTax(choice):
            return choice == orders.tax
        case moves.PayJail() | moves.UsePass():
            return orders.jail == "leave"
        case moves.Roll():
            return orders.roll if view.jail[seat] is None else orders.jail == "roll"
    return isinstance(move, moves.Decline | moves.Pass | moves.EndTurn)


def meddle(state, seat, random, chance):
    """Trades and mortgages by hand, so that games reach full sets and debts."""
    other = random.choice([one for one in RENT_PARTY.still_in(state) if one != seat])
    bare = [
        at for at in deeds_of(state, seat) if moves.Mortgage(at) in RENT_PARTY.legal(state, seat)
    ]
    if not bare or state.debts:
        return
    at = random.choice(bare)
    if at % 2:
        RENT_PARTY.decide(state, seat, moves.Mortgage(at), chance)
    if other < seat and state.cash[other] > 50:
        RENT_PARTY.decide(state, seat, moves.Offer(other, moves.Bundle(0, (at,))), chance)
        RENT_PARTY.decide(state, other, moves.Accept(seat), chance)


@settings(max_examples=40)
@given(TABLES, st.integers(0, 10**6))
def test_every_ordered_move_is_legal_and_within_the_limits(table, seed):
    house_rules = {"city_tax_choice": True, "starting_bucks": 900, "round_limit": 45}
    state = RENT_PARTY.blank(RENT_PARTY.choose_rules("quick", house_rules, True), len(table))
    chance, random = FastChance(seed), Random(seed)
    RENT_PARTY.begin(state, chance)
    while asks := RENT_PARTY.asks(state):
        seat = asks[0].seat
        view = RENT_PARTY.view(state, seat)
        step = BOOK.follow(table[seat], None, view, seat)
        if isinstance(step, Stop):
            assert step.why.render()
            move = RENT_PARTY.safe_move(state, seat)
        else:
            move = step.move
            assert is_within(table[seat], view, seat, move), move
            assert BOOK.explain(step.cause).render()
        RENT_PARTY.decide(state, seat, move, chance)  # It refuses what is illegal.
        if not state.winners and not state.out[seat] and random.random() < 0.1:
            meddle(state, seat, random, chance)


@settings(max_examples=25)
@given(TABLES, st.integers(0, 10**6), st.sampled_from(list(Mode)))
def test_orders_keep_to_their_turns_and_out_of_the_log(table, seed, mode):
    bench = Absent(len(table), seed=seed, mode=mode, rules={"sealed_bids": True})
    for seat, orders in enumerate(table):
        bench.give(seat, orders)
    bench.wait(days=400)
    assert bench.engine.over, "Absent players run out of orders, and then of strikes."
    assert bench.rebuilt() == (bench.table, bench.game)
    assert bench.facts(Struck) or any(
        fact.cause == "bankruptcy" for fact in bench.facts(facts.WentOut)
    )
    rolled_in, turn = {seat: set() for seat in range(len(table))}, 0
    for entry in bench.engine.entries:
        if entry.how is How.ORDER and any(isinstance(one, facts.Rolled) for one in entry.facts):
            rolled_in[entry.seat].add(turn)
        turn += sum(isinstance(fact, facts.TurnBegan) for fact in entry.facts)
    assert all(len(rolled_in[seat]) <= orders.turns_ahead for seat, orders in enumerate(table))
