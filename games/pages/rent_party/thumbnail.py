"""The board at the size of a stamp: who owns what, what is built, who is where, and who leads."""

from collections import defaultdict

from markupsafe import Markup

from games.pages.rendering import render
from games.pages.rent_party.spaces import standing_on
from games.rulesets.rent_party.board import DEEDS, HOTEL, SIZE
from games.rulesets.rent_party.view import View
from games.rulesets.rent_party.worth import still_in
from games.table.leads import leader

WIDTH, RISE = 23, 15
"""Of a space, and from one terrace to the next."""
HOUSE = 5
"""The room that a house takes. The dashes of `.houses` in cards.css have the same period."""
_ACROSS, _MARGIN, _BOARD = 5, 4, 123


def _spot(at: int) -> tuple[int, int]:
    """The left end of a space, on the road that winds up from the bottom."""
    terrace, step = divmod(at, _ACROSS)
    column = _ACROSS - 1 - step if terrace % 2 else step
    return _MARGIN + column * WIDTH, _BOARD - _MARGIN - terrace * RISE


_SPOTS = [_spot(at) for at in range(SIZE)]
_ROAD = f"M0 {_SPOTS[0][1]}" + f"v-{RISE}".join([f"H{_BOARD - 1}", "H1"] * 4)


def thumbnail(game: View, reader: int | None) -> Markup:
    """Each space and each row of buildings is one thick stroke, which keeps the drawing light."""
    paths: dict[tuple[str, int], str] = defaultdict(str)
    for at in DEEDS:
        if (owner := game.owners[at]) is None:
            continue
        (x, y), houses = _SPOTS[at], game.houses[at]
        paths["mortgaged" if game.mortgaged[at] else "owned", owner] += f"M{x} {y}h{WIDTH - 1}"
        if houses:
            kind, length = ("hotel", WIDTH - 5) if houses == HOTEL else ("houses", houses * HOUSE)
            paths[kind, owner] += f"M{x + 2} {y - 6}h{length}"
    tokens = [
        (seat, _SPOTS[at][0] + WIDTH * (index + 1) // (len(seats) + 1), _SPOTS[at][1] - 4)
        for at, seats in standing_on(game).items()
        for index, seat in enumerate(sorted(seats, key=lambda seat: seat == reader))
    ]
    return render(
        "rent_party/thumbnail",
        size=_BOARD,
        road=_ROAD,
        paths=paths,
        tokens=tokens,
        reader=reader,
        leader=leader(game.net_worth, still_in(game)),
    )
