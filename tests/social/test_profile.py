import pytest

from accounts import lifecycle
from games.actions import acquaintances, old_results
from games.actions.chat import blocking
from games.models import Event, Result
from games.rulesets.rent_party.board import HOTEL, SPACES
from games.views import profile
from tests.recap.played import Played
from tests.support.people import client_for, data_of, make_guest, make_person
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def won_by(winner, *losers, **room):
    game = Game([winner, *losers], **room)
    for loser in losers:
        game.move(game.people.index(loser), "forfeit")
    return game


def moments_of(person):
    moments = client_for(person).get("/profile/").context["moments"]
    return {moment.name: moment for moment in moments}


@pytest.fixture
def big_rent(dice):
    """Seat 1 collects a hotel's rent, and the two then agree to stop."""
    game = Game([make_guest("Ada"), make_guest("Ben")])
    game.rig(owners={6: 1, 8: 1, 9: 1}, houses={6: HOTEL, 8: HOTEL, 9: HOTEL})
    dice((2, 4))
    game.move(0, "roll")
    for seat in 0, 1:
        game.move(seat, "call_it_a_day")
    return game


def test_best_moments_lead_to_their_games(big_rent):
    loser, winner = big_rent.people
    worths, moments = big_rent.view().game.net_worth, moments_of(winner)
    assert {name: moment.figure for name, moment in moments.items()} == {
        "Best final score": worths[1],
        "Biggest winning margin": worths[1] - worths[0],
        "Biggest rent collected": SPACES[6].rents[HOTEL],
    }
    move = Event.objects.get(facts__contains='"reason":"rent"').number
    assert moments["Biggest rent collected"].url == f"{big_rent.url}replay/{move}/"
    assert list(moments_of(loser)) == ["Best final score"]


def test_best_moments_follow_a_guest_and_are_in_the_download(big_rent):
    before = moments_of(guest := big_rent.people[1])
    lifecycle.merge(guest, account := make_person())
    assert moments_of(account) == before
    assert data_of(account)["games"][0]["result"]["rent"] == SPACES[6].rents[HOTEL]


def test_a_game_that_ended_earlier_gets_the_same_results():
    Played([make_person(name) for name in "ABC"], "a", game="landlords").play(120).finish()
    noted = list(Result.objects.order_by("pk").values())
    assert any(row["rent"] for row in noted)
    Result.objects.all().delete()
    for _ in range(2):
        old_results.note_some()
        assert list(Result.objects.order_by("pk").values()) == noted


def test_a_damaged_event_does_not_keep_a_game_from_ending():
    game = Game(2)
    Event.objects.update(facts="[{")
    game.move(1, "forfeit")
    assert game.view().winners == [0]


def test_a_loss_ends_a_run_of_wins():
    ada, ben = make_person(), make_person("Ben")
    games = [won_by(*pair) for pair in [(ada, ben)] * 3 + [(ben, ada), (ada, ben)]]
    run = moments_of(ada)["Most wins in a row"]
    assert (run.figure, run.url) == (3, games[2].url)
    assert "Most wins in a row" not in moments_of(ben)


def test_the_record_against_someone_counts_who_finished_ahead():
    ada, ben, cleo, dev = people = [make_person(name) for name in ("Ada", "Ben", "Cleo", "Dev")]
    game = Game(people)
    seat = game.people.index
    game.rig(cash={seat(ben): 3000, seat(ada): 2000, seat(dev): 9000})
    game.move(seat(dev), "forfeit")
    for person in ada, ben, cleo:
        game.move(seat(person), "call_it_a_day")
    Game(people)

    def record():
        return {one.name: one[4:] for one in acquaintances.of(ada, 0, 9)}

    assert record() == {"Ben": (1, 0, 1, 0, 1), "Cleo": (1, 0, 0, 1, 0), "Dev": (1, 0, 0, 1, 0)}
    Result.objects.update(place=None)
    assert record() == {"Ben": (1, 0, 1, 0, 1), "Cleo": (1, 0, 0, 0, 0), "Dev": (1, 0, 0, 0, 0)}
    old_results.note_some()
    assert record()["Cleo"] == (1, 0, 0, 1, 0)


def test_the_history_and_the_people_come_in_pages(monkeypatch):
    monkeypatch.setattr(profile, "GAMES", 2)
    monkeypatch.setattr(profile, "PEOPLE", 1)
    ada, ben, cleo, stranger = (make_person(name) for name in ("Ada", "Ben", "Cleo", "Zed"))
    games = [won_by(ada, ben), won_by(ben, ada), won_by(ada, ben), won_by(cleo, ada)]
    won_by(stranger, ben)
    browser = client_for(ada)

    def listed(query):
        return [card.url for card in browser.get(f"/profile/?{query}").context["past"]]

    urls = [game.url for game in reversed(games)]
    assert listed("") + listed("page=2") == urls
    assert listed(f"with={ben.pk}") + listed(f"with={ben.pk}&page=2") == urls[1:]
    assert f"?with={ben.pk}&amp;page=2" in browser.get(f"/profile/?with={ben.pk}").text
    assert "1 game: you finished ahead in 0, behind in 1" in browser.get("/profile/").text
    assert "3 games: you finished ahead in 2, behind in 1" in browser.get("/profile/?people=1").text
    assert "Zed" not in browser.get(f"/profile/?with={stranger.pk}").text
    blocking.set_blocked(ada, cleo, True)
    assert [one.name for one in browser.get("/profile/").context["people"]] == ["Ben"]
