import pytest

from tests.support.people import client_for, make_person
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def test_a_page_is_sent_a_frame_only_when_it_is_behind(dice):
    game = Game(2)
    client, url = client_for(game.people[1]), f"{game.url}frame"
    version = client.get(url).json()["version"]
    assert client.get(url, {"version": version}).status_code == 204
    dice((2, 4))
    game.move(0, "roll")
    frame = client.get(url, {"version": version}).json()
    assert frame["version"] > version
    assert "Turnip Street" in " ".join(frame["news"])
    assert client.get(url, {"version": "²"}).json()["regions"].keys() == frame["regions"].keys()


def test_a_stranger_is_sent_none():
    assert client_for(make_person()).get(f"{Game(2).url}frame").status_code == 404
