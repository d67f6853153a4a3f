"""CPUs in positions that random play leads to, under random house rules."""

import json
import pickle
from random import Random

import msgspec
import pytest

from games.rulesets.base import RuleViolation
from games.rulesets.chance import FastChance
from games.rulesets.cpu.cast import CAST
from games.rulesets.cpu.levels import Level
from games.rulesets.cpu.seat import say, situation
from games.rulesets.cpu.talk import Remark
from games.rulesets.rent_party import RENT_PARTY
from games.rulesets.rent_party.moves import Bundle
from games.rulesets.rent_party.rules import OPTIONS, Rules
from games.rulesets.rent_party.state import Terms
from games.rulesets.simulation import entrant, play_game
from tests.rent_party.helpers import copy_of, random_move, random_rules

SWITCHES = [option.key for option in OPTIONS if option.bounds is None]


def positions(seed, moves=500):
    """Each state in which a CPU would think, as CPUs and random moves take turns at random."""
    random, chance = Random(seed), FastChance(seed)
    state = RENT_PARTY.blank(random_rules(random), random.randint(2, 6))
    RENT_PARTY.begin(state, chance)
    memories = [{} for _ in state.cash]
    for _ in range(moves):
        if state.winners:
            return
        if random.random() < 0.3:
            try:
                RENT_PARTY.decide(state, *random_move(random, state), chance)
            except RuleViolation:
                RENT_PARTY.raise_stakes(state)
            continue
        seat = random.choice(RENT_PARTY.awaited(state))
        cpu = seat, random.choice(list(CAST)), random.choice(list(Level)), seed, memories[seat]
        thought = RENT_PARTY.think(situation(RENT_PARTY, state, *cpu))
        yield state, cpu, thought
        RENT_PARTY.decide(state, seat, thought.move, chance)
        memories[seat] = thought.memory


def with_other_secrets(state, seat):
    other = copy_of(state)
    for deck in other.decks.values():
        deck.reverse()
    if other.auction and other.auction.sealed:
        for bidder, bids in other.auction.answers.items():
            if bidder != seat:
                other.auction.answers[bidder] = {} if bids else {other.auction.spaces[0]: 1}
    if other.market:
        for bidder, prices in other.market.answers.items():
            if bidder != seat:
                other.market.answers[bidder] = {} if prices else {other.on_sale[0]: 999}
    other.offers = [
        offer
        if seat in (offer.by, offer.to)
        else msgspec.structs.replace(offer, terms=Terms(Bundle(7), Bundle()))
        for offer in other.offers
    ]
    return other


@pytest.mark.parametrize("seed", range(25))
def test_every_move_is_legal_and_owes_nothing_to_a_secret(seed):
    for state, cpu, thought in positions(seed):
        other = with_other_secrets(state, seat=cpu[0])
        assert RENT_PARTY.think(situation(RENT_PARTY, other, *cpu)) == thought


@pytest.mark.parametrize("seed", range(4))
def test_thinking_can_be_sent_to_another_process_and_stored(seed):
    for state, cpu, thought in positions(seed):
        seen = situation(RENT_PARTY, state, *cpu)
        think, sent = pickle.loads(pickle.dumps((RENT_PARTY.think, seen)))
        assert pickle.loads(pickle.dumps(think(sent))) == thought
        assert sent == seen
        assert json.loads(json.dumps(thought.memory)) == thought.memory
        if thought.remark:
            stored = msgspec.json.decode(msgspec.json.encode(thought.remark), type=Remark)
            assert say(RENT_PARTY, cpu[1], stored).render().endswith((".", "!", "?"))


@pytest.mark.parametrize("seed", range(8))
def test_an_imagined_state_gives_the_same_view_and_moves(seed):
    for state, (seat, *_), _ in positions(seed):
        view = RENT_PARTY.view(state, seat)
        imagined = RENT_PARTY.imagine(view, FastChance(0))
        assert RENT_PARTY.view(imagined, seat) == view
        assert RENT_PARTY.legal(imagined, seat) == RENT_PARTY.legal(state, seat)
        assert list(map(sorted, imagined.decks.values())) == list(map(sorted, state.decks.values()))


def test_cpus_finish_a_game_under_any_mix_of_house_rules():
    """Every seventh combination has each setting of any two switches many times over."""
    for number in range(0, 2 ** len(SWITCHES), 7):
        random = Random(number)
        switches = {key: bool(number >> place & 1) for place, key in enumerate(SWITCHES)}
        rules = Rules(**switches, round_limit=12, starting_bucks=random.choice([100, 600, 1500]))
        players = [entrant(RENT_PARTY, level)(random) for level in Level]
        assert play_game(RENT_PARTY, rules, players, FastChance(number)).winners
