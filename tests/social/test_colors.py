import pytest
from django.test import Client

from accounts import lifecycle
from accounts.catalog import COLORS
from accounts.models import Person
from games.actions import lobby, local, rematch
from games.actions.cpus import seating
from games.models import Table
from tests.api.client import ApiClient
from tests.social.helpers import finish
from tests.support.people import client_for, make_guest, make_person, who
from tests.support.tables import Game, open_lobby

pytestmark = pytest.mark.django_db


def colors_at(table):
    return {seat.plain_name: seat.color for seat in table.seats.all()}


def own_color(person):
    return Person.objects.get(pk=person.pk).color


def test_a_first_color_is_kept_in_any_order_of_seats():
    game = Game(6)
    first = colors_at(game.table)
    assert set(first.values()) == set(COLORS)
    assert colors_at(Game(list(Person.objects.order_by("-pk"))).table) == first


def test_whoever_finds_their_color_taken_borrows_another():
    ada, ben = (make_person(name, color="green") for name in ("Ada", "Ben"))
    table = open_lobby([ada])
    browser = client_for(ben)
    page = browser.get(f"/join/{table.code}/").text
    assert 'value="green"' not in page
    assert 'value="purple" checked' in page
    browser.post(f"/join/{table.code}/", {"color": "purple"})
    assert colors_at(table) == {"Ada": "green", "Ben": "purple"}
    assert own_color(ben) == "green"


def test_a_color_picked_in_a_form_or_a_lobby_is_kept():
    table, browser = open_lobby(1), Client()
    browser.post(f"/join/{table.code}/", {"name": "Gus", "color": "slate"})
    assert colors_at(table)["Gus"] == who(browser).color == "slate"
    for color, refusal in ("red", "Someone else has that color"), ("mauve", "The colors are"):
        answer = browser.post(f"/t/{table.pk}/lobby/", {"do": f"color:{color}"}, follow=True)
        assert refusal in answer.text
    browser.post(f"/t/{table.pk}/lobby/", {"do": "color:amber"})
    assert colors_at(table)["Gus"] == who(browser).color == "amber"


def test_a_cpu_gives_way_even_at_a_full_table():
    table = open_lobby(1)
    for _ in range(4):
        seating.add(table.pk, table.host)
    wanted = table.seats.exclude(level="").first().color
    lobby.join(table.pk, make_person("Ben", color=wanted))
    assert colors_at(table)["Ben"] == wanted
    lobby.change_color(table.pk, table.host, swapped := table.seats.exclude(level="").last().color)
    assert colors_at(table)["Ada"] == swapped
    assert set(colors_at(table).values()) == set(COLORS)


def test_a_rematch_keeps_the_colors_whoever_comes_first():
    finish(game := Game(people := [make_person(name, color="blue") for name in "ABC"]))
    for person in reversed(people):
        again = rematch.rematch(game.id, person)
    assert colors_at(again) == colors_at(game.table)


def test_pass_and_play_has_its_own_colors_and_keeps_them_for_a_rematch():
    owner = make_person(color="green")
    fields = {"pace": "live", "preset": "quick", "cpu_mabel": "easy", "color_1": "green"}
    fields |= {"name_1": "Ada", "name_2": "Kit", "color_2": "amber"}
    client_for(owner).post("/pass-and-play/", fields)
    table = Table.objects.get()
    assert colors_at(table) == {"Ada": "green", "Kit": "amber", "Mabel": "blue"}
    local.abandon(table.pk, owner)
    assert colors_at(rematch.rematch(table.pk, owner)) == colors_at(table)
    assert own_color(owner) == "green"


def test_every_page_of_a_table_says_whose_color_is_which():
    finish(game := Game([make_person("Ada", color="slate"), make_person("Ben", color="amber")]))
    browser = client_for(game.people[0])
    expected = " ".join(f"{seat}:{person.color}" for seat, person in enumerate(game.people))
    for address in game.url, f"{game.url}replay/1/":
        assert f'data-colors="{expected}"' in browser.get(address).text


def test_the_api_takes_and_gives_a_color():
    api = ApiClient(make_person())
    assert api.post("tables", {"color": "purple"}).json()["players"][0]["color"] == "purple"
    assert api.post("tables", {"color": "mauve"}).status_code == 400


def test_an_account_with_no_color_takes_its_guests():
    lifecycle.merge(make_guest(color="amber"), account := make_person())
    assert own_color(account) == "amber"
