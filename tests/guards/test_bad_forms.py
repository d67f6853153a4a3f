"""Every form that the site shows, and every query that it links to, with a field spoiled."""

from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

import pytest
from django.http import QueryDict
from hypothesis import given
from hypothesis import strategies as st

from games.actions.cpus import seating
from games.models.sql import seats_at
from games.pages.context import PageRequest
from games.pages.renderer import TableRenderer
from tests.guards.hostile import texts, tries
from tests.guards.outputs import sheet_queries
from tests.guards.world import Caller, routes, stored, tried
from tests.landlords import tables as landlords
from tests.pages import scenes
from tests.pages.plain import sheet_address
from tests.support.local import LocalGame
from tests.support.tables import open_lobby

pytestmark = pytest.mark.django_db

PAGING = dict.fromkeys(["page", "p", "q", "next", "before", "after", "move", "story", "chat"], "1")


class Requests(HTMLParser):
    """What a page's forms and links can send: a method, a path and fields."""

    def __init__(self, path, html):
        super().__init__()
        self.path, self.found, self._buttons = path, [], []
        self._form = ("GET", path, {})
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        name, value = given.get("name"), given.get("value") or ""
        if tag == "form":
            target = urljoin(self.path, given.get("action") or "")
            self._form, self._buttons = (given.get("method", "get").upper(), target, {}), []
        elif tag == "button" and name:
            self._buttons.append({name: value})
        elif tag in ("input", "select", "textarea") and name and name != "csrfmiddlewaretoken":
            if given.get("type") not in ("checkbox", "radio") or "checked" in given:
                self._form[2][name] = value or "1"
            self._form[2].setdefault(name, value)
        elif tag == "a" and (link := urlsplit(urljoin(self.path, given.get("href") or ""))).query:
            self.found.append(("GET", link.path, dict(parse_qsl(link.query))))

    def handle_endtag(self, tag):
        if tag == "form":
            method, path, fields = self._form
            self.found += [(method, path, fields | button) for button in self._buttons or [{}]]


def crawl(caller, paths):
    """One request of each shape."""
    found = {}
    for path in paths:
        html = caller.ask("GET", path).getvalue().decode()
        for method, target, fields in Requests(path, html).found:
            shape = method, urlsplit(target).path, *fields, fields.get("sheet"), fields.get("do")
            found.setdefault(shape, (caller, method, target, fields))
    return [request for request in found.values() if request[3] and request[2].startswith("/")]


def survive(requests, count):
    before = stored()

    @tries(count)
    @given(st.sampled_from(requests), st.data())
    def check(request, data):
        caller, method, path, fields = request
        names = st.lists(st.sampled_from(sorted(fields)), min_size=1, max_size=2)
        fields = fields | {name: data.draw(texts) for name in data.draw(names)}
        if method == "GET":
            path = f"{urlsplit(path).path}?{urlencode(fields)}"
        response, changed = tried(lambda: caller.ask(method, path, fields), before)
        assert response.status_code < 500
        assert not (changed and (response.status_code >= 400 or method == "GET"))

    check()


def test_the_sites_forms(world):
    pages = [world.address(route) for route in routes() if not route.startswith("/api/")]
    staff_pages = [path for path in pages if path.startswith("/admin/")]
    pages = [path for path in pages if path not in staff_pages and path != "/healthz"]
    player, moderator, nobody = (world.callers[r] for r in ("player", "moderator", "signed out"))
    lobby = open_lobby([player.person, world.rival])
    seating.add(lobby.pk, player.person)
    doors = [world.address("/join/<code>/"), f"/join/{lobby.code}/", "/new/", "/solo/"]
    requests = [
        *crawl(player, [*pages, lobby.get_absolute_url(), "/new/?game=landlords"]),
        *crawl(moderator, staff_pages),
        *crawl(nobody, doors),
        *((player, "GET", path, PAGING) for path in pages[::8]),
        *((moderator, "GET", path, PAGING) for path in staff_pages[::4]),
    ]
    assert len(requests) > 60
    survive(requests, 150)


def test_the_tables_forms(dice, later):
    games = [(scene(dice), scenes.SCENES[scene]) for scene in (scenes.estate, scenes.offer)]
    games += [(scenes.debt(dice), ["sheet=pause"]), (scenes.open_bid(dice), [])]
    for scene in landlords.council, landlords.bid, landlords.lobby, landlords.offer:
        games.append((scene(), landlords.SCENES[scene]))
    games.append((LocalGame(2, cpus=[("", "easy")]), ["sheet=device", "sheet=cpus"]))
    requests = []
    for game, sheets in games:
        caller = Caller(next(filter(None, game.people)))
        requests += crawl(
            caller, [sheet_address(caller.client, game.url, it) for it in ("", *sheets)]
        )
    posts = [request for request in requests if request[1] == "POST"]
    assert {"bid", "lobby", "seal", "pause"} <= {fields.get("read") for *_, fields in posts}
    survive(posts, 80)
    survive([request for request in requests if request not in posts], 40)


@pytest.mark.parametrize("make", [scenes.offer, lambda dice: landlords.offer()])
def test_no_query_breaks_a_sheet(make, dice):
    """One that did would stop the drawing for everyone at the table."""
    table = make(dice).table
    renderer = TableRenderer(table, seats_at(table))
    names = ["seat", "to", "at", "id", "card", "until", "give", "take", "give_cash", "take_cash"]
    names += [f"{term}-{seat}" for term in ("give", "rent", "stake", "truce") for seat in (0, 2)]

    @tries(150)
    @given(
        st.sampled_from(sheet_queries(table)),
        st.sampled_from([0, None]),
        st.dictionaries(st.sampled_from(names), texts, max_size=3),
    )
    def check(query, viewer, more):
        assert "sheet" in renderer.regions(
            viewer, PageRequest(QueryDict(f"{query}&{urlencode(more)}"))
        )

    check()


def test_no_part_of_an_address_breaks_its_page(world):
    player, moderator = world.callers["player"], world.callers["moderator"]
    for route in routes():
        head, bracket, last = route.rpartition("<")
        if bracket and bracket + last[:9] != "<table_id>" and not route.startswith("/api/"):
            for text in "%00", "9" * 30, "%C2%B2.x", "%ED%A0%80":
                path = world.address(head) + text + last.partition(">")[2]
                caller = moderator if route.startswith("/admin/") else player
                method = "POST" if route.startswith(("/account/", "/nudges/")) else "GET"
                assert caller.ask(method, path, {}).status_code < 500, path
