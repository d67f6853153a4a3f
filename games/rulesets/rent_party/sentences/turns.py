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
            told = _("Round {round}: it’s {name}’s turn.", name=Who(seat), round=number)
            return told.to(seat, _("Round {round}: it’s your turn."))
        case facts.Rolled(seat, (first, second)) if first == second:
            told = _("{name} rolled double {die}s.", name=Who(seat), die=first)
            return told.to(seat, _("You rolled double {die}s."))
        case facts.Rolled(seat, (first, second)):
            told = _(
                "{name} rolled {first} and {second}.", name=Who(seat), first=first, second=second
            )
            return told.to(seat, _("You rolled {first} and {second}."))
        case facts.RolledForRent(seat, dice):
            told = _("{name} rolled {total} for the rent.", name=Who(seat), total=sum(dice))
            return told.to(seat, _("You rolled {total} for the rent."))
        case facts.Moved(seat, to) if to == JAIL:
            told = _("{name} stopped at Jail, just passing by.", name=Who(seat))
            return told.to(seat, _("You stopped at Jail, just passing by."))
        case facts.Moved(seat, to, steps) if steps < 0:
            told = _("{name} went back to {place}.", name=Who(seat), place=SPACES[to].name)
            return told.to(seat, _("You went back to {place}."))
        case facts.Moved(seat, to):
            told = _("{name} landed on {place}.", name=Who(seat), place=SPACES[to].name)
            return told.to(seat, _("You landed on {place}."))
        case facts.CardDrawn(seat, deck, card):
            text = card_text(deck, card)
            told = _("{deck} for {name}: {text}", name=Who(seat), deck=DECK_NAMES[deck], text=text)
            return told.to(seat, _("{deck} for you: {text}"))
        case facts.LastRoundCalled():
            return _("Time is up. This round is the last.")
        case facts.GameEnded():
            return _ending(fact)
    return _tell_jail(fact)


def _tell_jail(fact: Fact) -> Phrase | None:
    match fact:
        case facts.Jailed(seat, "doubles"):
            told = _("Three doubles in a row! {name} went to Jail.", name=Who(seat))
            return told.to(seat, _("Three doubles in a row! You went to Jail."))
        case facts.Jailed(seat):
            return _("{name} went to Jail.", name=Who(seat)).to(seat, _("You went to Jail."))
        case facts.StayedInJail(seat):
            told = _("No doubles, so {name} stayed in Jail.", name=Who(seat))
            return told.to(seat, _("No doubles, so you stayed in Jail."))
        case facts.LeftJail(seat, "pass"):
            told = _("{name} showed a Jail pass and strolled out.", name=Who(seat))
            return told.to(seat, _("You showed a Jail pass and strolled out."))
        case facts.LeftJail(seat):
            told = _("{name} walked out of Jail.", name=Who(seat))
            return told.to(seat, _("You walked out of Jail."))
    return None


def tell_stop(rolled: facts.Rolled, moved: facts.Moved) -> Phrase:
    """A roll and where it led, in one sentence."""
    name, total, place = Who(moved.seat), sum(rolled.dice), SPACES[moved.to].name
    if moved.to == JAIL:
        told = _("{name} rolled {total}, and is just passing by Jail.", name=name, total=total)
        return told.to(moved.seat, _("You rolled {total}, and are just passing by Jail."))
    told = _("{name} rolled {total} and landed on {place}.", name=name, total=total, place=place)
    return told.to(moved.seat, _("You rolled {total} and landed on {place}."))


def _ending(fact: facts.GameEnded) -> Phrase:
    names, worth = [Who(seat) for seat in fact.winners], fact.net_worth[fact.winners[0]]
    if fact.ending == "last_one_in":
        told = _("{name} is the last one at the party, and wins!", name=names)
        return told.to(fact.winners[0], _("You are the last one at the party, and win!"))
    if len(names) == 1:
        told = _("{name} wins with a net worth of {worth}!", name=names, worth=worth)
        return told.to(fact.winners[0], _("You win with a net worth of {worth}!"))
    told = _("{names} share the win, with a net worth of {worth} each!", names=names, worth=worth)
    for seat in fact.winners:
        others = [name for name in names if name.seat != seat]
        told = told.to(
            seat,
            _("You share the win with {names}, with a net worth of {worth} each!", names=others),
        )
    return told
