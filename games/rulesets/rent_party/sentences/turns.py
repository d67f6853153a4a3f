"""Sentences about dice, tokens, cards and Jail."""

from games.rulesets.base import Fact
from games.rulesets.phrase import Phrase, Who
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import facts
from games.rulesets.rent_party.board import JAIL, SPACES
from games.rulesets.rent_party.sentences.cards import DECK_NAMES, card_text


def tell_turn(fact: Fact) -> Phrase | None:
    match fact:
        case facts.TurnBegan(seat, number):
            return _("Round {round}: it’s {name}’s turn.", name=Who(seat), round=number)
        case facts.Rolled(seat, (first, second)) if first == second:
            return _("{name} rolled double {die}s.", name=Who(seat), die=first)
        case facts.Rolled(seat, (first, second)):
            return _(
                "{name} rolled {first} and {second}.", name=Who(seat), first=first, second=second
            )
        case facts.RolledForRent(seat, dice):
            return _("{name} rolled {total} for the rent.", name=Who(seat), total=sum(dice))
        case facts.Moved(seat, to) if to == JAIL:
            return _("{name} stopped at Jail, just passing by.", name=Who(seat))
        case facts.Moved(seat, to, steps) if steps < 0:
            return _("{name} went back to {place}.", name=Who(seat), place=SPACES[to].name)
        case facts.Moved(seat, to):
            return _("{name} landed on {place}.", name=Who(seat), place=SPACES[to].name)
        case facts.CardDrawn(seat, deck, card):
            return _(
                "{deck} for {name}: {text}",
                name=Who(seat),
                deck=DECK_NAMES[deck],
                text=card_text(deck, card),
            )
        case facts.Jailed(seat, "doubles"):
            return _("Three doubles in a row! {name} went to Jail.", name=Who(seat))
        case facts.Jailed(seat):
            return _("{name} went to Jail.", name=Who(seat))
        case facts.StayedInJail(seat):
            return _("No doubles, so {name} stayed in Jail.", name=Who(seat))
        case facts.LeftJail(seat, "pass"):
            return _("{name} showed a Jail pass and strolled out.", name=Who(seat))
        case facts.LeftJail(seat):
            return _("{name} walked out of Jail.", name=Who(seat))
        case facts.LastRoundCalled():
            return _("Time is up. This round is the last.")
        case facts.GameEnded():
            return _ending(fact)
    return None


def _ending(fact: facts.GameEnded) -> Phrase:
    names, worth = [Who(seat) for seat in fact.winners], fact.net_worth[fact.winners[0]]
    if fact.ending == "last_one_in":
        return _("{name} is the last one at the party, and wins!", name=names)
    if len(names) == 1:
        return _("{name} wins with a net worth of {worth}!", name=names, worth=worth)
    return _("{names} share the win, with a net worth of {worth} each!", names=names, worth=worth)
