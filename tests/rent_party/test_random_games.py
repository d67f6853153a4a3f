"""Seeded games of legal and illegal moves, under random rules, and what must always hold."""

from collections import Counter
from functools import reduce
from operator import or_
from random import Random

import msgspec
import pytest

from games.rulesets.base import RuleViolation
from games.rulesets.chance import FairChance, FastChance
from games.rulesets.rent_party import RENT_PARTY, facts, moves
from games.rulesets.rent_party.auction import reserved
from games.rulesets.rent_party.board import COLOR_SETS, DECKS, HOTEL, PASS_CARD
from games.rulesets.rent_party.worth import owns_set
from tests.rent_party.helpers import copy_of, random_move, random_rules

STORED_FACTS = msgspec.json.Decoder(list[reduce(or_, RENT_PARTY.fact_types)])
MOVES_A_GAME = 400


class RandomGame:
    def __init__(self, seed, **rules):
        self.random, self.chance = Random(seed), FairChance(str(seed), [])
        self.rules = msgspec.structs.replace(random_rules(self.random), **rules)
        self.seats = self.random.randint(2, 6)
        self.state = RENT_PARTY.blank(self.rules, self.seats)
        self.facts = RENT_PARTY.begin(self.state, self.chance)
        self.asked, self.ids_used = {}, set()
        if seed % 2:
            self.deal_color_sets()

    def deal_color_sets(self):
        """So that building and ruin come within a short game."""
        for streets in COLOR_SETS.values():
            if streets[0] in self.state.on_sale:
                continue
            self.facts.append(facts.Dealt(self.random.randrange(self.seats), streets))
            RENT_PARTY.apply(self.state, self.facts[-1])

    def step(self):
        if self.random.random() < 0.004:
            self.facts += self.impose()
            return
        seat, move = random_move(self.random, self.state)
        listed = RENT_PARTY.legal(self.state, seat)
        before = copy_of(self.state), self.chance.draws
        assert before[0] == self.state
        try:
            self.facts += RENT_PARTY.decide(self.state, seat, move, self.chance)
        except RuleViolation as refusal:
            reason = str(refusal)
        else:
            assert move in listed or isinstance(move, moves.Bid | moves.Offer) or _unnamed(move)
            if move.answers_ask and not isinstance(move, moves.Bid):
                del self.asked[seat]  # Whatever they are asked next needs a new id.
            return
        assert reason.endswith(".")
        assert move not in listed
        assert (self.state, self.chance.draws) == before

    def impose(self):
        playing = RENT_PARTY.still_in(self.state)
        if self.state.auction and self.random.random() < 0.7:
            return RENT_PARTY.raise_stakes(self.state)
        if len(playing) > 2:
            return RENT_PARTY.remove(self.state, self.random.sample(playing, 2), self.chance)
        return RENT_PARTY.call_last_round(self.state)

    def check_asks(self):
        asks, view = RENT_PARTY.asks(self.state), RENT_PARTY.view(self.state, None)
        assert bool(asks) != bool(RENT_PARTY.winners(self.state))
        for ask in asks:
            assert ask.seat in RENT_PARTY.still_in(self.state)
            assert RENT_PARTY.prompt(view, ask.seat).render()
            assert RENT_PARTY.safe_move(self.state, ask.seat) in RENT_PARTY.legal(
                self.state, ask.seat
            )
            # Only a restarted lot asks again under an id that the seat has answered.
            if self.asked.get(ask.seat) != (ask.id, ask.kind) and not ask.beat:
                assert (ask.seat, ask.id) not in self.ids_used
            self.ids_used.add((ask.seat, ask.id))
            self.asked[ask.seat] = ask.id, ask.kind


def _unnamed(move):
    return isinstance(move, moves.Accept | moves.Reject | moves.Withdraw) and move.offer is None


def check_pieces(state):
    assert state.bank_houses + sum(count for count in state.houses if count < HOTEL) == 32
    assert state.bank_hotels + state.houses.count(HOTEL) == 12
    assert min(state.bank_houses, state.bank_hotels, state.piggy_bank) >= 0
    for seat, cash in enumerate(state.cash):
        assert cash >= reserved(state, seat)
        if state.out[seat]:
            assert cash == 0
            assert seat not in (*state.owners, *state.passes.values())
    for streets in COLOR_SETS.values():
        built = [state.houses[street] for street in streets]
        assert max(built) - min(built) <= 1
        if any(built):
            assert owns_set(state, state.owners[streets[0]], streets[0])
            assert not any(state.mortgaged[street] for street in streets)
    for deck, cards in DECKS.items():
        held = [PASS_CARD[deck]] if deck in state.passes else []
        assert sorted(state.decks[deck] + held) == list(range(len(cards)))


def check_tabs(game):
    state = game.state
    assert all(
        tab > 0 and not state.cash[seat] and not state.out[seat] for seat, tab in state.tabs.items()
    )
    assert not (state.debts if state.rules.tabs else state.tabs)


def check_ledger(game):
    balance = Counter()
    for paid in (fact for fact in game.facts if isinstance(fact, facts.Paid)):
        balance[paid.payer] -= paid.amount
        balance[paid.payee] += paid.amount
        assert paid.amount > 0
        assert paid.payer != paid.payee
        assert paid.payer == "bank" or balance[paid.payer] >= 0
    assert [balance[seat] for seat in range(game.seats)] == game.state.cash
    assert balance["piggy_bank"] == game.state.piggy_bank


def check_replay(game):
    rebuilt = RENT_PARTY.blank(game.rules, game.seats)
    stored = STORED_FACTS.decode(msgspec.json.encode(game.facts))
    assert stored == game.facts
    for fact in stored:
        RENT_PARTY.apply(rebuilt, fact)
    assert rebuilt == game.state


def check_story(game):
    for fact in game.facts:
        for viewer in None, 0:
            if (shown := RENT_PARTY.reveal(fact, viewer)) and (line := RENT_PARTY.tell(shown)):
                sentence = line.render()
                assert sentence[0].isupper()
                assert sentence[-1] in ".!"


@pytest.mark.parametrize("seed", range(60))
def test_the_invariants_hold_through_a_random_game(seed):
    game = RandomGame(seed)
    for _ in range(MOVES_A_GAME):
        game.check_asks()
        if game.state.winners:
            break
        game.step()
        check_pieces(game.state)
        check_tabs(game)
    check_ledger(game)
    check_replay(game)
    check_story(game)


def check_prices_are_secret(game):
    """With other prices in the envelopes, nobody but their bidder sees anything else."""
    state = game.state
    for bidder, prices in state.market.answers.items() if state.market else ():
        other = copy_of(state)
        other.market.answers[bidder] = {} if prices else {state.on_sale[0]: 999}
        for viewer in {None, *range(game.seats)} - {bidder}:
            assert RENT_PARTY.view(other, viewer) == RENT_PARTY.view(state, viewer)
            told = RENT_PARTY.reveal(facts.MarketAnswered(bidder, prices), viewer)
            assert told == facts.MarketAnswered(bidder)


@pytest.mark.parametrize("seed", range(300, 320))
def test_with_markets_and_tabs_nobody_is_knocked_out_and_every_buck_is_accounted_for(seed):
    game = RandomGame(seed, market_days=True, tabs=True, round_limit=15)
    for _ in range(MOVES_A_GAME):
        game.check_asks()
        if game.state.winners:
            break
        game.step()
        check_pieces(game.state)
        check_tabs(game)
        check_prices_are_secret(game)
    assert {fact.cause for fact in game.facts if isinstance(fact, facts.WentOut)} <= {"forfeit"}
    check_ledger(game)
    check_replay(game)
    check_story(game)
    results = [fact.result for fact in game.facts if isinstance(fact, facts.MarketClosed)]
    for result in results:
        assert len({sale.seat for sale in result.sales}) == len(result.sales)
    paid = [it.amount for it in game.facts if isinstance(it, facts.Paid) and it.reason == "market"]
    assert sum(paid) == sum(sale.bill for result in results for sale in result.sales)


@pytest.mark.parametrize("seed", range(100, 110))
def test_every_listed_move_is_accepted(seed):
    game = RandomGame(seed)
    for _ in range(150):
        game.check_asks()
        if game.state.winners:
            break
        seat = game.random.randrange(game.seats)
        for move in RENT_PARTY.legal(game.state, seat):
            assert RENT_PARTY.decide(copy_of(game.state), seat, move, FastChance(seed))
        game.step()


@pytest.mark.parametrize("seed", range(200, 220))
def test_safe_moves_alone_finish_a_game_from_anywhere(seed):
    game = RandomGame(seed)
    for _ in range(150):
        game.check_asks()
        if not game.state.winners:
            game.step()
    RENT_PARTY.call_last_round(game.state)
    for _ in range(1000):
        for ask in RENT_PARTY.asks(game.state)[:1]:
            move = RENT_PARTY.safe_move(game.state, ask.seat)
            RENT_PARTY.decide(game.state, ask.seat, move, game.chance)
    assert game.state.winners
