"""The estimate of a game's length, before it starts and as it goes."""

import pytest

from tests.support.people import client_for, make_person
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("room", "ending"),
    [
        ({"pace": "24"}, "takes about 7 days."),
        ({"pace": "24", "turn_order": "on"}, "takes about 27 days."),
        ({"pace": "live"}, "about 45 minutes."),
    ],
)
def test_the_room_form_estimates_each_way_to_play(room, ending):
    client = client_for(make_person())
    said = client.post("/new/estimate/?game=landlords", {"preset": "official"} | room).text
    assert said.endswith(ending)


@pytest.mark.parametrize("players", [2, 6])
def test_windows_take_as_long_for_any_number_and_the_estimate_follows_the_pace(players, later):
    game = Game(players, game="landlords")
    client = client_for(game.people[0])
    assert "has 7 days to go" in client.get(game.url).text
    later(hours=20)
    later(hours=4)
    later(hours=24)
    assert "has 10 days to go" in client.get(game.url).text
