"""Action cards: what each can be aimed at, and what it does."""

from typing import assert_never

from games.rulesets.base import RuleViolation
from games.rulesets.landlords import facts as f
from games.rulesets.landlords import market
from games.rulesets.landlords.cards import ACTIONS, PROPERTIES
from games.rulesets.landlords.cards import vocabulary as v
from games.rulesets.landlords.clauses import SIDES, PayLater
from games.rulesets.landlords.hands import draw, gets_through, truce_forbids
from games.rulesets.landlords.moves import PlayAction
from games.rulesets.landlords.play import LuckyPlay, Play
from games.rulesets.landlords.policies import is_voting
from games.rulesets.landlords.promises import (
    at_truce,
    require_side_allowed,
    shared_percent,
)
from games.rulesets.landlords.rents import issues_on
from games.rulesets.landlords.sentences.cards import rule_text
from games.rulesets.landlords.state import Promise, Public, holdings, rivals
from games.rulesets.phrase import phrase as _


def ways_to_play(game: Public, seat: int, card: str) -> list[PlayAction]:
    return [move for move in _aims(game, seat, card) if _is_allowed(game, seat, move)]


def play_action(play: LuckyPlay, seat: int, move: PlayAction) -> None:
    state, card = play.state, move.card
    if card not in ACTIONS or card not in state.hands[seat]:
        raise RuleViolation(_("You hold no such action."))
    if move not in _aims(state, seat, card):
        action = ACTIONS[card]
        raise RuleViolation(
            _(
                "{card} cannot be played that way now. It says: {rule}",
                card=action.name,
                rule=rule_text(action),
            )
        )
    _check_promises(state, seat, move)
    victim = victim_of(state, seat, move)
    play.emit(f.ActionPlayed(seat, card, move.property, victim, move.side))
    if victim is None or gets_through(play, victim):
        _resolve(play, seat, move)


def victim_of(game: Public, seat: int, move: PlayAction) -> int | None:
    target = move.rival if move.property is None else game.owners[move.property]
    return None if target == seat else target


def gain_from(game: Public, seat: int, gain: v.Gain) -> int:
    if gain.per is None:
        return gain.amount
    return gain.amount * sum(PROPERTIES[home].kind == gain.per for home in holdings(game, seat))


def _aims(game: Public, seat: int, card: str) -> list[PlayAction]:
    """Every use of the card that would do something, promises aside."""
    own = holdings(game, seat)
    troubled = [home for home in own if issues_on(game, home)]
    match ACTIONS[card].does:
        case v.Take() | v.Steal():
            return [PlayAction(card, rival=rival) for rival in rivals(game, seat)]
        case v.Improve() | v.Sell():
            return [PlayAction(card, home) for home in own]
        case v.Spoil():
            return [PlayAction(card, home) for home in game.owners if home not in own]
        case v.Fix(everywhere=False):
            return [PlayAction(card, home) for home in troubled]
        case v.Fix() if not troubled:
            return []
        case v.Gain() as gain if not gain_from(game, seat, gain):
            return []
        case v.Sway():
            return [PlayAction(card, side=side) for side in SIDES if is_voting(game)]
    return [PlayAction(card)]


def _check_promises(game: Public, seat: int, move: PlayAction) -> None:
    victim = victim_of(game, seat, move)
    if victim is not None and at_truce(game, seat, victim):
        raise RuleViolation(truce_forbids(victim))
    if move.side:
        require_side_allowed(game, seat, move.side)
    selling = isinstance(ACTIONS[move.card].does, v.Sell)
    if selling and move.property and shared_percent(game, move.property):
        raise RuleViolation(
            _("You promised a share of that property’s rent, so you cannot sell it yet.")
        )


def _is_allowed(game: Public, seat: int, move: PlayAction) -> bool:
    try:
        _check_promises(game, seat, move)
    except RuleViolation:
        return False
    return True


def _resolve(play: LuckyPlay, seat: int, move: PlayAction) -> None:
    state, home = play.state, move.property or ""
    match effect := ACTIONS[move.card].does:
        case v.Gain():
            play.pay("bank", seat, gain_from(state, seat, effect), "card")
        case v.Take(amount):
            assert move.rival is not None
            _take(play, seat, move.rival, amount)
        case v.Levy(amount):
            for rival in rivals(state, seat):
                if not at_truce(state, seat, rival) and gets_through(play, rival):
                    _take(play, seat, rival, amount)
        case v.Improve() | v.Spoil():
            play.emit(f.Attached(move.card, home))
        case v.Fix(everywhere):
            for mended in holdings(state, seat) if everywhere else [home]:
                if issues := issues_on(state, mended):
                    play.emit(f.Detached(issues, mended, fixed=True))
        case v.Shield():
            play.emit(f.Armed(seat, move.card))
        case v.Draw(amount):
            draw(play, seat, amount)
        case v.Steal():
            assert move.rival is not None
            if loot := sorted(card for card in state.hands[move.rival] if card in ACTIONS):
                play.emit(f.Stolen(seat, move.rival, loot[play.chance.below(len(loot))]))
        case v.Sway(amount):
            assert move.side is not None
            play.emit(f.Lobbied(seat, move.side, amount, paid=False))
        case v.Sell(times_base):
            market.give_back(play, seat, home, "sold")
            play.pay("bank", seat, times_base * PROPERTIES[home].base, "card")
        case _:
            assert_never(effect)


def _take(play: Play, seat: int, rival: int, amount: int) -> None:
    """As a debt, so that getting in first cannot stop a purchase or spoil a sealed answer."""
    state = play.state
    debt = PayLater(rival, amount, state.round)
    play.emit(f.PromiseStands(Promise(state.promises_made + 1, None, seat, debt, state.round)))
