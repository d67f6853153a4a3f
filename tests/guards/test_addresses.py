"""Nothing private is in an address, on any page of the tour or behind any of its buttons."""

import re
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.test import Client

from games.actions.nudges import duties, tickets
from games.models.sql import seats_at
from games.views.private_sheet import PUBLIC_FIELDS
from tests.landlords import tables as landlords
from tests.pages import tour
from tests.pages.plain import Plain, sheet_address
from tests.support.local import LocalGame
from tests.support.people import client_for

pytestmark = pytest.mark.django_db

# Each says only which sheet or move is shown, or names something that the whole table can see.
HARMLESS = {"sheet", "after", "at", "id", "seat", "steps", "to", "until"}
# A reminder is handed to these: a friendly line, and a link that lets nobody move.
MESSAGE_APPS = ("https://wa.me/", "sms:")
PLAIN_LINK_AT_THE_END = r"[^/]+ https?://[^/]+/t/[0-9a-f-]{36}/"


class Addresses(HTMLParser):
    """The names that a page's links and GET forms would put in an address."""

    def __init__(self, html):
        super().__init__()
        self.names, self.looks, self._is_get, self._posts = set(), set(), False, set()
        self.feed(html)
        assert not self.looks or "look" in self._posts

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        for address in filter(None, map(given.get, ("href", "action", "formaction", "src"))):
            fields = parse_qsl(urlsplit(address).query)
            if address.startswith(MESSAGE_APPS):
                [(_name, message)] = fields
                assert re.fullmatch(PLAIN_LINK_AT_THE_END, message), message
            else:
                self.names |= {name for name, _value in fields}
        if tag == "form":
            self._is_get = given.get("method", "get") == "get"
            self._posts |= set() if self._is_get else {given.get("id")}
        elif given.get("form") == "look":
            self.looks.add(given["value"])
        elif self._is_get and given.get("name") and tag != "meta":
            self.names.add(given["name"])

    def handle_endtag(self, tag):
        self._is_get = self._is_get and tag != "form"


def stops():
    yield from tour.decisions()
    game = landlords.issue()
    yield tour.Stop("replay", game.people[0], f"{game.url}replay/1/")
    owed = duties.duties(game.table.load_engine())
    duty = next(duty for duty in owed if duty.seat == 0)
    link = tickets.path(seats_at(game.table)[0], duty.subject, owed[duty].identity)
    yield tour.Stop("emailed link", None, link)


def test_no_link_form_or_redirect_puts_a_secret_in_an_address():
    assert PUBLIC_FIELDS == HARMLESS
    pressed = set()
    for stop in stops():
        client = client_for(stop.person) if stop.person else Client()
        for sheet in ("", *stop.sheets):
            page = Addresses(client.get(sheet_address(client, stop.path, sheet)).text)
            assert page.names - {"move", "next"} <= HARMLESS, (stop.name, sheet)
            for look in sorted(page.looks)[:1]:
                onward = urlsplit(client.post(stop.path, {"look": look}).url).query
                assert set(dict(parse_qsl(onward))) <= {"private"}
                pressed.add(stop.name)
    assert pressed >= {"offer", "landlords offer", "landlords issue", "replay"}


def test_an_old_link_opens_without_its_secrets():
    game = landlords.market()
    client = client_for(game.people[0])
    for old, new in [
        ("sheet=review&to=1&rent-0=17", "sheet=review&to=1"),
        ("sheet=card&card=long_lunch", "sheet=card"),
    ]:
        for path in game.url, f"{game.url}replay/1/":
            page = client.get(f"{path}?{old}", follow=True)
            assert (page.redirect_chain, page.status_code) == ([(f"{path}?{new}", 302)], 200)
            assert 'value="17"' not in page.text


@pytest.mark.parametrize(
    ("name", "terms"), [("rent_party", "give_cash=7"), ("landlords", "rent-0=2")]
)
def test_a_draft_is_drawn_only_for_its_seat(name, terms):
    game = LocalGame(3, game=name)
    game.step(lambda engine, device: type(device)(0, shown=True))
    page = Plain(game, person=game.owner).open(f"sheet=draft&to=2&{terms}")
    typed = 'name="{}" value="{}"'.format(*terms.split("="))
    assert typed in page.html
    draft = page.url
    page.press("Re")
    assert typed in page.client.get(draft).text, "Back leads to the draft."
    polled = {"X-Sheet": f"sheet=draft&to=2&{terms}&by=0"}

    def poll():
        return page.client.get(f"{game.url}frame", headers=polled).json()["regions"]["sheet"]

    assert typed in poll()
    game.step(lambda engine, device: type(device)(1, shown=True))
    assert typed not in page.client.get(draft).text
    assert poll() == ""
    page.press("Send the offer")
    assert game.view().proposals == []


@pytest.mark.parametrize("button", [{}, {"preview": "page"}])
def test_a_form_that_back_sends_again_shows_the_next_player_nothing(button):
    game = LocalGame(3, preset="party")
    game.rig(on_sale=(6, 21), round=10)
    game.step(lambda engine, device: type(device)(0, shown=True))
    client = client_for(game.owner)
    form = {"read": "market", "decision": game.view(0).decision, "bid-6": "4321x", **button}
    assert 'value="4321x"' in client.post(game.url, form).text
    game.step(lambda engine, device: type(device)(1, shown=True))
    page = client.post(game.url, form, follow=True).text
    assert 'name="bid-6" value=""' in page
    assert "4321x" not in page
