"""Lobbying, and what becomes of the policy on the table."""

from games.rulesets.base import RuleViolation
from games.rulesets.landlords import facts as f
from games.rulesets.landlords.cards import LAND_TAX
from games.rulesets.landlords.clauses import Side
from games.rulesets.landlords.ledger import settle_wagers
from games.rulesets.landlords.play import Play
from games.rulesets.landlords.promises import require_side_allowed, votes_owed
from games.rulesets.landlords.rents import swing
from games.rulesets.landlords.rules import TAX_VOTES
from games.rulesets.landlords.state import Public, votes_for
from games.rulesets.phrase import phrase as _


def is_unopposed(game: Public) -> bool:
    """Whether this round's policy is the Land Tax, come for the last time."""
    return game.tax_defeats >= TAX_VOTES


def is_voting(game: Public) -> bool:
    return game.policy is not None and not is_unopposed(game)


def lobby(play: Play, seat: int, side: Side, amount: int) -> None:
    rent = play.state.rent[seat]
    if amount < 1:
        raise RuleViolation(_("Spend at least 1, or pass."), field="amount")
    if amount > rent:
        raise RuleViolation(_("You have only {cash} in cash.", cash=rent), field="amount")
    require_side_allowed(play.state, seat, side)
    play.emit(f.Lobbied(seat, side, amount))
    play.pay(seat, "bank", amount, "lobbying")


def stop_lobbying(play: Play, seat: int) -> None:
    if owed := votes_owed(play.state, seat):
        raise RuleViolation(
            _("You promised to lobby with {amount} more before you pass.", amount=owed)
        )
    play.emit(f.Passed(seat))


def count_votes(play: Play) -> None:
    state, policy = play.state, play.state.policy
    assert policy is not None
    yay, nay, unopposed = votes_for(state, "yay"), votes_for(state, "nay"), is_unopposed(state)
    enacted = unopposed or yay > nay
    pushed_out = state.slots[0] if enacted else None
    swings = tuple(swing(state, policy, seat) for seat in range(len(state.out)))
    ends_game = policy == LAND_TAX
    play.emit(f.PolicyDecided(policy, enacted, yay, nay, pushed_out, unopposed, ends_game, swings))
    settle_wagers(play, enacted)
