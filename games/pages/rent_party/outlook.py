"""What lies ahead: the rents within a roll, swaps worth offering, and the end of the game."""

from collections.abc import Iterator

from games.pages.base import Pace
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party import moves, worth
from games.rulesets.rent_party.board import COLOR_SETS, SIZE, SPACES
from games.rulesets.rent_party.moves import Bundle
from games.rulesets.rent_party.state import Terms
from games.rulesets.rent_party.trade import why_not_trade
from games.rulesets.rent_party.view import View

WAYS_TO_ROLL = {total: 6 - abs(total - 7) for total in range(2, 13)}
MOST_SWAPS = 4
PARTY_DAYS_A_ROUND = 2.3 / 15
"""The median of benchmarks.party."""

# The medians of benchmarks.pace over a Quick game's 80 turns, and of four Normal CPUs' rounds.
PACE = Pace(
    days_a_turn={"by_hand": 20.9 / 80, "keep_it_moving": 5.9 / 80, "full_orders": 2.5 / 80},
    days_a_round=lambda rules, plan: (
        PARTY_DAYS_A_ROUND if rules.market_days and plan == "full_orders" else None
    ),
    usual_rounds=57,
    round_limit=lambda rules: rules.round_limit,
    minute_limit=lambda rules: rules.minute_limit,
    rounds_played=lambda game: game.round - 1 + game.turn / len(game.out),
    open_ended=_("With no limit it can run far longer. Over days, we suggest Party."),
)


def rents_ahead(game: View, me: int) -> Phrase:
    """Of the next roll as it falls, leaving aside where a card might lead."""
    rents = {
        total: rent
        for total in WAYS_TO_ROLL
        if game.owners[at := (game.at[me] + total) % SIZE] != me
        and (rent := worth.rent(game, at, total))
    }
    if not rents:
        return _("No rent within reach of your next roll.")
    chance = round(100 * sum(WAYS_TO_ROLL[total] for total in rents) / 36)
    return _(
        "{chance}% chance of paying rent next roll, {most} at most.",
        chance=chance,
        most=max(rents.values()),
    )


def swaps(game: View, me: int) -> list[moves.Offer]:
    """Each completes a set for both. Bucks even out the deeds' worth, as far as they go."""
    offers = [
        _evened(game, me, other, give, take)
        for other in worth.others(game, me)
        for take in _missing(game, me, other)
        for give in _missing(game, other, me)
        if SPACES[give[0]].set != SPACES[take[0]].set
    ]
    offers.sort(key=lambda offer: len(offer.give.deeds + offer.take.deeds))
    return [
        offer
        for offer in offers
        if why_not_trade(game, me, offer.to, Terms(offer.give, offer.take)) is None
    ][:MOST_SWAPS]


def last_streets(game: View, me: int) -> list[int]:
    """Each is all that a set of the seat's lacks, and is a rival's. The dearest first."""
    return [
        streets[0]
        for streets in sorted(
            (one for other in worth.others(game, me) for one in _missing(game, me, other)),
            reverse=True,
        )
        if len(streets) == 1
    ]


def _missing(game: View, seat: int, holder: int) -> Iterator[tuple[int, ...]]:
    """For each set that only these two have a share in, the holder's share."""
    for streets in COLOR_SETS.values():
        if {game.owners[at] for at in streets} == {seat, holder}:
            yield tuple(at for at in streets if game.owners[at] == holder)


def _evened(
    game: View, me: int, other: int, give: tuple[int, ...], take: tuple[int, ...]
) -> moves.Offer:
    def bundle(seat: int, gives: tuple[int, ...], gets: tuple[int, ...]) -> Bundle:
        gain = sum(worth.deed_worth(game, at) for at in gets)
        gain -= sum(worth.deed_worth(game, at) for at in gives)
        return Bundle(max(0, min(gain, game.cash[seat] - worth.interest_due(game, gets))), gives)

    return moves.Offer(other, bundle(me, give, take), bundle(other, take, give))
