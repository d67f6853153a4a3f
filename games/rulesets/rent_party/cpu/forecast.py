"""Looking ahead: everyone pays and collects average rents, and builds as their cash allows.

It is a fixed amount of arithmetic with no dice in it, so two futures can be compared closely.
"""

from collections.abc import Mapping
from copy import copy
from math import hypot, log

from games.rulesets.rent_party.cpu.holdings import Holdings, holdings
from games.rulesets.rent_party.cpu.skill import Skill
from games.rulesets.rent_party.state import Position
from games.rulesets.rent_party.tabs import tab_of
from games.rulesets.rent_party.worth import still_in

STRIDE = 3
"""Rounds in one step of a forecast."""
LONG_GAME = 30
"""With this many rounds to go, a length limit makes no difference yet."""
LAPS_PER_TURN = 0.19
BILLS_PER_TURN = 6
BUFFER_TURNS = 2

# These were fitted to who went on to win 2,500 games between CPUs.
WEIGHTS = (2.6, 1.17, 0.53, 0.24)
"""What a buck earned in each step counts for: an early lead feeds on itself."""
BUILT_BONUS, IDLE_BONUS = 0.9, 0.1
LUCK = 1000
"""The bucks by which luck alone can keep a poor player in the game."""

WEIGHTS_WITH_TABS = (1, 1, 1, 1, 1)
"""Nobody is knocked out, so a lead is worth only the houses that it buys."""
LATER_LOTS = 0.12
"""What an unspent buck earns in a round, once a later market has sold it somewhere to build."""


def rounds_left(position: Position) -> int:
    if position.last_round:
        return 1
    limit = position.rules.round_limit
    return LONG_GAME if limit is None else min(LONG_GAME, limit - position.round + 1)


def wage_a_turn(position: Position) -> float:
    return position.rules.salary * LAPS_PER_TURN - BILLS_PER_TURN


class Outlook:
    """The future of one way that the deeds could be shared out."""

    def __init__(
        self, position: Position, skill: Skill, held: Mapping[int, Holdings] | None = None
    ) -> None:
        self.position, self.skill = position, skill
        self.held = held or {seat: holdings(position, seat) for seat in still_in(position)}

    def after(self, new_owners: Mapping[int, int], *, clear: bool = False) -> "Outlook":
        """With these deeds in these seats' hands and, if `clear`, with no mortgages on them."""
        draft = copy(self.position)
        draft.owners = draft.owners.copy()
        for space, seat in new_owners.items():
            draft.owners[space] = seat
        if clear:
            draft.mortgaged = [
                loan and space not in new_owners for space, loan in enumerate(draft.mortgaged)
            ]
        parties = {*new_owners.values(), *(self.position.owners[space] for space in new_owners)}
        held = {
            seat: holdings(draft, seat) if seat in parties else before
            for seat, before in self.held.items()
        }
        return Outlook(draft, self.skill, held)

    def fortunes(self, payments: Mapping[int, float]) -> dict[int, float]:
        """What each seat comes to be worth, if its cash first changes by this much."""
        position, skill, left = self.position, self.skill, rounds_left(self.position)
        distance, tabs = left / LONG_GAME, position.rules.tabs
        purses = {
            seat: (_PurseWithTab if tabs else _Purse)(
                held, position.cash[seat] + payments.get(seat, 0), tab_of(position, seat)
            )
            for seat, held in self.held.items()
        }
        fortunes = {}
        for seat, purse in purses.items():
            held = purse.held
            staying_power = 0 if tabs else BUILT_BONUS * held.built + IDLE_BONUS * held.idle
            prospects = staying_power + skill.hope * held.promise
            fortunes[seat] = purse.funds + held.worth - held.spare + distance * prospects
        wage = wage_a_turn(position)
        rents = sum(purse.rent for purse in purses.values())
        weights = WEIGHTS_WITH_TABS if tabs else WEIGHTS
        for done, weight in zip(range(0, left, STRIDE), weights, strict=False):
            rounds, before, rents = min(STRIDE, left - done), rents, 0.0
            # Near a length limit a buck is just a buck, whenever it comes.
            counts = skill.foresight * (distance * weight + 1 - distance)
            for seat, purse in purses.items():
                fortunes[seat] -= counts * purse.adjust(BUFFER_TURNS * (before - purse.rent))
                rents += purse.rent
                if done and position.rules.market_days:
                    fortunes[seat] += counts * LATER_LOTS * rounds * max(0, purse.funds)
            for seat, purse in purses.items():
                income = rounds * (wage + purse.rent * len(purses) - rents)
                purse.funds += income
                fortunes[seat] += counts * income
        return fortunes


def odds(fortunes: Mapping[int, float], seat: int) -> float:
    """The log of a seat's odds of winning. They go by the square of a fortune, roughly."""
    weights = {other: (each + hypot(each, LUCK)) ** 2 for other, each in fortunes.items()}
    return log(weights.pop(seat) / sum(weights.values()))


def gain(before: Mapping[int, float], after: Mapping[int, float], seat: int) -> float:
    """A change in a seat's odds, as the gift from the bank that would do as much."""
    return (odds(after, seat) - odds(before, seat)) * hypot(before[seat], LUCK) / 2


class _Purse:
    """One player in the course of a forecast."""

    __slots__ = ("funds", "held", "invested", "paid_in", "rent", "stage", "tab")

    def __init__(self, held: Holdings, cash: float, tab: int) -> None:
        self.held, self.rent, self.funds = held, held.rent, cash - tab + held.spare
        self.tab: float = tab
        self.invested = self.paid_in = 0.0
        self.stage = 0

    def adjust(self, buffer: float) -> float:
        """Build with what is above the buffer or, if short, sell. Gives what the sale lost."""
        self._build(buffer)
        held = self.held
        if self.funds < 0 and (standing := held.built + self.invested) > 1:
            sold = min(standing, -2 * self.funds)
            self.rent -= (self.rent - held.rent + held.built_rent) * sold / standing
            self.invested -= sold
            self.funds += sold / 2
            return sold / 2
        return 0

    def _build(self, buffer: float) -> None:
        held = self.held
        while self.funds > buffer and self.stage < len(held.projects):
            project = held.projects[self.stage]
            spent = self.funds - buffer
            if spent >= project.cost - self.paid_in:
                spent = project.cost - self.paid_in
                self.stage, self.paid_in, self.funds = self.stage + 1, 0, self.funds - spent
            else:
                self.paid_in, self.funds = self.paid_in + spent, buffer
            self.invested += spent
            self.rent += project.rent * spent / project.cost


class _PurseWithTab(_Purse):
    __slots__ = ()

    def adjust(self, buffer: float) -> float:
        """It needs no buffer, and never sells. Gives the tenth on what it has newly borrowed."""
        self._build(0)
        fee = max(0, -self.funds - self.tab) / 10
        self.funds -= fee
        self.tab = max(0, -self.funds)
        return fee
