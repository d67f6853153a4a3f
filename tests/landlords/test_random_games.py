"""What holds in every game, however it is played."""

import copy
from collections import Counter
from functools import cache
from itertools import chain
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from games.rulesets.base import RuleViolation
from games.rulesets.chance import FairChance, FastChance
from games.rulesets.landlords import LANDLORDS
from games.rulesets.landlords import clauses as c
from games.rulesets.landlords import facts as f
from games.rulesets.landlords.cards import CARDS, PILE, POLICIES, PROPERTIES
from games.rulesets.landlords.rules import LAST_ROUND, Rules
from games.rulesets.landlords.state import State, still_in
from games.table import codec
from tests.landlords.auditor import Auditor
from tests.landlords.random_play import any_move

GAMES = range(21)
WAYS = Rules(), Rules(turn_order=True), Rules(one_visit=True)


def clone(state):
    return msgspec.json.decode(msgspec.json.encode(state), type=State)


def blank(number):
    return LANDLORDS.blank(WAYS[number % 3], 2 + number % 5)


@cache
def played(number):
    """The facts of a whole game, and the state after each accepted move."""
    random, chance, state = Random(number), FairChance(str(number), []), blank(number)
    facts, states = LANDLORDS.begin(state, chance), [clone(state)]
    while not state.winners:
        seat, move = any_move(random, state)
        draws = chance.draws
        try:
            facts += LANDLORDS.decide(state, seat, move, chance)
        except RuleViolation as refusal:
            refusal.reason.render()
            assert (state, chance.draws) == (states[-1], draws), "a refusal changed something"
        else:
            states.append(clone(state))
    return facts, states


def sampled(step):
    return [state for number in GAMES for state in played(number)[1][::step]]


@pytest.mark.parametrize("number", GAMES)
def test_stored_facts_rebuild_the_game(number):
    facts, states = played(number)
    rebuilt = blank(number)
    for fact in codec.decode_facts(LANDLORDS, codec.encode(facts)):
        LANDLORDS.apply(rebuilt, fact)
    assert rebuilt == states[-1]
    assert rebuilt.round <= LAST_ROUND


def test_rent_moves_only_from_a_source_to_a_destination():
    for number in GAMES:
        facts, states = played(number)
        books = Counter()
        for paid in (fact for fact in facts if isinstance(fact, f.Paid)):
            assert paid.amount >= 0
            assert paid.payer != paid.payee
            books.update({paid.payer: -paid.amount, paid.payee: paid.amount})
        assert [books[seat] for seat in range(len(states[-1].rent))] == states[-1].rent
        assert books["stakes"] == 0


def test_no_card_is_ever_made_or_lost():
    for state in sampled(1):
        heaps = [state.pile, state.spent, state.discards, *state.hands, *state.shields]
        assert sorted(chain(*heaps, *state.attached.values())) == sorted(PILE)
        homes = [*state.reserve, *state.owners, *state.lots, *state.next_lots]
        homes += state.turned.values()
        assert sorted(chain(homes, *state.aside)) == sorted(PROPERTIES)
        policies = [*state.policy_deck, *state.slots, *state.dead_policies, state.policy]
        assert sorted(filter(None, policies)) == sorted(POLICIES)
        assert set(state.attached) <= set(state.owners)


def test_an_unfinished_game_waits_on_someone_still_in_and_never_reuses_an_ask():
    for number in GAMES:
        latest = {}
        for state in played(number)[1]:
            asks = LANDLORDS.asks(state)
            assert bool(asks) != bool(state.winners)
            for ask in asks:
                assert ask.seat in still_in(state)
                earlier = latest.get(ask.seat, ask)
                assert ask.id > earlier.id or (ask.id, ask.kind) == (earlier.id, earlier.kind)
                latest[ask.seat] = ask


def test_every_listed_move_and_every_safe_move_is_accepted():
    for state in sampled(41):
        for seat in still_in(state):
            for move in LANDLORDS.legal(state, seat):
                LANDLORDS.decide(clone(state), seat, move, FastChance(0))
    for state in sampled(1):
        for ask in LANDLORDS.asks(state):
            assert LANDLORDS.safe_move(state, ask.seat) in LANDLORDS.legal(state, ask.seat)


def test_no_accepted_promise_is_ever_broken():
    checked = Counter()
    for number in GAMES:
        auditor = Auditor(blank(number))
        for fact in played(number)[0]:
            auditor.read(fact)
        checked += auditor.checked
    assert set(checked) == {c.PayLater, c.Share, c.LobbyFor, c.NoBid, c.Truce, c.PayIf}


def test_a_seat_cannot_tell_the_game_from_one_with_other_secrets():
    """Not from its view, nor from its legal moves, nor from what is refused and why."""
    random = Random(0)

    def answer(state, seat, move):
        try:
            LANDLORDS.decide(clone(state), seat, move, FastChance(0))
        except RuleViolation as refusal:
            return str(refusal)

    for state in sampled(17):
        seat = random.choice(still_in(state))
        view = LANDLORDS.view(state, seat)
        other = LANDLORDS.imagine(view, FastChance(random.random()))
        assert LANDLORDS.view(other, seat) == view
        # Whoever offers a card has shown it.
        if state.winners or any(offer.to == seat for offer in state.offers):
            continue
        assert LANDLORDS.legal(other, seat) == LANDLORDS.legal(state, seat)
        for mover, move in (any_move(random, state) for _try in range(20)):
            if mover == seat:
                assert answer(other, seat, move) == answer(state, seat, move)


def test_the_log_names_no_card_before_it_is_played():
    face_up = (f.IssuePlayed, f.ActionPlayed, f.Attached, f.Detached, f.Armed, f.Blocked)
    for number in GAMES:
        for fact in played(number)[0]:
            shown = LANDLORDS.reveal(fact, None)
            assert not isinstance(shown, f.Shuffled | f.SetAside)
            if shown and not isinstance(shown, face_up):
                assert not set(codec.encode(shown).split('"')) & set(CARDS), shown
            if isinstance(fact, f.AnswerSealed):
                assert shown == replace(fact, answer=None)
            if isinstance(fact, f.OfferMade):
                assert shown.offer.clauses is None
            for seat in (0, 1):
                parties = {getattr(fact, name, None) for name in ("seat", "victim", "by", "to")}
                if isinstance(fact, f.OfferMade):
                    parties = {fact.offer.by, fact.offer.to}
                assert seat in parties or LANDLORDS.reveal(fact, seat) == shown


def test_a_view_shares_nothing_that_can_change():
    state = played(3)[1][60]
    before, view = copy.deepcopy(state), LANDLORDS.view(state, 0)
    for value in msgspec.structs.astuple(view):
        if isinstance(value, list | dict):
            hash(tuple(value.values() if isinstance(value, dict) else value))
            value.clear()
    assert state == before


def test_everything_can_be_put_into_words():
    facts = [fact for number in GAMES for fact in played(number)[0]]
    assert set(map(type, facts)) == set(LANDLORDS.fact_types)
    for fact in facts:
        for viewer in (None, 0):
            if (shown := LANDLORDS.reveal(fact, viewer)) and (told := LANDLORDS.tell(shown)):
                assert told.render().endswith(".")
    for state in sampled(3):
        public = LANDLORDS.view(state, None)
        assert codec.encode(LANDLORDS.position(public))
        assert all(LANDLORDS.prompt(public, seat).render() for seat in still_in(state))
