"""Standing orders: the part of a ruleset that a game may leave out."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from msgspec import Struct

from games.rulesets.base import Move, RuleViolation
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _
from games.rulesets.phrase import plural as ngettext

MOST_TURNS_AHEAD = 10
BY_HAND = "by_hand"


class BaseOrders(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A game's orders add to these. Left at their defaults, they play nothing."""

    turns_ahead: int = 3


OrdersT = TypeVar("OrdersT", bound=BaseOrders)
ViewT = TypeVar("ViewT")


class Cause(Struct, frozen=True, omit_defaults=True):
    """Which order made a move. It is stored, so it holds a name and a figure, not words."""

    order: str
    figure: int = 0


class Step(Struct, frozen=True):
    move: Move
    cause: Cause


class Stop(Struct, frozen=True):
    """The decision is the player's own."""

    why: Phrase
    as_asked: bool = False
    """The player chose to be asked this, so it is no surprise."""
    names_sums: bool = False
    """It gives away the player's limits, which a lock screen or an email must not."""


class Plan(Struct, Generic[OrdersT], frozen=True):
    title: Phrase
    summary: Phrase
    orders: OrdersT


class OrderBook(ABC, Generic[OrdersT, ViewT]):
    """What orders a game takes, and how they are followed."""

    orders_type: type[OrdersT]
    plans: Mapping[str, Plan[OrdersT]]
    """From BY_HAND to the fullest."""

    @abstractmethod
    def check(self, orders: OrdersT) -> None:
        """Refuse orders that make no sense, with the reason."""

    @abstractmethod
    def is_idle(self, orders: OrdersT) -> bool:
        """Whether they would never play anything."""

    @abstractmethod
    def premise(self, view: ViewT) -> Any:
        """What new orders take for granted, as plain JSON data. Before the start it is None."""

    @abstractmethod
    def follow(self, orders: OrdersT, premise: Any, view: ViewT, seat: int) -> Step | Stop:
        """The next move of a seat that is asked something, from its own view alone."""

    @abstractmethod
    def explain(self, cause: Cause) -> Phrase: ...

    @abstractmethod
    def read_back(self, orders: OrdersT, rules: Any) -> list[Phrase]:
        """The game's own orders, in plain sentences."""

    @abstractmethod
    def portable(self, orders: OrdersT) -> OrdersT:
        """The part that is worth offering again in another game."""

    def direct_stand_in(self, orders: OrdersT, premise: Any, view: ViewT, seat: int) -> Step | Stop:
        """As `follow`, where a Stop leaves the decision to the seat's stand-in."""
        return self.follow(orders, premise, view, seat)

    def under(self, rules: Any) -> "OrderBook[OrdersT, ViewT]":
        """The book with its plans suited to these house rules."""
        return self

    def play_to_market(self, view: ViewT) -> bool:
        """Whether markets call the players back, so that orders need no count of turns ahead."""
        return False

    def leave_a_choice(self, view: ViewT, seat: int) -> bool:
        """Whether a player who is there after a market could well want to direct them first."""
        return False

    def validate(self, orders: OrdersT) -> None:
        if not 1 <= orders.turns_ahead <= MOST_TURNS_AHEAD:
            reason = _("Orders can run 1 to {most} turns ahead.", most=MOST_TURNS_AHEAD)
            raise RuleViolation(reason, "invalid")
        self.check(orders)

    def plan_of(self, orders: OrdersT) -> str | None:
        """None for orders of the player's own."""
        if self.is_idle(orders):
            return BY_HAND
        return next((key for key, plan in self.plans.items() if plan.orders == orders), None)

    def sentences(self, orders: OrdersT, rules: Any) -> list[Phrase]:
        if self.is_idle(orders):
            return [_("You make every move yourself.")]
        return [*self.read_back(orders, rules), self.how_long(orders, rules)]

    def how_long(self, orders: OrdersT, rules: Any) -> Phrase:
        return ngettext(
            "Do this for {count} turn after each visit, then wait for me.",
            "Do this for {count} turns after each visit, then wait for me.",
            orders.turns_ahead,
        )


AnyOrderBook = OrderBook[Any, Any]
