"""The board at the size of a stamp: who owns what, what is built, who is where, and who leads."""

from collections import defaultdict
from typing import NamedTuple

from markupsafe import Markup

from games.pages.rendering import render
from games.pages.rent_party.spaces import standing_on
from games.rulesets.rent_party.board import DEEDS, HOTEL, SIZE
from games.rulesets.rent_party.view import View
from games.rulesets.rent_party.worth import still_in
from games.table.leads import leader

WIDTH, DEPTH = 10, 17
"""Of a space, along the board's edge and across it."""
HOUSE = 5
"""The room that a house takes. The dashes of `.houses` in cards.css have the same period."""
_SIDE = SIZE // 4
_BOARD = 2 * DEPTH + (_SIDE - 1) * WIDTH


class _Spot(NamedTuple):
    """The middle of a space's outer edge, and the way from there toward the middle of the board."""

    x: float
    y: float
    dx: int
    dy: int

    def inward(self, distance: float) -> tuple[float, float]:
        return self.x + distance * self.dx, self.y + distance * self.dy

    def stroke(self, start: float, length: float) -> str:
        x, y = self.inward(start)
        return f"M{x:g} {y:g}l{length * self.dx:g} {length * self.dy:g}"


def _spot(at: int) -> _Spot:
    side, step = divmod(at, _SIDE)
    along = DEPTH + (step - 0.5) * WIDTH if step else DEPTH / 2
    back = _BOARD - along
    return _Spot(
        *((back, _BOARD, 0, -1), (0, back, 1, 0), (along, 0, 0, 1), (_BOARD, along, -1, 0))[side]
    )


_SPOTS = [_spot(at) for at in range(SIZE)]
_SPACES = "".join(spot.stroke(0, DEPTH) for at, spot in enumerate(_SPOTS) if at % _SIDE)


def thumbnail(game: View, reader: int | None) -> Markup:
    """Each space and each row of buildings is one thick stroke, which keeps the drawing light."""
    paths: dict[tuple[str, int], str] = defaultdict(str)
    for at in DEEDS:
        if (owner := game.owners[at]) is None:
            continue
        spot, houses = _SPOTS[at], game.houses[at]
        paths["mortgaged" if game.mortgaged[at] else "owned", owner] += spot.stroke(0, DEPTH)
        if houses:
            kind = "hotel" if houses == HOTEL else "houses"
            paths[kind, owner] += spot.stroke(DEPTH + 1, houses * HOUSE - 1)
    tokens = [
        (seat, *_SPOTS[at].inward(DEPTH / 2 + 4 * index))
        for at, seats in standing_on(game).items()
        for index, seat in enumerate(sorted(seats, key=lambda seat: seat == reader))
    ]
    return render(
        "rent_party/thumbnail",
        size=_BOARD,
        depth=DEPTH,
        spaces=_SPACES,
        paths=paths,
        tokens=tokens,
        reader=reader,
        leader=leader(game.net_worth, still_in(game)),
    )
