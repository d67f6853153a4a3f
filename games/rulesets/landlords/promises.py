"""What the standing promises demand of a seat, and forbid it."""

from collections.abc import Iterator
from typing import TypeVar

from games.rulesets.base import RuleViolation
from games.rulesets.landlords.clauses import LobbyFor, NoBid, Share, Side, Term, Truce
from games.rulesets.landlords.sentences.names import SIDE_NAMES
from games.rulesets.landlords.state import Promise, Public, still_in
from games.rulesets.phrase import phrase as _

TermT = TypeVar("TermT", bound=Term)


def standing(game: Public, kind: type[TermT]) -> Iterator[tuple[Promise, TermT]]:
    for promise in tuple(game.promises):
        if isinstance(promise.clause, kind):
            yield promise, promise.clause


def last_round_of(promise: Promise, clause: Share | Truce) -> int:
    return promise.made + clause.rounds - 1


def at_truce(game: Public, seat: int, other: int) -> bool:
    return any(truce.by == seat and made.to == other for made, truce in standing(game, Truce))


def may_bid(game: Public, seat: int, home: str) -> bool:
    return not any(promise.clause == NoBid(seat, home) for promise in game.promises)


def shared_percent(game: Public, home: str) -> int:
    return sum(share.percent for _made, share in standing(game, Share) if share.property == home)


def promised_side(game: Public, seat: int) -> Side | None:
    return next((lobby.side for _made, lobby in standing(game, LobbyFor) if lobby.by == seat), None)


def require_side_allowed(game: Public, seat: int, side: Side) -> None:
    promised = promised_side(game, seat)
    if promised and promised != side:
        raise RuleViolation(_("You promised to lobby {side}.", side=SIDE_NAMES[promised]))


def spent_on(game: Public, seat: int, side: Side) -> int:
    return sum(it.votes for it in game.lobbying if it.paid and (it.seat, it.side) == (seat, side))


def votes_owed(game: Public, seat: int) -> int:
    owed = [
        lobby.amount - spent_on(game, seat, lobby.side)
        for _made, lobby in standing(game, LobbyFor)
        if lobby.by == seat
    ]
    return max([0, *owed])


def free_rent(game: Public, seat: int) -> int:
    """Cash that is behind neither a promise to lobby nor a leading bid."""
    leader, bid = game.high_bid or (None, 0)
    return game.rent[seat] - votes_owed(game, seat) - (bid if leader == seat else 0)


def require_free_rent(game: Public, seat: int, amount: int) -> None:
    free = free_rent(game, seat)
    if amount > game.rent[seat]:
        raise RuleViolation(
            _("You have only {cash} in cash.", cash=game.rent[seat]), field="amount"
        )
    if amount > free:
        raise RuleViolation(
            _("You can spend only {cash}: the rest is promised.", cash=free), field="amount"
        )


def jurors_awaited(game: Public, promise: Promise) -> list[int]:
    done = {promise.clause.by, promise.to, *dict(promise.verdicts)}
    return [seat for seat in still_in(game) if seat not in done] if promise.called else []
