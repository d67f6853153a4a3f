"""Landlords as a table sees it."""

from collections.abc import Mapping, Sequence

from games.rulesets.base import Ask, Fact, Proposal, Ruleset
from games.rulesets.chance import Chance
from games.rulesets.landlords import rounds
from games.rulesets.landlords.asks import asks
from games.rulesets.landlords.clauses import Word
from games.rulesets.landlords.cpu.thinking import explain, think
from games.rulesets.landlords.cpu.yardsticks import YARDSTICKS
from games.rulesets.landlords.disclosure import disclose
from games.rulesets.landlords.facts import FACT_TYPES, GameFact, Paid
from games.rulesets.landlords.flow import decide
from games.rulesets.landlords.imagine import imagine
from games.rulesets.landlords.legal import legal, safe_move
from games.rulesets.landlords.moves import MOVE_TYPES
from games.rulesets.landlords.news import LandlordsReporter
from games.rulesets.landlords.play import LuckyPlay, Play
from games.rulesets.landlords.promises import standing
from games.rulesets.landlords.rules import OPTIONS, PRESETS, SEAT_COUNTS, Rules, choose_rules
from games.rulesets.landlords.sentences.prompts import prompt
from games.rulesets.landlords.sentences.story import tell
from games.rulesets.landlords.state import State, blank, still_in
from games.rulesets.landlords.trade_sides import weigh_trade
from games.rulesets.landlords.view import View, offer_terms, position, reveal, view
from games.rulesets.phrase import phrase as _


class Landlords(Ruleset[Rules, State, View]):
    key = "landlords"
    title = _("Landlords")
    summary = _("The card game: buy homes, lobby for laws and strike binding deals.")
    score_name = _("Cash")
    reporter = LandlordsReporter()
    shares_turns = True
    seat_counts = SEAT_COUNTS
    presets = PRESETS
    options = OPTIONS
    move_types = MOVE_TYPES
    fact_types = FACT_TYPES
    yardsticks = YARDSTICKS
    usual_rounds = 6
    rules_type = Rules
    state_type = State

    choose_rules = staticmethod(choose_rules)
    blank = staticmethod(blank)
    decide = staticmethod(decide)
    legal = staticmethod(legal)
    safe_move = staticmethod(safe_move)
    view = staticmethod(view)
    reveal = staticmethod(reveal)
    disclose = staticmethod(disclose)
    position = staticmethod(position)
    offer_terms = staticmethod(offer_terms)
    weigh_trade = staticmethod(weigh_trade)
    tell = staticmethod(tell)
    prompt = staticmethod(prompt)
    imagine = staticmethod(imagine)
    think = staticmethod(think)
    explain = staticmethod(explain)

    def begin(self, state: State, chance: Chance) -> list[Fact]:
        play = LuckyPlay(state, chance)
        rounds.begin(play)
        return play.facts

    def apply(self, state: State, fact: Fact) -> None:
        assert isinstance(fact, GameFact)
        fact.apply(state)

    def asks(self, state: State) -> list[Ask]:
        return asks(state)

    def still_in(self, state: State) -> list[int]:
        return still_in(state)

    def remove(self, state: State, seats: Sequence[int], chance: Chance) -> list[Fact]:
        play = LuckyPlay(state, chance)
        rounds.leave(play, seats)
        return play.facts

    def settle(self, state: State) -> list[Fact]:
        play = Play(state)
        if not state.winners:
            rounds.finish(play)
        return play.facts

    def winners(self, state: State) -> list[int]:
        return state.winners.copy()

    def scores(self, game: State | View) -> list[int]:
        return game.rent.copy()

    def proposals(self, state: State) -> list[Proposal]:
        return [Proposal(offer.id, offer.by, offer.to) for offer in state.offers]

    def binding_offers(self, state: State) -> list[int]:
        return [promise.deal for promise, _word in standing(state, Word) if promise.deal]

    def needs_secrets(self, ask: Ask) -> bool:
        """Whatever could cost a strike can be answered without a sign-in.

        In Quick that is the draw turn too. It then shows the issue that has to be played now, and
        no other card. A verdict names its promise, and answers no one ask.
        """
        return not (ask.last_chance or ask.kind == "bid")

    def rent_collected(self, fact: Fact) -> tuple[int, int] | None:
        match fact:
            case Paid(payee=int(seat), reason="collection"):
                return seat, fact.amount
        return None

    def progress(self, state: State) -> tuple[int, int]:
        earlier = (state.round - 1) * len(state.out)
        return state.round, earlier + len(state.drawn) + len(state.drawing)

    def statistics(self, state: State) -> Mapping[str, float]:
        wins = {
            f"win_share_of_seat_{seat}": (seat in state.winners) / len(state.winners)
            for seat in range(len(state.out))
        }
        return {**wins, "properties_owned": len(state.owners), "winning_rent": max(state.rent)}
