"""The town on the hill: what stands on each deed, who holds each district, and the road ahead."""

from markupsafe import Markup

from games.pages.context import NOTHING, RenderContext
from games.pages.rendering import piece
from games.pages.rent_party.spaces import TILES
from games.rulesets.rent_party import worth
from games.rulesets.rent_party.board import COLOR_SETS, DEEDS, SIZE, SPACES
from games.rulesets.rent_party.stakes import needed_by
from games.rulesets.rent_party.view import View

USUAL_ROLL = 7
LONGEST_ROLL = 12
SMALL_BILL = 100
"""Up to this a bill raises no alarm, or a player on a tab would see nothing else."""


def marks(context: RenderContext) -> Markup:
    game: View = context.view.game
    return context.reuse(_marks, (game.owners, game.houses, game.mortgaged))


def _marks(context: RenderContext) -> Markup:
    districts = [_district(context, streets) for streets in COLOR_SETS.values()]
    return NOTHING.join([*districts, *(_deed(context, at) for at in DEEDS)])


def _district(context: RenderContext, streets: tuple[int, ...]) -> Markup:
    game: View = context.view.game
    holders = {game.owners[at] for at in streets}
    owner = holders.pop() if len(holders) == 1 else None
    close = [seat for at in streets if (seat := _wanted_by(game, at)) is not None]
    return context.cached_part(
        "rent_party/district",
        tile=TILES[streets[0]],
        size=len(streets),
        owner=owner,
        token=_token(context, owner),
        close=tuple((seat, _token(context, seat)) for seat in close),
    )


def _token(context: RenderContext, seat: int | None) -> Markup:
    """Without its disc, which on the board is kept for the pieces."""
    return NOTHING if seat is None else piece(context.seats[seat].token, "token")


def _wanted_by(game: View, at: int) -> int | None:
    """The seat whose set lacks only this street."""
    seat = needed_by(game, at)
    return None if seat == game.owners[at] else seat


def _deed(context: RenderContext, at: int) -> Markup:
    game: View = context.view.game
    tile, owner, houses = TILES[at], game.owners[at], game.houses[at]
    return context.cached_part(
        "rent_party/mark",
        tile=tile,
        owner=owner,
        token=_token(context, owner),
        rent=worth.rent(game, at, USUAL_ROLL),
        houses=houses,
        mortgaged=game.mortgaged[at],
        wanted_by=_wanted_by(game, at),
    )


def ahead(context: RenderContext) -> Markup:
    game: View = context.view.game
    if game.winners:
        return NOTHING
    seat, deeds = _walker(context), (game.owners, game.houses, game.mortgaged)
    return context.reuse(_ahead, (seat, game.at[seat], game.cash[seat], deeds))


def _walker(context: RenderContext) -> int:
    """Someone who only watches follows whoever has the turn."""
    game: View = context.view.game
    viewer = context.view.viewer
    return game.turn if viewer is None or game.out[viewer] else viewer


def _ahead(context: RenderContext) -> Markup:
    game: View = context.view.game
    seat, steps = _walker(context), []
    for roll in range(1, LONGEST_ROLL + 1):
        at = (game.at[seat] + roll) % SIZE
        # Two dice cannot roll a 1.
        is_free = game.owners[at] == seat or roll == 1
        due = 0 if is_free else worth.rent(game, at, roll) or SPACES[at].amount
        steps.append((at, due, due > max(game.cash[seat], SMALL_BILL)))
    return context.cached_part("rent_party/ahead", steps=tuple(steps))
