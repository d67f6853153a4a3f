"""What a trade is worth to each side, and the cash that would balance it."""

from msgspec import Struct, structs

from games.rulesets.rent_party.board import SPACES
from games.rulesets.rent_party.cpu.cash import safety_cash
from games.rulesets.rent_party.cpu.forecast import LONG_GAME, gain, rounds_left
from games.rulesets.rent_party.cpu.mind import Mind
from games.rulesets.rent_party.cpu.search import crossing
from games.rulesets.rent_party.moves import Bundle, Offer
from games.rulesets.rent_party.state import Terms
from games.rulesets.rent_party.trade import why_not_trade
from games.rulesets.rent_party.worth import deed_worth, interest_due

PASS_WORTH = 30
LEAST_GAIN = 30
DEADLOCK_ROUNDS = 60
"""From this round on it minds less and less that a partner gains more."""


class Gains(Struct, frozen=True):
    mine: float
    theirs: float


class Deal:
    """Deeds and passes changing hands. Its `price` is the cash that this CPU pays, or gets."""

    def __init__(self, mind: Mind, partner: int, give: Bundle, take: Bundle) -> None:
        self.mind, self.partner, self.give, self.take = mind, partner, give, take
        view = mind.view
        new_owners = dict.fromkeys(give.deeds, partner) | dict.fromkeys(take.deeds, mind.seat)
        self.outlook = mind.outlook.after(new_owners)
        self.my_interest = interest_due(view, take.deeds)
        self.their_interest = interest_due(view, give.deeds)
        passes = len(take.passes) - len(give.passes)
        self.passes_gained = passes * PASS_WORTH * rounds_left(view) / LONG_GAME
        self.stake = max(sum(SPACES[at].price for at in side.deeds) for side in (give, take))
        self.whims = sum(map(mind.whim, take.deeds)) - sum(map(mind.whim, give.deeds))

    def gains(self, price: int) -> Gains:
        seat, partner, before = self.mind.seat, self.partner, self.mind.fortunes
        after = self.outlook.fortunes(
            {seat: -price - self.my_interest, partner: price - self.their_interest}
        )
        return Gains(
            gain(before, after, seat) + self.passes_gained + self.whims,
            gain(before, after, partner) - self.passes_gained,
        )

    def surplus(self, gains: Gains) -> float:
        """How far its gain is above the least that it would settle for."""
        mind = self.mind
        share = mind.skill.fair_share * min(1, DEADLOCK_ROUNDS / mind.view.round)
        least = max(0, gains.theirs * (share - mind.dealing / 5))
        if self.stake:
            least += LEAST_GAIN * (1.5 - mind.dealing) + self.stake * mind.skill.wariness
        return gains.mine - least

    @property
    def most(self) -> int:
        """The highest price that leaves it some cash. It must not hint at a secret offer or bid."""
        most = max(0, self.mind.cash - safety_cash(self.mind) // 3) - self.my_interest
        if self.mind.seat in self.mind.view.tabs:
            return min(most, self.even_price - self.my_interest)
        return most

    @property
    def least(self) -> int:
        """The lowest price that the partner could meet."""
        least = self.their_interest - self.mind.view.cash[self.partner]
        if self.partner in self.mind.view.tabs:
            return max(least, self.even_price + self.their_interest)
        return least

    @property
    def even_price(self) -> int:
        """It evens out the deeds' worth. A player with a tab can make no trade on worse terms."""
        view = self.mind.view
        taken, given = (
            sum(deed_worth(view, at) for at in side.deeds) for side in (self.take, self.give)
        )
        return taken - given

    def suits(self, price: int) -> bool:
        return price <= self.most and self.surplus(self.gains(price)) > 0

    def price_leaving(self, share: float) -> int:
        """The price at which the partner gains this share of what it gains itself."""

        def generosity(price: int) -> float:
            gains = self.gains(price)
            return max(gains.theirs - share * gains.mine, 10 - self.surplus(gains))

        return max(self.least, crossing(generosity, self.least, self.most) // 5 * 5)

    def sides(self, price: int) -> tuple[Bundle, Bundle]:
        """What it gives and what it takes, with the cash."""
        give = structs.replace(self.give, cash=max(0, price))
        return give, structs.replace(self.take, cash=max(0, -price))

    def offer(self, price: int) -> Offer | None:
        """Unless the rules would refuse it."""
        view, seat = self.mind.view, self.mind.seat
        give, take = self.sides(price)
        if view.auction or (view.rules.turn_only_trading and view.turn != seat):
            return None
        if why_not_trade(view, seat, self.partner, Terms(give, take)):
            return None
        return Offer(self.partner, give, take)
