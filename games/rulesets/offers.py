"""The answers to an offer, which are the same in every game that has offers."""

from games.rulesets.base import Move


class Accept(Move, frozen=True, tag="accept"):
    is_trade = True

    by: int
    offer: int | None = None


class Reject(Move, frozen=True, tag="reject"):
    by: int
    offer: int | None = None


class Withdraw(Move, frozen=True, tag="withdraw"):
    to: int
    offer: int | None = None
