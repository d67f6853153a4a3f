import pytest

from tests.api.client import ApiClient
from tests.support.people import make_person
from tests.support.tables import Game

pytestmark = [pytest.mark.django_db, pytest.mark.parametrize("key", ["rent_party", "landlords"])]


def gift(key, amount):
    """Terms as the API spells them out, in which seat 0 gives this much."""
    if key == "landlords":
        clause = {"clause": "give", "by": 0, "rent": amount, "properties": [], "cards": []}
        return {"clauses": [clause]}
    nothing = {"cash": 0, "deeds": [], "passes": []}
    return {"give": nothing | {"cash": amount}, "take": nothing}


def test_everyone_sees_who_has_an_offer_and_only_its_parties_see_the_terms(key):
    game, spectator = Game(3, game=key), ApiClient(make_person("Wes"))
    assert spectator.post("join", {"code": game.table.code, "watch": True}).json()["offers"] == []
    game.move(0, "offer", to=1, **gift(key, 3))
    views = [
        bot.get(f"tables/{game.id}").json() for bot in [*map(ApiClient, game.people), spectator]
    ]
    assert [view["offers"] for view in views] == [
        [{"id": 1, "by": 0, "to": 1, "terms": terms}]
        for terms in (gift(key, 3), gift(key, 3), None, None)
    ]
    assert all("offers" not in view["position"] for view in views)


def test_accepting_takes_the_id_of_the_terms_that_stand(key):
    game = Game(2, game=key)
    game.move(0, "offer", to=1, **gift(key, 3))
    game.move(0, "offer", to=1, **gift(key, 1))
    bot, path, version = ApiClient(game.people[1]), f"tables/{game.id}", game.table.version
    accept = {"move": "accept", "by": 0}
    for named, reason in ({}, "offer’s id"), ({"offer": 1}, "replaced"):
        answer = bot.post(f"{path}/moves", accept | named)
        assert (answer.status_code, answer.json()["error"]) == (409, "stale")
        assert reason in answer.json()["message"]
    assert game.table.version == version

    assert accept | {"offer": 2} in bot.get(path).json()["moves"]
    assert bot.post(f"{path}/moves", accept | {"offer": 2}).json()["offers"] == []
