import re

import pytest

from games.actions import inviting, lobby, seat_links
from games.pages.registry import GAME_PAGES
from games.rulesets.rent_party.board import HOTEL
from tests.recap.played import Played
from tests.service.test_growth import queries
from tests.social.helpers import spectator_at
from tests.support.local import LocalGame
from tests.support.people import client_for, make_person
from tests.support.tables import Game, open_lobby

pytestmark = pytest.mark.django_db


def cards_of(person):
    context = client_for(person).get("/").context
    return [card for part in ("waiting", "others", "without_you", "past") for card in context[part]]


def test_a_card_has_the_round_and_the_readers_rank_by_the_deciding_score():
    game = Game(3, preset="quick", rules={"quick_deal": False})
    game.rig(round=7, cash=[1200, 1500, 1500], owners={39: 0})
    first, second, _third = (cards_of(person)[0] for person in game.people)
    assert (first.progress, first.rank) == ("Round 7 of 20", "1st of 3")
    assert (first.score, second.rank) == ("Net worth 1,600", "Tied for 2nd of 3")
    assert second.seats[0].name == game.people[0].name
    watched = cards_of(spectator_at(game.id))[0]
    assert (watched.rank, watched.progress) == ("", "Round 7 of 20")


def test_a_card_tells_each_reader_the_latest_news(dice):
    game = Game(2)
    game.rig(owners={6: 1, 8: 1, 9: 1}, houses={6: HOTEL, 8: HOTEL, 9: HOTEL})
    dice((2, 4))
    game.move(0, "roll")
    payer, owner = game.people
    assert re.search(rf"You paid {owner.name} \d+", cards_of(payer)[0].news)
    assert re.search(rf"{payer.name} paid you \d+", cards_of(owner)[0].news)


def test_a_card_keeps_the_net_worth_from_someone_choosing_city_tax(dice):
    game = Game(2, rules={"city_tax_choice": True})
    dice((1, 3))
    game.move(0, "roll")
    assert [cards_of(person)[0].score for person in game.people] == ["", "Net worth 1,500"]


def test_ending_a_turn_is_no_deadline(dice):
    game = Game(2)
    game.rig(owners={1: 0, 3: 0})
    dice((4, 6))
    game.move(0, "roll")
    assert [cards_of(person)[0].deadline for person in game.people] == [None, None]


def test_the_small_board_shows_owners_buildings_and_tokens():
    game = Game(2)
    game.rig(owners={1: 0, 3: 0, 11: 1, 25: 1}, houses={1: 4, 3: HOTEL}, mortgaged={25: True})
    game.rig(at=[0, 30])
    drawing = cards_of(game.people[1])[0].thumbnail
    assert dict(re.findall(r'class="(\w+ seat-\d)" d="(.*?)"', drawing)) == {
        "owned seat-0": "M27 119h22M73 119h22",
        "houses seat-0": "M29 113h20",
        "hotel seat-0": "M75 113h18",
        "owned seat-1": "M27 89h22",
        "mortgaged seat-1": "M96 44h22",
    }
    assert 'class="leader seat-0"' in drawing
    tokens = re.findall(r'<circle class="(.*?)" cx="(.*?)" cy="(.*?)"', drawing)
    assert tokens == [("seat-0", "15", "115"), ("seat-1 own", "15", "25")]


@pytest.mark.parametrize("key", GAME_PAGES)
def test_five_games_of_the_same_people_do_not_look_alike(key):
    people = [make_person(name) for name in ("Ada", "Ben", "Cleo")]
    for seed in "abcde":
        Played(people, seed, game=key).play(60)
    drawings = {card.thumbnail for card in cards_of(people[0])}
    assert len(drawings) == 5
    assert max(map(len, drawings)) < 2500


def test_a_shared_device_has_no_rank_and_an_outsider_no_board():
    assert cards_of(LocalGame(2).owner)[0].rank == ""
    table = open_lobby(3)
    removed = table.seats.last()
    lobby.remove(table.pk, table.host, removed.pk)
    lobby.start(table.pk, table.host)
    [card] = cards_of(removed.person)
    assert (card.thumbnail, card.news, card.seats) == (None, "", [])


def test_a_seat_that_has_changed_hands_has_a_card_for_each_of_its_players():
    game, heir = Game(2), make_person("Zed")
    seat_links.take(seat_links.make(game.id, game.people[0]).code, heir)
    [former], [present] = cards_of(game.people[0]), cards_of(heir)
    assert (former.state.headline, former.rank) == ("Your seat has passed on", "")
    assert present.rank == "Tied for 1st of 2"


def test_more_invitations_and_watched_games_add_no_queries():
    ada, ben = Game(2).people
    browser, counts = client_for(ada), []
    for more in 1, 3:
        for _ in range(more):
            inviting.invite(open_lobby([ben]).pk, ben, ada.pk)
            inviting.invite((missed := open_lobby([ben, make_person()])).pk, ben, ada.pk)
            lobby.start(missed.pk, ben)
            lobby.watch(Game(2).id, ada)
        assert "The game began without you" in browser.get("/").text
        counts.append(queries(lambda: browser.get("/")))
    assert counts[0] == counts[1]
