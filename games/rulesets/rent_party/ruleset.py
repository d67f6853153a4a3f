"""Rent Party as a table sees it."""

from games.rulesets.base import Ask, Fact, Move, Proposal, Ruleset
from games.rulesets.chance import Chance
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import turn
from games.rulesets.rent_party.asks import asks, awaited, waiting
from games.rulesets.rent_party.cpu.collector import Collector
from games.rulesets.rent_party.cpu.imagine import imagine
from games.rulesets.rent_party.cpu.judge import Judge, Passer
from games.rulesets.rent_party.cpu.quotes import quote
from games.rulesets.rent_party.cpu.reasons import explain
from games.rulesets.rent_party.cpu.think import think
from games.rulesets.rent_party.ending import result
from games.rulesets.rent_party.facts import (
    FACT_TYPES,
    GameFact,
    LastRoundCalled,
    Paid,
    StakesRaised,
)
from games.rulesets.rent_party.flow import decide, remove
from games.rulesets.rent_party.legal import legal
from games.rulesets.rent_party.moves import MOVE_TYPES, Roll
from games.rulesets.rent_party.news import RentPartyReporter
from games.rulesets.rent_party.orders import RentPartyOrders
from games.rulesets.rent_party.play import Play
from games.rulesets.rent_party.rules import OPTIONS, PRESETS, SEAT_COUNTS, Rules, choose_rules
from games.rulesets.rent_party.safe import safe_move
from games.rulesets.rent_party.sentences import tell
from games.rulesets.rent_party.sentences.bulletins import bulletin
from games.rulesets.rent_party.sentences.prompts import prompt
from games.rulesets.rent_party.state import State, blank
from games.rulesets.rent_party.trade_sides import sale_losses, weigh_trade
from games.rulesets.rent_party.view import View, offer_terms, position, reveal, view
from games.rulesets.rent_party.worth import net_worths, still_in


class RentParty(Ruleset[Rules, State, View]):
    key = "rent_party"
    title = _("Rent Party")
    summary = _("The board game: roll, buy, build and trade.")
    score_name = _("Net worth")
    reporter = RentPartyReporter()
    seat_counts = SEAT_COUNTS
    presets = PRESETS
    options = OPTIONS
    move_types = MOVE_TYPES
    fact_types = FACT_TYPES
    order_book = RentPartyOrders()
    yardsticks = {
        "collector": lambda: Collector().move,
        "judge": lambda: Judge().move,
        "passer": lambda: Passer().move,
    }
    rules_type = Rules
    state_type = State

    choose_rules = staticmethod(choose_rules)
    blank = staticmethod(blank)
    decide = staticmethod(decide)
    asks = staticmethod(asks)
    awaited = staticmethod(awaited)
    legal = staticmethod(legal)
    safe_move = staticmethod(safe_move)
    remove = staticmethod(remove)
    view = staticmethod(view)
    reveal = staticmethod(reveal)
    position = staticmethod(position)
    offer_terms = staticmethod(offer_terms)
    sale_losses = staticmethod(sale_losses)
    weigh_trade = staticmethod(weigh_trade)
    tell = staticmethod(tell)
    prompt = staticmethod(prompt)
    bulletin = staticmethod(bulletin)
    imagine = staticmethod(imagine)
    think = staticmethod(think)
    quote = staticmethod(quote)
    explain = staticmethod(explain)

    def begin(self, state: State, chance: Chance) -> list[Fact]:
        play = Play(state, chance)
        turn.begin(play)
        return play.facts

    def apply(self, state: State, fact: Fact) -> None:
        assert isinstance(fact, GameFact)
        fact.apply(state)

    def settle(self, state: State) -> list[Fact]:
        return _impose(state, result(state, "settled"))

    def minute_limit(self, state: State) -> int | None:
        return state.rules.minute_limit

    def call_last_round(self, state: State) -> list[Fact]:
        return [] if state.last_round else _impose(state, LastRoundCalled())

    def raise_stakes(self, state: State) -> list[Fact]:
        if state.auction is None or state.auction.sealed or state.auction.steep:
            return []
        return _impose(state, StakesRaised())

    def still_in(self, state: State) -> list[int]:
        return still_in(state)

    def winners(self, state: State) -> list[int]:
        return state.winners.copy()

    def scores(self, game: State | View) -> list[int]:
        return net_worths(game)

    def uncounted(self, view: View) -> int | None:
        """City tax is chosen before counting."""
        return view.turn if view.pending == "tax" else None

    def proposals(self, state: State) -> list[Proposal]:
        return [Proposal(offer.id, offer.by, offer.to) for offer in state.offers]

    def rent_collected(self, fact: Fact) -> tuple[int, int] | None:
        match fact:
            case Paid(payee=int(seat), reason="rent"):
                return seat, fact.amount
        return None

    def needs_secrets(self, ask: Ask) -> bool:
        return False

    def one_tap(self, state: State, seat: int) -> tuple[Phrase, Move] | None:
        is_plain_roll = waiting(state).get(seat) == "roll" and state.jail[seat] is None
        return (_("Roll"), Roll()) if is_plain_roll else None

    def progress(self, state: State) -> tuple[int, int]:
        return state.round, state.turns_played


def _impose(state: State, fact: GameFact) -> list[Fact]:
    if state.winners:
        return []
    fact.apply(state)
    return [fact]
