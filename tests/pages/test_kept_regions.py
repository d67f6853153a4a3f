"""A socket keeps what it has drawn from one move to the next, and none of that goes stale."""

import pytest

from games.models.sql import seats_at
from games.sockets.frames import ClientState, FrameBuilder
from tests.recap.played import Played


def connect(game):
    table = game.table
    builder = FrameBuilder(table, seats_at(table))
    clients = [ClientState(person, "en") for person in game.people]
    builder.update(clients)
    return builder, clients


@pytest.mark.django_db
@pytest.mark.parametrize(
    "room", [{"preset": "quick"}, {"preset": "party", "orders": False}, {"preset": "party"}]
)
def test_an_open_page_shows_what_a_new_one_would(room, later):
    game = Played(3, **room)
    builder, clients = connect(game)
    secret_answers = 0
    for _ in range(40):
        game.play(1)
        builder.update(clients)
        assert [one.regions for one in clients] == [one.regions for one in connect(game)[1]]
        secret_answers += len(game.view().asks) > 1
        later(seconds=5, sweep=False)
    assert secret_answers
