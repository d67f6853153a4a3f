import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import pytest
from django.conf import settings
from django.db import connection

from accounts import coins, lifecycle
from accounts.catalog import FREE, ITEMS, Kind
from accounts.errors import UserError
from accounts.models import CoinEntry, Person
from games.actions import lobby
from games.models.sql import seats_at
from games.rulesets.cpu.cast import CAST
from tests.support.local import with_coins
from tests.support.people import client_for, data_of, make_guest, make_person
from tests.support.tables import Game, open_lobby

pytestmark = pytest.mark.django_db
STATIC = settings.ASSETS_DIR / "static"


def test_everything_on_sale_is_drawn():
    skins = (STATIC / "css/skins.css").read_text()
    for key, item in ITEMS.items():
        if item.kind is Kind.TOKEN:
            sprite = STATIC / ("art/tokens.svg" if key in FREE else "art/shop/tokens.svg")
            assert f'id="token-{key}"' in sprite.read_text()
        elif item.price:
            assert f".{item.kind}-{key} " in skins
    assert all((STATIC / path).exists() for path in re.findall(r'url\("\.\./(.*?)"', skins))
    assert not ITEMS.keys() & CAST.keys()


def test_buying_charges_once_and_equips():
    person = with_coins(200)
    client = client_for(person)
    for _tap in range(2):
        client.post("/shop/harbor/", {"buy": ""})
    person.refresh_from_db()
    assert (coins.balance(person), person.board) == (50, "harbor")
    assert "board-harbor" in client.get(Game([person, make_person()]).url).text


def test_nothing_is_had_without_paying(client):
    assert client.get("/shop/").status_code == 200
    assert client.post("/shop/oak/", {"buy": ""}).url.startswith("/sign-in/")
    assert client.get("/shop/nothing/").status_code == 404
    client.force_login(person := with_coins(59))
    assert "1 more coin for Old Oak" in client.post("/shop/oak/", {"buy": ""}).text
    assert "not bought" in client.post("/shop/oak/").text
    with pytest.raises(UserError, match="Your tokens are"):
        lobby.join(open_lobby(1).pk, person, token="crown")
    with pytest.raises(UserError, match="not yours"):
        lobby.change_token(open_lobby([person]).pk, person, "crown")


def test_the_equipped_token_sits_down_unless_it_is_taken():
    people = [with_coins(90), with_coins(90)]
    for person in people:
        coins.buy(person, ITEMS["whale"])
    table = open_lobby(people)
    assert [seat.token for seat in seats_at(table)] == ["whale", "teapot"]
    assert "shop/tokens.svg#token-whale" in client_for(people[1]).get(table.get_absolute_url()).text


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("keys", [["whale", "melon", "oak", "cupcake"], ["whale"] * 4])
def test_racing_purchases_never_overdraw(keys):
    def buy(person_id, key, barrier):
        buyer = Person.objects.get(pk=person_id)
        barrier.wait()
        with suppress(UserError):
            coins.buy(buyer, ITEMS[key])
        connection.close()

    for _race in range(5):
        person, barrier = with_coins(100), Barrier(len(keys))
        with ThreadPoolExecutor(len(keys)) as threads:
            for race in [threads.submit(buy, person.pk, key, barrier) for key in keys]:
                race.result()
        assert coins.balance(person) in (10, 40)


def test_signing_in_brings_coins_and_goods_and_refunds_doubles():
    guest, person = with_coins(100, make_guest()), with_coins(30)
    for buyer, key in [(guest, "ladybug"), (guest, "cupcake"), (person, "ladybug")]:
        coins.buy(buyer, ITEMS[key])
    lifecycle.merge(guest, person)
    person.refresh_from_db()
    assert (coins.balance(person), person.token, person.dice) == (40, "cupcake", "ladybug")


def test_the_ledger_is_exported_and_erased_with_the_account():
    person = with_coins(100)
    coins.buy(person, ITEMS["oak"])
    exported = data_of(person)["coins"]
    assert [row["amount"] for row in exported["ledger"]] == [100, -60]
    lifecycle.erase(person)
    assert not CoinEntry.objects.exists()
