"""The street at the size of a stamp: a row for each player, of houses as tall as their rents."""

from typing import NamedTuple

from markupsafe import Markup

from games.pages.rendering import render
from games.rulesets.landlords.rents import rent_of
from games.rulesets.landlords.state import holdings, still_in
from games.rulesets.landlords.view import View

SIZE, LEFT, WIDEST, TALLEST = 120, 22, 18, 34


class _Row(NamedTuple):
    seat: int
    ground: int
    houses: str


def thumbnail(game: View, reader: int | None) -> Markup:
    rents = {
        seat: [rent_of(game, home, seat) for home in holdings(game, seat)]
        for seat in still_in(game)
    }
    height = (SIZE - 6) // len(rents)
    width = min(WIDEST, (SIZE - LEFT - 4) // max(1, *map(len, rents.values())))
    dearest = max([1, *(rent for row in rents.values() for rent in row)])
    tallest_wall = min(height - 4, TALLEST) - width // 3
    rows = []
    for index, (seat, row) in enumerate(rents.items(), 1):
        walls = [3 + max(rent, 0) * (tallest_wall - 3) // dearest for rent in row]
        ground = index * height
        houses = (_house(LEFT + n * width, ground, width, wall) for n, wall in enumerate(walls))
        rows.append(_Row(seat, ground, "".join(houses)))
    return render("landlords/thumbnail", size=SIZE, rows=rows, reader=reader)


def _house(left: int, ground: int, width: int, wall: int) -> str:
    half, roof = (width - 1) / 2, width // 3
    return f"M{left} {ground}v{-wall}l{half:g} {-roof}l{half:g} {roof}v{wall}z"
